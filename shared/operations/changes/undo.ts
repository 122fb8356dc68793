import { failure, type SluiceError } from '../../base/errors.ts';
import { RETENTION_DAYS } from '../../base/limits.ts';
import { UPKEEP } from '../../model/change.ts';
import type { JobHandler } from '../../model/rows/job.ts';
import type { RunRow, UndoReport } from '../../model/rows/run.ts';
import type { DecisionServices } from '../../model/services.ts';
import type { Store } from '../../model/store.ts';
import { takeSourceLease, trySourceLease } from '../../pipeline/fetch/lease.ts';
import { carryOnEdit } from '../../pipeline/follow-edit.ts';
import { endHold } from '../../pipeline/hold/hold.ts';
import { runReport } from '../../pipeline/runs.ts';
import { latestStanding, timedRunsAfter } from '../../pipeline/undo/log-rows.ts';
import { carryOnUndo, type UndoArgs, undoSteps } from '../../pipeline/undo/undo-run.ts';
import { addJob } from '../../store/jobs.ts';
import { inTransaction } from '../../store/transaction.ts';

export async function getRun(store: Store, id: string): Promise<RunRow> {
  const run = await runReport(store, id);
  if (run) return run;
  throw failure('no_such_run', { id, days: RETENTION_DAYS });
}

/** Why a run cannot be taken back now, if it cannot. */
export async function whyNotUndoable(store: Store, run: RunRow): Promise<SluiceError | undefined> {
  if (run.undo?.finished) return failure('undone_already');
  if (!(await store.sources.findOne({ _id: run.source_id }))) return failure('run_without_source');
  if (run.undo) return undefined;
  const isQueued = await store.chunks.findOne(
    { source_id: run.source_id, payload: { $exists: true }, state: 'queued' },
    { projection: { _id: 1 } },
  );
  if (isQueued || run.status === 'fetching') return failure('run_not_over');
  const asked = await store.review_queue.findOne({ run_id: run._id, conflict_type: 'mass_delete' });
  const own = await latestStanding(store, { run_id: run._id });
  if (!own && !asked && !run.saved_settings) return failure('nothing_to_undo');
  const others = { $nin: await timedRunsAfter(store, run) };
  const latest = await latestStanding(store, { source_id: run.source_id, run_id: others });
  if (!latest || latest.run_id === run._id || (!own && latest.at < run.started_at)) return undefined;
  return failure('later_run_stands', { run: latest.run_id ?? '' });
}

/** Takes back a source's latest run that changed anything. What does not fit before the deadline is left to its job. */
export async function undoRun(
  services: DecisionServices,
  runId: string,
  by: string,
  deadline: number = Infinity,
): Promise<RunRow> {
  const { store } = services;
  const sourceId = (await getRun(store, runId)).source_id;
  if (!(await store.sources.findOne({ _id: sourceId }))) throw failure('run_without_source');
  const lease = await takeSourceLease(store, sourceId);
  await lease.during(async () => {
    const { hold } = lease.row.state;
    if (!(await getRun(store, runId)).undo && !(await carryOnUndo(store, lease, deadline)))
      throw failure('run_not_over');
    const run = await getRun(store, runId);
    const refusal = hold?.status === 'approved' ? failure('run_not_over') : await whyNotUndoable(store, run);
    if (refusal) throw refusal;
    if (!run.undo) {
      const undo: UndoReport = {
        at: new Date(),
        by,
        finished: false,
        restored: 0,
        deleted: 0,
        kept: [],
        kept_count: 0,
      };
      await inTransaction(store, UPKEEP, async (tx) => {
        const source = await lease.update(tx);
        await addJob(tx, { kind: 'undo', subject: sourceId, source_id: sourceId, args: { runId } });
        await endHold(tx, source, 'compared_rows_undone');
        await store.runs.updateOne({ _id: runId }, { $set: { undo } }, { session: tx.session });
      });
    }
    await carryOnUndo(store, lease, deadline);
  });
  await carryOnEdit(store, sourceId, deadline);
  return getRun(store, runId);
}

export const undoJob: JobHandler<UndoArgs> = async ({ store }, job, deadline) => {
  const lease = await trySourceLease(store, job.subject);
  // The fetch that has the source finishes the undo itself. A source that is gone has nothing to finish.
  if (!lease) return !(await store.sources.findOne({ _id: job.subject }));
  return lease.during(() => undoSteps(store, lease, job, deadline));
};
