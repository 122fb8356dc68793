import type { UpdateFilter } from 'mongodb';
import { without } from '../base/compare.ts';
import type { Problem } from '../base/errors.ts';
import { problemFor } from '../base/errors.ts';
import { DAY, fromNow, HOUR, KEPT_WARNINGS, RETENTION_DAYS } from '../base/limits.ts';
import { UPKEEP } from '../model/change.ts';
import type { Mapping } from '../model/mapping.ts';
import { type ChunkRow, type Counts, NO_COUNTS } from '../model/rows/chunk.ts';
import { CHUNK_MODEL } from '../model/rows/review.ts';
import type { RunRow, Trigger } from '../model/rows/run.ts';
import type { Store, Tx } from '../model/store.ts';
import { closeRecovered } from '../store/reviews.ts';
import { IN_ONE_TRIP } from '../store/rows.ts';
import { inTransaction } from '../store/transaction.ts';

export const QUIET_RUNS_KEPT = 12 * HOUR;

export function expiry(): Date {
  return fromNow(RETENTION_DAYS * DAY);
}

/** Gives up a chunk that has not been applied. */
export function dropping(): UpdateFilter<ChunkRow> {
  return { $set: { state: 'dropped', expires_at: expiry() }, $unset: { payload: true } };
}

export function newRun(id: string, sourceId: string, trigger: Trigger): RunRow {
  return {
    _id: id,
    source_id: sourceId,
    trigger,
    status: 'fetching',
    started_at: new Date(),
    finished_at: null,
    read: { records: 0, repeated: 0, skipped: 0, warnings: [], warning_count: 0 },
    error: null,
    ...NO_COUNTS,
    unchanged: 0,
    sent: 0,
    done: 0,
    failed: 0,
    warnings: [],
    warning_count: 0,
    expires_at: expiry(),
  };
}

/** The run that carries out a mass removal, by how many events its review has had. */
export function removalRunId(reviewId: string, events: number): string {
  return `${reviewId}-${events}`;
}

/** The run that carries a decision's chunks. It has nothing to fetch. */
export async function openDecisionRun(
  { store, session }: Tx,
  id: string,
  { sourceId, target }: Pick<Mapping, 'sourceId' | 'target'>,
  records: number,
): Promise<void> {
  const run = (await store.runs.findOne({ _id: id }, { session })) ?? { ...newRun(id, sourceId, 'decision'), target };
  const read = { ...run.read, records: run.read.records + records };
  await store.runs.replaceOne(
    { _id: id },
    { ...run, read, status: 'applying', finished_at: null },
    { upsert: true, session },
  );
}

/** Each chunk keeps its own counts, since workers that all wrote to the run would keep conflicting. */
function tally(run: RunRow, chunks: ChunkRow[]): RunRow {
  const sum = (value: (chunk: ChunkRow) => number): number => chunks.reduce((total, chunk) => total + value(chunk), 0);
  const counts = { ...NO_COUNTS };
  for (const key of Object.keys(counts) as (keyof Counts)[]) counts[key] = sum((chunk) => chunk.counts[key]);
  counts.rejected += run.read.rejected ?? 0;

  const unsettled = ({ size, counts, applied = 0 }: ChunkRow): number =>
    size - Math.max(applied, counts.added + counts.changed + counts.removed + counts.rejected + counts.in_review);
  const hasFailed = ({ state, review_id }: ChunkRow): boolean =>
    state !== 'done' && (review_id !== undefined || state === 'failed' || state === 'dropped');
  const queued = sum((chunk) => (chunk.state === 'queued' ? unsettled(chunk) : 0));
  const failed = sum((chunk) => (hasFailed(chunk) ? unsettled(chunk) : 0));
  const sent = sum(({ size }) => size);
  const accounted =
    counts.added + counts.changed + counts.rejected + counts.in_review + queued + failed + (run.read.queued ?? 0);
  const isHeld = run.status === 'held';
  const isOver = run.status !== 'fetching' && !isHeld && !chunks.some(({ state }) => state === 'queued');
  return {
    ...run,
    ...counts,
    unchanged: isHeld ? 0 : Math.max(0, run.read.records - accounted),
    sent,
    done: sent - queued - failed,
    failed,
    warnings: [...run.read.warnings, ...chunks.flatMap(({ warnings }) => warnings)].slice(0, KEPT_WARNINGS),
    notices: [run.read, ...chunks].flatMap(({ notices = [] }) => notices).slice(0, KEPT_WARNINGS),
    warning_count: run.read.warning_count + sum(({ warning_count }) => warning_count),
    ...(isOver && {
      status: run.error || chunks.some(hasFailed) ? 'failed' : 'succeeded',
      finished_at: run.finished_at ?? new Date(),
    }),
  };
}

function chunksOf({ store, session }: Tx, runId: string): Promise<ChunkRow[]> {
  return store.chunks
    .find({ run_id: runId }, { session, projection: { payload: 0 }, batchSize: IN_ONE_TRIP })
    .toArray();
}

/** The run as it stands now, also while its chunks are still being applied. */
export async function runReport(store: Store, id: string): Promise<RunRow | null> {
  const run = await store.runs.findOne({ _id: id });
  if (!run || run.status === 'succeeded') return run;
  const chunks = await chunksOf({ store }, id);
  // It may have succeeded just now, which deletes its chunks.
  return (await store.runs.findOne({ _id: id, status: 'succeeded' })) ?? tally(run, chunks);
}

function troubleWith({ failed, rejected, read }: RunRow): Problem | undefined {
  if (failed > 0) return problemFor('records_not_written', { count: failed });
  return read.records === 0 || rejected < read.records ? undefined : problemFor('all_rejected', { count: rejected });
}

/** A source's health follows its latest read, or a retry that has since stored something. */
async function passVerdict(store: Store, run: RunRow): Promise<void> {
  if (run.error || run.not_modified) return;
  const trouble = troubleWith(run);
  const isMendingRetry = run.trigger === 'decision' && !trouble && run.added + run.changed > 0;
  const filter = { _id: run.source_id, ...(!isMendingRetry && { 'state.last_run_at': run.started_at }) };
  await store.sources.updateOne(
    filter,
    trouble ? { $set: { 'state.trouble': trouble } } : { $unset: { 'state.trouble': true } },
  );
}

/** Closes the source's reviews of failed chunks once it has no chunk that failed so, or that still might. */
export async function closeMendedFailures(store: Store, sourceId: string): Promise<void> {
  const open = await store.review_queue.distinct('_id', {
    source_id: sourceId,
    status: 'pending',
    conflict_type: 'failure',
    model_type: CHUNK_MODEL,
  });
  if (open.length === 0) return;
  await inTransaction(store, UPKEEP, async (tx) => {
    const options = { session: tx.session, projection: { state: 1, review_id: 1 } };
    const chunks = await store.chunks.find({ source_id: sourceId, payload: { $exists: true } }, options).toArray();
    const mended = open.filter((id) => !chunks.some(({ state, review_id }) => state === 'queued' || review_id === id));
    await closeRecovered(tx, mended, 'records_written');
  });
}

/** A scheduled run that found nothing new is only a sign of life, and not worth a month's storage. */
async function isQuiet(store: Store, { _id, trigger, status, sent, held }: RunRow): Promise<boolean> {
  if (trigger !== 'schedule' || status !== 'succeeded' || sent > 0 || held) return false;
  // One that closed or moved a review must stay, or the runs before it could not be undone.
  return !(await store.changes.findOne({ run_id: _id }, { projection: { _id: 1 } }));
}

/** Stores the totals once no chunk is waiting. Safe to call at any time, and again after a replay. */
export async function settleRun(store: Store, id: string): Promise<void> {
  if (await store.chunks.findOne({ run_id: id, state: 'queued' }, { projection: { _id: 1 } })) return;
  const stored = await store.runs.findOne({ _id: id });
  if (stored?.status !== 'applying' && stored?.status !== 'failed') return;
  const chunks = await chunksOf({ store }, id);
  const run = tally(stored, chunks);
  if (run.status === 'applying') return;
  const isFinal = run.status === 'succeeded';
  const totals = {
    ...without(run, ['_id', 'undo']),
    ...(isFinal && { read: { ...run.read, warnings: [], notices: [] } }),
    ...((await isQuiet(store, run)) && { expires_at: fromNow(QUIET_RUNS_KEPT) }),
  };
  const { matchedCount } = await store.runs.updateOne(
    { _id: id, status: { $in: ['applying', 'failed'] } },
    { $set: totals },
  );
  if (matchedCount === 0) return;
  await passVerdict(store, run);
  if (chunks.length === 0) return;
  await closeMendedFailures(store, run.source_id);
  // A decision may add chunks to its run later, so those stay until they expire.
  if (isFinal && run.trigger !== 'decision') await store.chunks.deleteMany({ run_id: id });
}
