import { formatProblem, type Problem } from '../base/errors.ts';
import { byId, idsOf } from '../base/lists.ts';
import { inWords, type NoteKey } from '../base/notices.ts';
import type { RowChange } from '../model/change.ts';
import type { ReviewEvent, ReviewRow, ReviewStatus } from '../model/rows/review.ts';
import type { Tx } from '../model/store.ts';
import { editRows, readRows, saveRows } from './rows.ts';

/** The `resolved_by` of reviews that closed because their cause went away. */
export const SYSTEM = 'sluice';

export type ReviewDraft = Pick<
  ReviewRow,
  '_id' | 'source_id' | 'run_id' | 'conflict_type' | 'model_type' | 'subject' | 'reason' | 'incoming_data' | 'payload'
> &
  Partial<Pick<ReviewRow, 'duplicates' | 'lookup' | 'order' | 'created_at'>>;

export const UNDECIDED = {
  status: 'pending',
  admin_decision: null,
  admin_notes: null,
  resolved_at: null,
  resolved_by: null,
} as const satisfies Partial<ReviewRow>;

export function subjectOf(text: string): string {
  return text.slice(0, 300);
}

/** Sorts as a person would: row 9 before row 10. */
export function orderOf(place: string): string {
  return subjectOf(place).replace(/\d+/g, (digits) => digits.padStart(8, '0'));
}

type Failure = Pick<ReviewDraft, '_id' | 'source_id' | 'run_id' | 'model_type' | 'subject' | 'payload'>;

/** For a fetch, a chunk or a job that has failed. `details` say what to try again. */
export function failureReview(failure: Failure, problem: Problem, details: object = {}): ReviewDraft {
  const incoming_data = { ...problem, ...details };
  return { ...failure, conflict_type: 'failure', reason: formatProblem(problem), incoming_data };
}

function systemEvent(action: ReviewEvent['action'], note: NoteKey): ReviewEvent {
  return { action, by: SYSTEM, at: new Date(), note: inWords(note) };
}

export function reopened(review: ReviewRow, note: NoteKey): ReviewRow {
  return { ...review, ...UNDECIDED, history: [...review.history, systemEvent('reopened', note)] };
}

/**
 * Raising a known review again brings its details up to date and leaves its status alone. With `recurrence`, which
 * says why, one that was closed is opened again, unless a person rejected it.
 */
export async function raiseReviews(tx: Tx, drafts: ReviewDraft[], recurrence?: NoteKey): Promise<void> {
  const known = await readRows(tx, 'review_queue', idsOf(drafts));
  const changes = [...byId(drafts).values()].map(
    ({ duplicates = [], subject, created_at = new Date(), ...rest }): RowChange<ReviewRow> => {
      const details = { ...rest, duplicates, subject: subjectOf(subject) };
      const before = known.get(details._id);
      if (!before) {
        const fresh = { ...UNDECIDED, model_pk: duplicates[0]?.id ?? null, created_at, history: [] };
        return { before: null, after: { ...details, ...fresh, unannounced: true } };
      }
      const after = { ...before, ...details };
      const isClosed = before.status === 'approved' || before.status === 'skipped';
      return { before, after: recurrence && isClosed ? reopened(after, recurrence) : after };
    },
  );
  await saveRows(tx, 'review_queue', changes);
}

function close(tx: Tx, ids: string[], status: ReviewStatus, event: ReviewEvent): Promise<void> {
  const closing = {
    status,
    admin_decision: event.action === 'retry' ? ('retry' as const) : null,
    admin_notes: event.note,
    resolved_at: event.at,
    resolved_by: SYSTEM,
  };
  return editRows(tx, 'review_queue', ids, (review) =>
    review.status === 'pending' ? { ...review, ...closing, history: [...review.history, event] } : review,
  );
}

export function closeRecovered(tx: Tx, ids: string[], note: NoteKey): Promise<void> {
  return close(tx, ids, 'approved', systemEvent('retry', note));
}

export function closeSuperseded(tx: Tx, ids: string[], note: NoteKey): Promise<void> {
  return close(tx, ids, 'skipped', systemEvent('superseded', note));
}
