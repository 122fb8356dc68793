import { idsOf } from '../../base/lists.ts';
import { type Cause, type ChangeLogRow, UPKEEP } from '../../model/change.ts';
import type { JobRow } from '../../model/rows/job.ts';
import type { Store, Tx } from '../../model/store.ts';
import { unpackChanges } from '../../store/change-log.ts';
import { endJob, findJob, runJob } from '../../store/jobs.ts';
import { deleteRows, editRows } from '../../store/rows.ts';
import { inTransaction } from '../../store/transaction.ts';
import { parseChunk } from '../chunk.ts';
import type { SourceLease } from '../fetch/lease.ts';
import { closeMendedFailures, expiry } from '../runs.ts';
import { restoreSettings } from '../upload-choices.ts';
import { reverseChanges, settledLedgerRow } from './reverse.ts';

const MOST_KEPT_LISTED = 1000;

export interface UndoArgs {
  runId: string;
}

/** The newest transaction of a source's runs, or of one run, that has not been taken back. */
export function latestStanding(
  store: Store,
  which: { source_id: string } | { run_id: string },
): Promise<ChangeLogRow | null> {
  return store.changes.findOne({ ...which, kind: 'run', undone: { $exists: false } }, { sort: { at: -1, _id: -1 } });
}

/** What the run could not write must not be written later, by a retry or a redrive. */
async function withdrawUnwritten(store: Store, lease: SourceLease, runId: string): Promise<void> {
  for (const _id of await store.chunks.distinct('_id', { run_id: runId, payload: { $exists: true } })) {
    await inTransaction(store, UPKEEP, async (tx) => {
      await lease.update(tx);
      const dropped = { $set: { state: 'dropped' as const, expires_at: expiry() }, $unset: { payload: true as const } };
      const payload = (await store.chunks.findOneAndUpdate({ _id }, dropped, { session: tx.session }))?.payload;
      const { records = [] } = payload ? parseChunk(payload) : {};
      await editRows(
        tx,
        'ledger',
        records.map(({ id }) => id),
        settledLedgerRow,
      );
    });
  }
  await closeMendedFailures(store, lease.row.id);
}

async function reverseOne(tx: Tx, lease: SourceLease, row: ChangeLogRow): Promise<void> {
  const { store, session } = tx;
  await lease.update(tx);
  const { restored, deleted, kept } = await reverseChanges(tx, unpackChanges(row.changes), lease.row);
  await store.changes.updateOne({ _id: row._id }, { $set: { undone: true } }, { session });
  const progress = {
    $inc: { 'undo.restored': restored, 'undo.deleted': deleted, 'undo.kept_count': kept.length },
    $push: { 'undo.kept': { $each: kept, $slice: MOST_KEPT_LISTED } },
  };
  await store.runs.updateOne({ _id: row.run_id }, progress, { session });
}

/** The removal that the run asked about goes with it. */
async function finish(tx: Tx, lease: SourceLease, runId: string): Promise<void> {
  const { store, session } = tx;
  const source = await lease.update(tx, { $unset: { 'state.trouble': true } });
  const asked = await store.review_queue.find({ run_id: runId, conflict_type: 'mass_delete' }, { session }).toArray();
  await deleteRows(tx, 'review_queue', asked);
  if (idsOf(asked).includes(source.state.held?.review_id ?? ''))
    await lease.update(tx, { $unset: { 'state.held': true } });
  const run = await store.runs.findOneAndUpdate({ _id: runId }, { $set: { 'undo.finished': true } }, { session });
  if (run) await restoreSettings(tx, source, run);
}

/**
 * Takes a run's transactions back from the last to the first, each in one of its own, so that it can go on after a
 * crash. Returns false if the deadline came first.
 */
export async function undoSteps(
  store: Store,
  lease: SourceLease,
  job: JobRow<UndoArgs>,
  deadline: number,
): Promise<boolean> {
  const { runId } = job.args;
  if (!(await store.jobs.findOne({ _id: job._id, revision: job.revision }))) return true;
  const by = (await store.runs.findOne({ _id: runId }))?.undo?.by;
  const cause: Cause = { kind: 'undo', source_id: lease.row.id, run_id: runId, by };
  await withdrawUnwritten(store, lease, runId);
  for (
    let row = await latestStanding(store, { run_id: runId });
    row;
    row = await latestStanding(store, { run_id: runId })
  ) {
    if (Date.now() > deadline) return false;
    const next = row;
    await inTransaction(store, cause, (tx) => reverseOne(tx, lease, next));
  }
  const asked = await store.review_queue.distinct('_id', { run_id: runId, conflict_type: 'mass_delete' });
  await store.ledger.updateMany({ held: { $in: asked } }, { $unset: { held: true } });
  await inTransaction(store, cause, async (tx) => {
    await finish(tx, lease, runId);
    await endJob(tx, job);
  });
  await lease.reload();
  return true;
}

/** Finishes the source's undo, if one is under way. Nothing else may change the source until then. */
export async function carryOnUndo(store: Store, lease: SourceLease, deadline: number = Infinity): Promise<boolean> {
  const job = await findJob<UndoArgs>({ store }, 'undo', lease.row.id);
  return !job || runJob(store, job, () => undoSteps(store, lease, job, deadline));
}
