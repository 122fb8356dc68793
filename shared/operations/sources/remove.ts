import type { Filter } from 'mongodb';
import { problemOf } from '../../base/errors.ts';
import { batches, idsOf, present } from '../../base/lists.ts';
import { BY_A_PERSON } from '../../model/change.ts';
import { NOT_DELIVERED } from '../../model/destination.ts';
import type { LedgerRow, RemovedSourceRow, SourceRow } from '../../model/rows/pipeline.ts';
import type { ReviewRow } from '../../model/rows/review.ts';
import type { Store, Tx } from '../../model/store.ts';
import type { Target } from '../../model/target.ts';
import { sourceRemoved } from '../../pipeline/fetch/lease.ts';
import { dropping, settleRun } from '../../pipeline/runs.ts';
import { idRange } from '../../store/ledger.ts';
import { closeSuperseded } from '../../store/reviews.ts';
import { deleteRows, editRows, saveRows } from '../../store/rows.ts';
import { inTransaction, takeLocks } from '../../store/transaction.ts';
import { TARGETS } from '../../targets/index.ts';
import { describeTarget, loadTarget } from '../../targets/lookup.ts';
import { reviewsOf, targetsWithRows } from './write.ts';

const AT_A_TIME = 200;
const REASON = 'The source was removed';
const NULL = { $type: 'null' as const };
const WITHDRAWN: Filter<LedgerRow> = { wanted: NULL, applied: NULL, held: { $exists: false } };

/** Does one transaction's share of a removal. False if there is no time for it, or it is no longer wanted. */
type Step = (work: (tx: Tx) => Promise<void>) => Promise<boolean>;

export interface RemovedSource {
  id: string;
  name: string | undefined;
  /** It has rows that a purge would delete. */
  can_purge: boolean;
  /** Its rows are still being withdrawn or deleted. */
  unfinished: boolean;
}

export async function listRemoved(store: Store): Promise<RemovedSource[]> {
  const describe = async ({ _id, name, rows_to }: RemovedSourceRow): Promise<RemovedSource> => {
    const targets = await Promise.all((await targetsWithRows({ store }, _id)).map(loadTarget));
    return { id: _id, name, can_purge: targets.some(({ purge }) => purge), unfinished: rows_to !== undefined };
  };
  return Promise.all((await store.removed_sources.find().sort({ _id: 1 }).toArray()).map(describe));
}

/** Deletes the source, if it is still there, and notes what `finishRemoval` is to do with its rows. */
export function deleteSource(store: Store, _id: string, purge = false): Promise<SourceRow | null> {
  return inTransaction(store, BY_A_PERSON, async (tx) => {
    const { session } = tx;
    const source = await store.sources.findOneAndDelete({ _id }, { session });
    if (source) {
      const removed = { name: source.name, config: source.config, rows_to: 'withdraw' as const };
      await store.removed_sources.replaceOne({ _id }, removed, { session, upsert: true });
      const ended = { status: 'failed' as const, error: problemOf(sourceRemoved(_id)), finished_at: new Date() };
      await store.runs.updateMany({ source_id: _id, status: 'fetching' }, { $set: ended }, { session });
      const { outage, failed_upload, held, hold } = source.state;
      await closeSuperseded(tx, reviewsOf(outage, failed_upload, held, hold), REASON);
    }
    if (purge) await store.removed_sources.updateOne({ _id }, { $set: { rows_to: 'purge' } }, { session });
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
async function endReviews(store: Store, { _id, rows_to }: RemovedSourceRow, step: Step): Promise<boolean> {
  const ofTargets = Object.values(TARGETS).flatMap(({ conflicts = {} }) => Object.keys(conflicts));
  const filter: Filter<ReviewRow> = {
    source_id: _id,
    conflict_type: { $nin: [...ofTargets, NOT_DELIVERED] },
    ...(rows_to === 'withdraw' && { status: 'pending' }),
  };
  for (const ids of batches(await store.review_queue.distinct('_id', filter), AT_A_TIME)) {
    const end = async (tx: Tx): Promise<void> => {
      // If the source comes back with the same bad records, they are rejected anew.
      const forget = { $unset: { review_id: true as const, applied: true as const } };
      await store.ledger.updateMany({ review_id: { $in: ids } }, forget, { session: tx.session });
      if (rows_to === 'purge') await editRows(tx, 'review_queue', ids, () => null);
      else await closeSuperseded(tx, ids, REASON);
    };
    if (!(await step(end))) return false;
  }
  return true;
}

/** The ledger then wants none of the records, so no late message writes one, and the next read sends them all. */
async function withdraw(tx: Tx, target: Target, rows: LedgerRow[]): Promise<void> {
  await target.remove?.(tx, rows);
  await closeSuperseded(tx, rows.map(({ review_id }) => review_id).filter(present), REASON);
  const withdrawn = { wanted: null, applied: null, held: undefined, review_id: undefined };
  await saveRows(
    tx,
    'ledger',
    rows.map((before) => ({ before, after: { ...before, ...withdrawn } })),
  );
}

async function clearRows(store: Store, removed: RemovedSourceRow, name: string, step: Step): Promise<boolean> {
  const { _id: sourceId, rows_to } = removed;
  const range = idRange({ sourceId, target: name });
  const left = rows_to === 'purge' ? {} : { $nor: [WITHDRAWN] };
  const after = async (id: string): Promise<string[]> => {
    const options = { projection: { _id: 1 }, sort: { _id: 1 as const }, limit: AT_A_TIME };
    return idsOf(await store.ledger.find({ ...left, _id: { ...range, $gt: id } }, options).toArray());
  };
  let ids = await after(range.$gt);
  if (ids.length === 0) return true;
  const target = await loadTarget(name);
  // Articles and names are shared with other sources, so they outlast the one that brought them.
  if (rows_to === 'purge' ? !target.purge : store.collections[describeTarget(name).collection]?.shared) return true;

  // Undoing one of its runs, once it is back, would make the ledger believe that the rows are still listed.
  await store.changes.updateMany({ source_id: sourceId, kind: 'run' }, { $set: { undone: true } });
  const clear = async (tx: Tx): Promise<void> => {
    const rows = await store.ledger.find({ _id: { $in: ids } }, { session: tx.session }).toArray();
    if (rows_to !== 'purge') return withdraw(tx, target, rows);
    await deleteRows(tx, 'ledger', rows);
    await target.purge?.(tx, rows, sourceId);
  };
  for (; ids.length > 0; ids = await after(ids.at(-1) ?? '')) if (!(await step(clear))) return false;
  return true;
}

/** Withdraws or purges a removed source's rows, a few hundred to a transaction. Repeatable; false if it stopped short. */
export async function finishRemoval(store: Store, id: string, deadline: number): Promise<boolean> {
  const removed = await store.removed_sources.findOne({ _id: id });
  if (!removed?.rows_to) return true;
  const asAsked = { _id: id, rows_to: removed.rows_to };
  const step: Step = async (work) =>
    Date.now() <= deadline &&
    inTransaction(store, { kind: 'person', source_id: id }, async (tx) => {
      await takeLocks(tx, `source:${id}`);
      if (!(await store.removed_sources.findOne(asAsked, { session: tx.session }))) return false;
      await work(tx);
      return true;
    });

  await dropChunks(store, id);
  for (const name of Object.keys(TARGETS)) if (!(await clearRows(store, removed, name, step))) return false;
  if (!(await endReviews(store, removed, step))) return false;
  await store.removed_sources.updateOne(asAsked, { $unset: { rows_to: true } });
  return true;
}

export async function finishRemovals(store: Store, deadline: number): Promise<void> {
  for (const { _id } of await store.removed_sources.find().sort({ _id: 1 }).toArray())
    await finishRemoval(store, _id, deadline);
}
