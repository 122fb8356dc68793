import type { Filter } from 'mongodb';
import { problemOf } from '../../base/errors.ts';
import { idsOf, present } from '../../base/lists.ts';
import { BY_A_PERSON } from '../../model/change.ts';
import { NOT_DELIVERED } from '../../model/destination.ts';
import type { JobHandler, JobRow } from '../../model/rows/job.ts';
import type { LedgerRow } from '../../model/rows/ledger.ts';
import type { ReviewRow } from '../../model/rows/review.ts';
import type { RemovedSourceRow, SourceRow } from '../../model/rows/source.ts';
import type { Store, Tx } from '../../model/store.ts';
import type { Target } from '../../model/target.ts';
import { sourceRemoved } from '../../pipeline/fetch/lease.ts';
import { dropping, settleRun } from '../../pipeline/runs.ts';
import { addJob, carryOnJob, findJob } from '../../store/jobs.ts';
import { idRange } from '../../store/ledger.ts';
import { closeSuperseded } from '../../store/reviews.ts';
import { deleteRows, editRows, saveRows } from '../../store/rows.ts';
import { inTransaction, inTransactions } from '../../store/transaction.ts';
import { TARGETS } from '../../targets/index.ts';
import { describeTarget, loadTarget } from '../../targets/lookup.ts';
import { reviewsOf, targetsWithRows } from './write.ts';

const AT_A_TIME = 200;
const LISTED_AT_ONCE = 20_000;
const NULL = { $type: 'null' as const };
const WITHDRAWN: Filter<LedgerRow> = { wanted: NULL, applied: NULL, held: { $exists: false } };

export interface RemovalArgs {
  purge: boolean;
}

type Removal = JobRow<RemovalArgs>;

/** Works through these ids in transactions. False if time ran out, or if the removal is no longer wanted. */
type Steps = (ids: string[], work: (tx: Tx, ids: string[]) => Promise<void>) => Promise<boolean>;

export interface RemovedSource {
  id: string;
  name: string | undefined;
  /** It has rows that a purge would delete. */
  can_purge: boolean;
  /** Its rows are still being withdrawn or deleted. */
  unfinished: boolean;
}

export async function listRemoved(store: Store): Promise<RemovedSource[]> {
  const describe = async ({ _id, name }: RemovedSourceRow): Promise<RemovedSource> => {
    const targets = await Promise.all((await targetsWithRows({ store }, _id)).map(loadTarget));
    const unfinished = (await findJob({ store }, 'removal', _id)) !== null;
    return { id: _id, name, can_purge: targets.some(({ purge }) => purge), unfinished };
  };
  return Promise.all((await store.removed_sources.find().sort({ _id: 1 }).toArray()).map(describe));
}

/** Deletes the source, if it is still there, and adds the job that withdraws or purges its rows. */
export function deleteSource(store: Store, _id: string, purge = false): Promise<SourceRow | null> {
  return inTransaction(store, BY_A_PERSON, async (tx) => {
    const { session } = tx;
    const source = await store.sources.findOneAndDelete({ _id }, { session });
    if (source) {
      const removed = { name: source.name, config: source.config };
      await store.removed_sources.replaceOne({ _id }, removed, { session, upsert: true });
      const ended = { status: 'failed' as const, error: problemOf(sourceRemoved(_id)), finished_at: new Date() };
      await store.runs.updateMany({ source_id: _id, status: 'fetching' }, { $set: ended }, { session });
      const { outage, failed_upload, held, hold } = source.state;
      await closeSuperseded(tx, reviewsOf(outage, failed_upload, held, hold), 'source_was_removed');
    }
    if (source || purge) await addJob(tx, { kind: 'removal', subject: _id, args: { purge } });
    return source;
  });
}

async function dropChunks(store: Store, sourceId: string): Promise<void> {
  const unapplied = { source_id: sourceId, payload: { $exists: true } };
  const runIds = await store.chunks.distinct('run_id', unapplied);
  await store.chunks.updateMany(unapplied, dropping());
  for (const runId of runIds) await settleRun(store, runId);
}

/** The reviews about reading the source. Questions about names and headlines are their target's, and stay with its rows. */
async function endReviews(store: Store, { subject: _id, args: { purge } }: Removal, steps: Steps): Promise<boolean> {
  const ofTargets = Object.values(TARGETS).flatMap(({ conflicts = {} }) => Object.keys(conflicts));
  const filter: Filter<ReviewRow> = {
    source_id: _id,
    conflict_type: { $nin: [...ofTargets, NOT_DELIVERED] },
    ...(!purge && { status: 'pending' }),
  };
  return steps(await store.review_queue.distinct('_id', filter), async (tx, ids) => {
    // If the source comes back with the same bad records, they are rejected anew.
    const forget = { $unset: { review_id: true as const, applied: true as const } };
    await store.ledger.updateMany({ review_id: { $in: ids } }, forget, { session: tx.session });
    if (purge) await editRows(tx, 'review_queue', ids, () => null);
    else await closeSuperseded(tx, ids, 'source_was_removed');
  });
}

/** The ledger then wants none of the records, so no late message writes one, and the next read sends them all. */
async function withdraw(tx: Tx, target: Target, rows: LedgerRow[]): Promise<void> {
  await target.setRemoved?.(tx, idsOf(rows), true);
  await closeSuperseded(tx, rows.map(({ review_id }) => review_id).filter(present), 'source_was_removed');
  const withdrawn = { wanted: null, applied: null, held: undefined, review_id: undefined };
  await saveRows(
    tx,
    'ledger',
    rows.map((before) => ({ before, after: { ...before, ...withdrawn } })),
  );
}

async function clearRows(store: Store, job: Removal, name: string, steps: Steps): Promise<boolean> {
  const {
    subject: sourceId,
    args: { purge },
  } = job;
  const range = idRange({ sourceId, target: name });
  const left = purge ? {} : { $nor: [WITHDRAWN] };
  const after = async (id: string): Promise<string[]> => {
    const options = { projection: { _id: 1 }, sort: { _id: 1 as const }, limit: LISTED_AT_ONCE };
    return idsOf(await store.ledger.find({ ...left, _id: { ...range, $gt: id } }, options).toArray());
  };
  let ids = await after(range.$gt);
  if (ids.length === 0) return true;
  const target = await loadTarget(name);
  // Articles and names are shared with other sources, so they outlast the one that brought them.
  if (purge ? !target.purge : store.collections[describeTarget(name).collection]?.shared) return true;

  // Undoing one of its runs, once it is back, would make the ledger believe that the rows are still listed.
  await store.changes.updateMany({ source_id: sourceId, kind: 'run' }, { $set: { undone: true } });
  const clear = async (tx: Tx, part: string[]): Promise<void> => {
    const rows = await store.ledger.find({ _id: { $in: part } }, { session: tx.session }).toArray();
    if (!purge) return withdraw(tx, target, rows);
    await deleteRows(tx, 'ledger', rows);
    await target.purge?.(tx, idsOf(rows), sourceId);
  };
  for (; ids.length > 0; ids = await after(ids.at(-1) ?? '')) if (!(await steps(ids, clear))) return false;
  return true;
}

/** The ledger cannot say what an undone run or a respelt record has left behind, so every target looks for itself. */
async function deleteLeftovers(store: Store, steps: Steps): Promise<boolean> {
  for (const name of Object.keys(TARGETS)) {
    const { leftovers } = await loadTarget(name);
    if (leftovers && !(await steps(await leftovers.find(store), leftovers.delete))) return false;
  }
  return true;
}

export const removalJob: JobHandler<RemovalArgs, { store: Store }> = async ({ store }, job, deadline) => {
  const { _id, revision, subject: id } = job;
  let isWanted = true;
  const steps: Steps = async (ids, work) =>
    (await inTransactions(
      store,
      { kind: 'person', source_id: id },
      ids,
      { most: AT_A_TIME, deadline },
      async (tx, part) => {
        // Adding the source again deletes the job. Writing to it makes this step conflict with that.
        const touch = { $set: { not_before: new Date() } };
        isWanted &&= (await store.jobs.updateOne({ _id, revision }, touch, { session: tx.session })).matchedCount > 0;
        if (isWanted) await work(tx, part);
      },
    )) && isWanted;

  await dropChunks(store, id);
  for (const name of Object.keys(TARGETS)) if (!(await clearRows(store, job, name, steps))) return false;
  return (await endReviews(store, job, steps)) && (!job.args.purge || deleteLeftovers(store, steps));
};

/** Withdraws or purges a removed source's rows here and now. False if some are left to its job. */
export async function finishRemoval(store: Store, id: string, deadline: number): Promise<boolean> {
  return carryOnJob<RemovalArgs>(store, 'removal', id, (job) => removalJob({ store }, job, deadline));
}
