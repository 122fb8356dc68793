import { useState } from 'preact/hooks';
import { batches, type Problem, problemOf, SluiceError } from '../../portable.ts';
import { label, t } from '../i18n/index.ts';
import { reasonText } from '../i18n/notices.ts';
import { announceChange, api, pollUntil } from '../lib/api.ts';
import { useAction } from '../lib/hooks.ts';
import type { BodyOf, Decision, ItemOf, ReviewDetail } from '../lib/types.ts';
import { useSourceNames } from '../lib/use-sources.ts';
import { eventName, isFinal, subjectText } from './words.ts';

const BULK_SIZE = 1000;

/** A decision as this page saw it. The server refuses to undo it if its review has moved on from that step. */
export interface Seen {
  id: string;
  step: number;
  /** Known where one review was decided alone. */
  review?: ReviewDetail;
}

export interface Decisions {
  busy: boolean;
  problem: Problem | undefined;
  /** Goes up whenever reviews may have changed. */
  revision: number;
  /** When the last decision or undo was answered. */
  actedAt: number;
  progress: { done: number; all: number } | undefined;
  /** What was just done, and the decisions that undoing it would take back. */
  last: { text: string; undoable: Seen[] } | undefined;
  /** These resolve to whether the decision was stored. */
  decide(
    review: { id: string; subject: string },
    decision: Decision,
    note: string | undefined,
    into: string | undefined,
  ): Promise<boolean>;
  decideAll(ids: string[], decision: Decision, note: string | undefined): Promise<boolean>;
  undo(seen: Seen[]): void;
  dismiss(): void;
}

/** A request may fail although its decision was stored, as when every answer to it is lost. The review itself tells. */
async function resolve(id: string, body: BodyOf<'POST /reviews/:id/resolve'>): Promise<ReviewDetail> {
  try {
    return await api('POST /reviews/:id/resolve', { id, body });
  } catch (error) {
    if (problemOf(error).code === 'CONFLICT') throw error;
    const review = await api('GET /reviews/:id', { id }).catch(() => undefined);
    if (review?.admin_decision !== body.decision || (body.into && body.into !== review.model_pk)) throw error;
    return review;
  }
}

/** `stayOn` keeps a review open after a failure. If the screen moved on, the same key pressed again would decide another. */
export function useDecisions(
  stayOn: (id: string) => void,
  onDone: (decided: string[], reopened?: string) => void,
): Decisions {
  const action = useAction();
  const [{ revision, actedAt }, setRevision] = useState({ revision: 0, actedAt: 0 });
  const [last, setLast] = useState<Decisions['last']>();
  const [progress, setProgress] = useState<Decisions['progress']>();
  const [problem, setProblem] = useState<Problem>();
  const sourceName = useSourceNames();

  /** A refusal quotes the review's stored subject, which is English. This puts the page's own wording in its place. */
  const reworded = async (id: string, refusal: Problem): Promise<Problem> => {
    const { notice } = refusal;
    const review = notice?.params.subject && (await api('GET /reviews/:id', { id }).catch(() => undefined));
    if (!notice || !review || review.subject !== notice.params.subject) return refusal;
    const subject = subjectText(review, sourceName);
    return { ...refusal, notice: { ...notice, params: { ...notice.params, subject } } };
  };
  const changed = (): void => {
    setRevision((earlier) => ({ revision: earlier.revision + 1, actedAt: Date.now() }));
    announceChange();
  };
  /** `work` gives the first refusal, if it went on after one. A failure usually means that someone else has decided. */
  const perform = async (work: () => Promise<Problem | undefined>): Promise<boolean> => {
    let isDone = false;
    await action.run(async () => {
      setProblem(undefined);
      const refusal = await work().catch(problemOf);
      isDone = !refusal;
      setProblem(refusal);
      setProgress(undefined);
      changed();
    });
    return isDone;
  };

  /** A retry goes through the queue, and what fails again is a pending review again. */
  const followRetries = async (ids: string[], said: Decisions['last'], what: string): Promise<void> => {
    const failed: ReviewDetail[] = [];
    for (const id of ids) {
      const review = await pollUntil(
        () => api('GET /reviews/:id', { id }),
        ({ at_work }) => !at_work,
      );
      if (review.status === 'pending') failed.push(review);
    }
    const [first] = failed;
    if (!first) return;
    const why = reasonText({ reason: first.reason, notice: first.incoming_data.notice });
    const text = `${t('Failed again')}: ${ids.length > 1 ? t('{0} of {1}', failed.length, ids.length) : what}. ${why}`;
    setLast((shown) => (shown === said ? { text, undoable: [] } : shown));
    changed();
  };
  const announce = (seen: Seen[], decision: Decision, what: string): void => {
    const ids = seen.map(({ id }) => id);
    const undoable = seen.filter(({ review }) => !isFinal(review?.conflict_type, decision));
    const said = { text: `${label(eventName(decision, seen[0]?.review))}: ${what}`, undoable };
    if (seen.length > 0) setLast(said);
    onDone(ids);
    if (decision === 'retry') followRetries(ids, said, what).catch((error) => setProblem(problemOf(error)));
  };

  return {
    busy: action.busy,
    problem,
    revision,
    actedAt,
    progress,
    last,
    dismiss: () => setProblem(undefined),
    decide: ({ id, subject }, decision, note, into) =>
      perform(async () => {
        const body = { decision, note, into: decision === 'merge' ? into : undefined };
        const review = await resolve(id, body).catch(async (error) => {
          stayOn(id);
          throw SluiceError.from(await reworded(id, problemOf(error)));
        });
        announce([{ id, step: review.history.length, review }], decision, subject);
        return undefined;
      }),
    decideAll: (all, decision, note) =>
      perform(async () => {
        const results: ItemOf<'POST /reviews/bulk'>[] = [];
        try {
          for (const ids of batches(all, BULK_SIZE)) {
            results.push(...(await api('POST /reviews/bulk', { body: { ids, decision, note } })).items);
          }
        } finally {
          const done = results.flatMap(({ id, step }) => (step === undefined ? [] : [{ id, step }]));
          announce(done, decision, t('{0} of {1}', done.length, all.length));
          const unanswered = all[results.length];
          if (unanswered) stayOn(unanswered);
        }
        const refused = results.find(({ error }) => error);
        return refused?.error && reworded(refused.id, refused.error);
      }),
    undo: (all) =>
      void perform(async () => {
        const refused = new Map<Seen, Problem>();
        // Last first, since a later decision may rest on an earlier one.
        for (const [done, seen] of all.toReversed().entries()) {
          if (all.length > 1) setProgress({ done, all: all.length });
          await api('POST /reviews/:id/undo', { id: seen.id, body: { step: seen.step } }).catch(async (error) =>
            refused.set(seen, await reworded(seen.id, problemOf(error))),
          );
        }
        const undone = all.filter((seen) => !refused.has(seen));
        const text = refused.size > 0 ? `${t('Undone')}: ${t('{0} of {1}', undone.length, all.length)}` : t('Undone');
        if (undone.length > 0) setLast({ text, undoable: all.filter((seen) => refused.has(seen)) });
        onDone([], undone[0]?.id);
        return [...refused.values()][0];
      }),
  };
}
