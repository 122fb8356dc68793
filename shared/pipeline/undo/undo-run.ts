import type { ObjectId } from 'mongodb';
import { lookUp } from '../../base/errors.ts';
import { idsOf, unique } from '../../base/lists.ts';
import { type Cause, UPKEEP } from '../../model/change.ts';
import type { JobRow } from '../../model/rows/job.ts';
import type { RunRow } from '../../model/rows/run.ts';
import type { Store, Tx } from '../../model/store.ts';
import { isRealChange } from '../../store/change-log.ts';
import { carryOnJob, endJob, noteProgress } from '../../store/jobs.ts';
import { idRange } from '../../store/ledger.ts';
import { deleteRows, editRows } from '../../store/rows.ts';
import { inParts, inTransaction, isTransactionTooLong } from '../../store/transaction.ts';
import { describeTarget } from '../../targets/lookup.ts';
import { recordsIn } from '../chunk.ts';
import type { SourceLease } from '../fetch/lease.ts';
import { noteEdit } from '../follow-edit.ts';
import { closeMendedFailures, dropping, removalRunId, settleRun } from '../runs.ts';
import { restoreSettings } from '../upload-choices.ts';
import { logRowsToUndo, rowsWrittenBy, timedRunsAfter } from './log-rows.ts';
import { OwnRewrites } from './own-rewrites.ts';
import { type Reversal, reverseChanges, settledLedgerRow } from './reverse.ts';
import { restoreState } from './source-state.ts';
import { type Step, stepsOf } from './steps.ts';

const MOST_KEPT_LISTED = 1000;

export interface UndoArgs {
  runId: string;
  /** The questions about the run as a whole, and the runs that carried out a mass removal. Set by the first step. */
  reviewIds?: string[];
  removalRunIds?: string[];
  /** The runs whose rows the report counts. */
  countedRunIds?: string[];
  /** The most steps to try in one transaction, once more have proved too slow. */
  most?: number;
}

/** One turn of an undo's job. */
interface Undo {
  store: Store;
  lease: SourceLease;
  job: JobRow<UndoArgs>;
  run: RunRow;
  cause: Cause;
  deadline: number;
  rewrites: OwnRewrites;
}

/** The run's mass removal and its hold go first, so that no decision on them can write any more. */
async function begin(tx: Tx, { lease, job, run }: Undo): Promise<Pick<JobRow<UndoArgs>, 'args' | 'progress'>> {
  const { store, session } = tx;
  await lease.update(tx);
  const aboutTheRun = { run_id: run._id, conflict_type: { $in: ['mass_delete', 'suspicious_run'] } };
  const reviews = await store.review_queue.find(aboutTheRun, { session }).toArray();
  await deleteRows(tx, 'review_queue', reviews);

  const decisions = reviews.flatMap(({ _id, history }) => history.map((_event, index) => removalRunId(_id, index + 1)));
  const removals = await store.runs.find({ _id: { $in: decisions } }, { session, sort: { started_at: 1 } }).toArray();
  await store.runs.updateMany({ _id: { $in: decisions } }, { $set: { undo: run.undo } }, { session });
  // A removal that a person has taken back themselves brings no row back now.
  const standing = reviews.some(({ status }) => status === 'approved') ? removals.slice(-1) : [];
  const total = [run, ...standing].reduce((sum, { added, changed, removed }) => sum + added + changed + removed, 0);
  const begun = {
    args: {
      ...job.args,
      reviewIds: idsOf(reviews),
      removalRunIds: idsOf(removals),
      countedRunIds: idsOf([run, ...standing]),
    },
    progress: { done: 0, total },
  };
  await noteProgress(tx, job, begun);
  return begun;
}

function runsUndone({ job, run }: Undo): string[] {
  return [run._id, ...(job.args.removalRunIds ?? [])];
}

/** What the run could not write must not be written later, by a retry or a redrive. */
async function withdrawUnwritten(undo: Undo): Promise<void> {
  const { store, lease, job } = undo;
  const unwritten = { run_id: { $in: runsUndone(undo) }, payload: { $exists: true } };
  for (const _id of await store.chunks.distinct('_id', unwritten)) {
    await inTransaction(store, UPKEEP, async (tx) => {
      await lease.update(tx);
      const chunk = await store.chunks.findOneAndUpdate({ _id }, dropping(), { session: tx.session });
      const ids = recordsIn(chunk?.payload).map(({ id }) => id);
      await editRows(tx, 'ledger', ids, settledLedgerRow);
    });
  }
  for (const id of job.args.removalRunIds ?? []) await settleRun(store, id);
  await closeMendedFailures(store, lease.row.id);
}

/** Adds a transaction to the reports of these runs and to the job's progress, which it returns. */
async function count(
  tx: Tx,
  { job, lease }: Undo,
  runIds: string[],
  part: Step[],
  { restored, deleted, kept }: Reversal,
): Promise<JobRow['progress']> {
  const { store, session } = tx;
  const report = {
    $inc: { 'undo.restored': restored, 'undo.deleted': deleted, 'undo.kept_count': kept.length },
    $push: { 'undo.kept': { $each: kept, $slice: MOST_KEPT_LISTED } },
  };
  await store.runs.updateMany({ _id: { $in: runIds } }, report, { session });

  const { collection } = describeTarget(lease.row.target);
  const description = lookUp(store.collections, collection, 'collection');
  const rows = part
    .flatMap(({ changes }) => changes)
    .filter((change) => change.collection === collection && isRealChange(change, description));
  const { done = 0, total = 0 } = job.progress ?? {};
  const progress = { done: done + rows.length, total: Math.max(total, done + rows.length) };
  await noteProgress(tx, job, { progress });
  return progress;
}

/** Takes back one transaction of the log, in as many as that needs. `rowsOfTimers` limits what a sale's timer wrote. */
async function reverseLogRow(undo: Undo, _id: ObjectId, rowsOfTimers: Set<string>): Promise<boolean> {
  const { store, lease, job, run, cause, deadline, rewrites } = undo;
  const row = await store.changes.findOne({ _id });
  if (!row) return true;
  const isTimed = !row.review_id && row.run_id !== run._id;
  const all = await stepsOf(store, row);
  const steps = isTimed ? all.filter(({ rowId }) => rowsOfTimers.has(rowId)) : all;
  const isCounted = job.args.countedRunIds?.includes(row.run_id ?? '');

  const reverse = async (tx: Tx, part: Step[], isLast: boolean): Promise<JobRow['progress']> => {
    await lease.update(tx);
    const reversal = await reverseChanges(
      tx,
      part.flatMap(({ changes }) => changes),
      lease.row,
      rewrites,
    );
    const positions = part.flatMap(({ changes }) => changes.map(({ position }) => position));
    const mark =
      isLast && steps.length === all.length
        ? { $set: { undone: true as const }, $unset: { partly_undone: true as const } }
        : { $push: { partly_undone: { $each: positions } } };
    await store.changes.updateOne({ _id }, mark, { session: tx.session });
    return isCounted ? count(tx, undo, unique([run._id, row.run_id ?? '']), part, reversal) : job.progress;
  };
  return inParts(store, steps, { most: job.args.most, deadline }, async (limited, part, isLast) => {
    try {
      job.progress = await inTransaction(limited, cause, (tx) => reverse(tx, part, isLast));
    } catch (error) {
      // The next log row and the next turn begin with the smaller size, or every turn might be spent on finding it.
      if (isTransactionTooLong(error) && part.length > 1) {
        job.args.most = Math.ceil(part.length / 2);
        await noteProgress({ store }, job, { args: job.args });
      }
      throw error;
    }
  });
}

/** Rows no longer wait on the run's mass removal, and wait again on the one that it replaced. */
async function restoreMarks({ store, lease, job, run }: Undo): Promise<void> {
  const held = { $in: job.args.reviewIds ?? [] };
  // The log may lack a removal's ledger row. With no checksum, the record is written afresh when it is next read.
  await store.ledger.updateMany(
    { held, wanted: { $type: 'null' } },
    { $set: { stored: true }, $unset: { wanted: true, applied: true } },
  );
  await store.ledger.updateMany({ held }, { $unset: { held: true } });
  const earlier = run.state_before?.held?.review_id;
  const _id = idRange({ sourceId: lease.row.id, target: lease.row.target });
  if (earlier) await store.ledger.updateMany({ _id, held_by: earlier }, { $set: { held: earlier } });
}

async function finish(tx: Tx, undo: Undo): Promise<void> {
  const { store, session } = tx;
  const { lease, job, run } = undo;
  await restoreState(tx, await lease.update(tx), run);
  const source = await lease.update(tx);
  await restoreSettings(tx, source, run);
  // The rows that were put back may bear what the source was then, such as its old name.
  if (source.updated_at > run.started_at) await noteEdit(tx, source.id);
  await store.runs.updateMany({ _id: { $in: runsUndone(undo) } }, { $set: { 'undo.finished': true } }, { session });
  await endJob(tx, job);
}

/**
 * Takes back a run and what followed from it: its mass removal, and the sales of its rows that have started or ended.
 * It goes from the last transaction to the first, and can go on after a crash. False if the deadline came first.
 */
export async function undoSteps(
  store: Store,
  lease: SourceLease,
  { _id, revision }: JobRow<UndoArgs>,
  deadline: number,
): Promise<boolean> {
  // Another process may have had a turn since the caller read the job.
  const job = await store.jobs.findOne<JobRow<UndoArgs>>({ _id, revision });
  const run = job && (await store.runs.findOne({ _id: job.args.runId }));
  if (!run) return true;
  const cause: Cause = { kind: 'undo', source_id: run.source_id, run_id: run._id, by: run.undo?.by };
  const undo: Undo = { store, lease, job, run, cause, deadline, rewrites: new OwnRewrites(run) };

  if (!job.args.reviewIds) Object.assign(job, await inTransaction(store, cause, (tx) => begin(tx, undo)));
  await withdrawUnwritten(undo);
  const timedRuns = await timedRunsAfter(store, run);
  const rowsOfTimers = timedRuns.length > 0 ? await rowsWrittenBy(store, run._id) : new Set<string>();
  for (const id of await logRowsToUndo(store, run, [run._id, ...timedRuns], job.args.reviewIds ?? []))
    if (!(await reverseLogRow(undo, id, rowsOfTimers))) return false;
  await restoreMarks(undo);
  await inTransaction(store, cause, (tx) => finish(tx, undo));
  await lease.reload();
  return true;
}

/** Finishes the source's undo, if one is under way. Nothing else may change the source until then. */
export async function carryOnUndo(store: Store, lease: SourceLease, deadline: number = Infinity): Promise<boolean> {
  return carryOnJob<UndoArgs>(store, 'undo', lease.row.id, (job) => undoSteps(store, lease, job, deadline));
}
