import { type Problem, problemFor, problemOf, SluiceError } from '../../base/errors.ts';
import { shortHash } from '../../base/hash.ts';
import { fromNow } from '../../base/limits.ts';
import type { Telemetry } from '../../base/telemetry.ts';
import { UPKEEP } from '../../model/change.ts';
import { FETCH_MODEL, type ReviewRow } from '../../model/rows/review.ts';
import type { RunRow, Upload } from '../../model/rows/run.ts';
import type { Outage, SourceRow } from '../../model/rows/source.ts';
import type { RunRequest, Services } from '../../model/services.ts';
import type { Tx } from '../../model/store.ts';
import { backOff } from '../../read/net/retry.ts';
import { failureReview, raiseReviews } from '../../store/reviews.ts';
import { inTransaction } from '../../store/transaction.ts';
import type { SourceLease } from './lease.ts';

export const DIED: Problem = problemFor('fetch_died');

/** Marks a run as failed. The failed fetches of one outage share a review, which the next good one closes. */
async function failRun(
  tx: Tx,
  run: RunRow,
  source: SourceRow | null,
  problem: Problem,
  error?: unknown,
): Promise<void> {
  const { store, session } = tx;
  const failed = { status: 'failed' as const, error: problem, finished_at: new Date() };
  await store.runs.updateOne({ _id: run._id, started_at: run.started_at }, { $set: failed }, { session });
  if (!source) return;

  const slot = run.upload ? 'failed_upload' : 'outage';
  const earlier = source.state[slot];
  const failures = (earlier?.failures ?? 0) + 1;
  const review_id = earlier?.review_id ?? shortHash('fetch', run._id);
  const outage: Outage = { failures, review_id, error: problem, not_before: fromNow(backOff(failures, error)) };
  await store.sources.updateOne(
    { _id: source._id },
    { $set: { [`state.${slot}`]: outage }, $max: { 'state.last_run_at': run.started_at } },
    { session },
  );
  const review = {
    _id: review_id,
    source_id: run.source_id,
    run_id: run._id,
    model_type: FETCH_MODEL,
    subject: `${source.name} could not be read`,
  };
  await raiseReviews(tx, [failureReview(review, problem, { upload: run.upload })], 'failed_again');
}

function reportFailure(telemetry: Telemetry, run: RunRow, { code, message }: Problem): void {
  telemetry.count('RunsFailed', 1);
  telemetry.error('fetch failed', { source: run.source_id, run: run._id, code, cause: message });
}

/**
 * Ends a run whose fetch can no longer do so itself. With `frees`, its process is known to be gone. Otherwise it may
 * only have stalled, so it keeps its lease, and puts the record straight if it gets to the end after all.
 */
export async function reportDeadFetch(
  { store, telemetry }: Pick<Services, 'store' | 'telemetry'>,
  runId: string,
  problem: Problem,
  frees = false,
): Promise<void> {
  const run = await inTransaction(store, UPKEEP, async (tx) => {
    const { session } = tx;
    if (frees)
      await store.sources.updateOne({ 'state.lease.run_id': runId }, { $unset: { 'state.lease': true } }, { session });
    const dead = await store.runs.findOne({ _id: runId, status: 'fetching' }, { session });
    if (!dead) return null;
    const source = await store.sources.findOne({ _id: dead.source_id }, { session });
    const isCoveredSince = !dead.upload && Number(source?.state.last_success_at) > Number(dead.started_at);
    await failRun(tx, dead, isCoveredSince ? null : source, problem);
    return dead;
  });
  if (run) reportFailure(telemetry, run, problem);
}

export function refetchRequest({ source_id, incoming_data }: ReviewRow): RunRequest {
  return { sourceId: source_id ?? '', trigger: 'decision', upload: incoming_data.upload as Upload | undefined };
}

export async function recordFailure(
  { store, telemetry }: Pick<Services, 'store' | 'telemetry'>,
  lease: SourceLease,
  run: RunRow,
  error: unknown,
): Promise<void> {
  const problem = problemOf(error);
  reportFailure(telemetry, run, problem);
  await inTransaction(store, UPKEEP, async (tx) => {
    // A run that has lost its source, to another run or for good, no longer speaks for it.
    const source = await lease
      .release(tx)
      .catch((cause) => (cause instanceof SluiceError ? null : Promise.reject(cause)));
    await failRun(tx, run, source, problem, error);
  });
}
