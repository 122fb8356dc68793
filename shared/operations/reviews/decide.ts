import { failure } from '../../base/errors.ts';
import { type Notice, notice } from '../../base/notices.ts';
import type { JobHandler } from '../../model/rows/job.ts';
import {
  type Decision,
  type Duplicate,
  type ReviewEvent,
  type ReviewRow,
  STATUS_AFTER,
} from '../../model/rows/review.ts';
import type { DecisionServices } from '../../model/services.ts';
import type { Store, Tx } from '../../model/store.ts';
import { addJob, carryOnJob } from '../../store/jobs.ts';
import { SYSTEM, UNDECIDED } from '../../store/reviews.ts';
import { saveRows } from '../../store/rows.ts';
import { inTransaction } from '../../store/transaction.ts';
import { decisionsFor, resolverFor } from './conflicts.ts';

export interface Verdict {
  decision: string;
  /** The candidate to merge into. It may be left out where there is only one. */
  into?: string | undefined;
  by: string;
  note?: string | undefined;
}

export async function getReview({ store, session }: Tx, id: string): Promise<ReviewRow> {
  const review = await store.review_queue.findOne({ _id: id }, { session });
  if (review) return review;
  throw failure('no_such_review', { id });
}

/** The review is read last: work that ends in between may open it again, and it would be taken for a success. */
export async function readOutcome(store: Store, id: string): Promise<{ review: ReviewRow; isAtWork: boolean }> {
  const earlier = await getReview({ store }, id);
  const isAtWork = await (await resolverFor(earlier)).isAtWork?.(store, earlier);
  return { review: isAtWork === false ? await getReview({ store }, id) : earlier, isAtWork: isAtWork ?? false };
}

/** Throws unless the review is open to this decision. */
export function allowedDecision(review: ReviewRow, written: string): Decision {
  const { status, conflict_type } = review;
  if (status !== 'pending') throw failure('already_decided', lastEvent(review));
  const allowed = decisionsFor({ conflict_type });
  const decision = allowed.find((candidate) => candidate === written);
  if (decision) return decision;
  throw failure('not_a_decision', { decision: written, conflict: conflict_type, allowed: [...allowed] });
}

function mergeTarget({ subject, duplicates }: ReviewRow, into: string | undefined): Duplicate {
  const candidate =
    into === undefined ? duplicates.length === 1 && duplicates[0] : duplicates.find(({ id }) => id === into);
  if (candidate) return candidate;
  if (duplicates.length === 0) throw failure('no_candidates', { subject });
  const candidates = duplicates.map(({ id, name }) => `${id} (${name})`);
  throw failure(into === undefined ? 'candidate_not_named' : 'not_a_candidate', { subject, candidates });
}

async function saveVerdict(tx: Tx, id: string, verdict: Partial<ReviewRow>, event: ReviewEvent): Promise<ReviewRow> {
  const before = await getReview(tx, id);
  const after: ReviewRow = { ...before, ...verdict, history: [...before.history, event] };
  await saveRows(tx, 'review_queue', [{ before, after }]);
  const { finish } = await resolverFor(after);
  if (finish) await addJob(tx, { kind: 'decision', subject: id, source_id: after.source_id ?? undefined });
  return after;
}

/** What last happened to a review, for telling someone who came too late. */
function lastEvent({ subject, history }: ReviewRow): { subject: string; outcome: Notice; by: string } {
  const { action = 'superseded', by = SYSTEM } = history.at(-1) ?? {};
  return { subject, outcome: notice(`was_${action}`), by };
}

/** Whether this very decision stands already, as when a request is repeated after its answer was lost. */
export function isDecidedSo(
  { admin_decision, resolved_by, model_pk }: ReviewRow,
  { decision, by, into }: Verdict,
): boolean {
  return admin_decision === decision && resolved_by === by && (into === undefined || into === model_pk);
}

/** Compare-and-set: of two people deciding at once, the second's transaction starts again and finds it decided. */
export function recordDecision(
  store: Store,
  id: string,
  { decision: written, into, by, note }: Verdict,
): Promise<ReviewRow> {
  return inTransaction(store, { kind: 'decision', review_id: id, by }, async (tx) => {
    const review = await getReview(tx, id);
    const decision = allowedDecision(review, written);
    const applied = await (await resolverFor(review)).apply(
      tx,
      review,
      decision,
      decision === 'merge' ? mergeTarget(review, into) : undefined,
    );
    const event = { action: decision, by, at: new Date(), note: note ?? null };
    const decided = {
      status: STATUS_AFTER[decision],
      admin_decision: decision,
      admin_notes: event.note,
      resolved_at: event.at,
      resolved_by: by,
    };
    return saveVerdict(tx, id, { ...decided, ...applied }, event);
  });
}

/** `step` is the length of the review's history as the person saw it, so that a stale page takes back no newer decision. */
export function recordUndo(store: Store, id: string, by: string, step?: number): Promise<ReviewRow> {
  return inTransaction(store, { kind: 'undo', review_id: id, by }, async (tx) => {
    const review = await getReview(tx, id);
    if (step !== undefined && step !== review.history.length) throw failure('decided_since', lastEvent(review));
    if (!review.admin_decision || review.resolved_by === SYSTEM)
      throw failure('no_decision', { subject: review.subject });
    if (review.admin_decision === 'retry') throw failure('retry_is_final');
    await (await resolverFor(review)).revert?.(tx, review);
    const event = { action: 'undo' as const, by, at: new Date(), note: null };
    const undecided = { ...UNDECIDED, model_pk: review.duplicates[0]?.id ?? null, effect: undefined };
    // What a person did unasked leaves no question behind.
    const closed = {
      status: 'rejected' as const,
      model_pk: null,
      lookup: undefined,
      resolved_at: event.at,
      resolved_by: by,
    };
    return saveVerdict(tx, id, { ...undecided, ...(decisionsFor(review).length === 0 && closed) }, event);
  });
}

/** Carries a recorded decision or undo through to the rows that depend on it. It goes by the review as it now stands. */
export const decisionJob: JobHandler = async (services, { subject }, deadline) => {
  const review = await services.store.review_queue.findOne({ _id: subject });
  return !review || ((await (await resolverFor(review)).finish?.(services, review, deadline)) ?? true);
};

/** Does a review's job here and now, if it has one. Returns false if some of it is left. */
export async function finishDecision(
  services: DecisionServices,
  { _id }: Pick<ReviewRow, '_id'>,
  deadline: number = Infinity,
): Promise<boolean> {
  return carryOnJob<never>(services.store, 'decision', _id, (job) => decisionJob(services, job, deadline));
}
