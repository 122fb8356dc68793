import type { Problem } from '../../base/errors.ts';
import { shortHash } from '../../base/hash.ts';
import { UPKEEP } from '../../model/change.ts';
import { CHUNK_MODEL, type ReviewRow } from '../../model/rows/review.ts';
import type { Store, Tx } from '../../model/store.ts';
import { failureReview, raiseReviews, reopened } from '../../store/reviews.ts';
import { editRows, readRows } from '../../store/rows.ts';
import { inTransaction } from '../../store/transaction.ts';
import type { Chunk } from '../chunk.ts';
import { moveWantsToLedger } from '../new-records.ts';
import { settleRun } from '../runs.ts';

/** Messages that differ only in the values that they quote have one cause. */
function causeKey({ code, message }: Problem): string {
  return code + message.replace(/["{].*|\d+/gs, '');
}

/** A person who rejected a failure is not asked again until the source has been well in between. */
async function isBackAfterRecovery({ store, session }: Tx, review: ReviewRow | undefined): Promise<boolean> {
  if (review?.status !== 'rejected' || !review.resolved_at) return false;
  const since = {
    source_id: review.source_id ?? '',
    started_at: { $gt: review.resolved_at },
    status: 'succeeded' as const,
  };
  return (await store.runs.findOne(since, { session })) !== null;
}

async function failChunk(tx: Tx, { id, runId, mapping: { sourceId } }: Chunk, problem: Problem): Promise<void> {
  const _id = shortHash('chunks', sourceId, causeKey(problem));
  const { matchedCount } = await tx.store.chunks.updateOne(
    { _id: id, state: { $in: ['queued', 'failed'] } },
    { $set: { state: 'failed', review_id: _id } },
    { session: tx.session },
  );
  // A later chunk has these records now, and reports for them.
  if (matchedCount === 0) return;
  await moveWantsToLedger(tx, id);
  const earlier = (await readRows(tx, 'review_queue', [_id])).get(_id);
  if (await isBackAfterRecovery(tx, earlier))
    await editRows(tx, 'review_queue', [_id], (review) => reopened(review, 'failed_again'));
  const subject = `Records from ${sourceId} could not be written`;
  const failure = { _id, source_id: sourceId, run_id: runId, model_type: CHUNK_MODEL, subject };
  await raiseReviews(tx, [failureReview(failure, problem)], 'failed_again');
}

/**
 * Puts a failed message in the review table. All of a source's chunks that fail for one cause share a review, and keep
 * their own payloads. `chunk` is absent if the body is no chunk at all.
 */
export async function recordChunkFailure(
  store: Store,
  body: string,
  chunk: Chunk | undefined,
  problem: Problem,
): Promise<void> {
  if (chunk) {
    await inTransaction(store, UPKEEP, (tx) => failChunk(tx, chunk, problem));
    return settleRun(store, chunk.runId);
  }
  const failure = {
    _id: shortHash('message', body),
    source_id: null,
    run_id: null,
    model_type: CHUNK_MODEL,
    subject: 'A message could not be read',
    payload: body,
  };
  await inTransaction(store, UPKEEP, (tx) => raiseReviews(tx, [failureReview(failure, problem)]));
}
