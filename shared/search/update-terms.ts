import { SECOND } from '../base/limits.ts';
import { UPKEEP } from '../model/change.ts';
import type { ChangeHandler } from '../model/follower.ts';
import type { Store } from '../model/store.ts';
import {
  databaseFollower,
  type FollowerRow,
  follow,
  followerRows,
  isBehind,
  latestCursor,
  underLease,
} from '../store/follower.ts';
import { existingIndexes } from '../store/indexes.ts';
import type { Lease } from '../store/lease.ts';
import { inTransactions, isTransactionTooLong, until } from '../store/transaction.ts';
import { idsSpelt, rowsOf } from './any-rows.ts';
import { searchableCollections, searchableOf } from './declared.ts';
import { findOutdated, type Place, renewOwnTerms, renewTerms, termsOf } from './stored-terms.ts';
import { WORDS } from './terms.ts';

const AT_A_TIME = 1000;
const IN_A_TRANSACTION = 250;
/** Other programs mostly add rows, and amend those that they have just added. */
const LATEST_CHECKED = 200;
const CHECKED_IN_A_SWEEP = 2000;
/** How long after its deadline a search waits for the batch that is under way. */
const TIME_TO_FINISH = 10 * SECOND;

/** How far a collection's terms are in step with it. */
interface Progress extends FollowerRow {
  /** Every row is being checked, and those before this place have been. */
  pass?: { from?: Place } | null;
  /** Sweep goes round all the rows, a few each time. */
  swept_to?: Place | null;
}

function rowId(collection: string): string {
  return `terms:${collection}`;
}

async function isIndexed(store: Store, collection: string): Promise<boolean> {
  const indexes = await existingIndexes(store.db, termsOf(store, collection).collectionName);
  return indexes.some(({ key }) => WORDS in key);
}

function renewAll(store: Store, collection: string, ids: unknown[]): Promise<boolean> {
  const parts = { most: IN_A_TRANSACTION, deadline: store.deadline ?? Infinity };
  const renew = searchableOf(store, collection).holdsTerms ? renewOwnTerms : renewTerms;
  return inTransactions(store, UPKEEP, ids, parts, (tx, part) => renew(tx, collection, part));
}

/** Checks every row that the pass under way has yet to, or all of them. */
async function checkAll(store: Store, collection: string, lease: Lease<Progress>, deadline: number): Promise<boolean> {
  for (let from = (await lease.update({ store })).pass?.from; ; ) {
    const { ids, next } = await findOutdated(store, collection, from, AT_A_TIME);
    if (!(await renewAll(store, collection, ids))) return false;
    await lease.update({ store }, { $set: { pass: next ? { from: next } : null } });
    if (!next || Date.now() > deadline) return !next;
    from = next;
  }
}

async function outdatedAmongLatest(store: Store, collection: string): Promise<unknown[]> {
  if (!searchableOf(store, collection).writtenByOthers) return [];
  const options = { sort: { _id: -1 as const }, skip: LATEST_CHECKED, projection: { _id: 1 } };
  const from = await rowsOf(store, collection).findOne({}, options);
  return (await findOutdated(store, collection, from ?? undefined, AT_A_TIME)).ids;
}

/** Rows were added or deleted behind the log's back. While an import goes on, the counts differ for no such reason. */
async function countsDiffer(store: Store, collection: string): Promise<boolean> {
  const both = [rowsOf(store, collection), termsOf(store, collection)];
  const estimates = await Promise.all(both.map((rows) => rows.estimatedDocumentCount()));
  if (estimates[0] === estimates[1]) return false;
  const counts = await Promise.all(both.map((rows) => rows.countDocuments({}, { hint: { _id: 1 } })));
  return counts[0] !== counts[1] && !(await store.changes.findOne({ number: 0, collections: collection }));
}

/** This only reads, so that searches wait for one another only when there are terms to write. */
async function isOutOfStep(store: Store, collection: string): Promise<boolean> {
  const progress = await followerRows<Progress>(store).findOne({ _id: rowId(collection) });
  if (searchableOf(store, collection).holdsTerms) return Boolean(progress?.pass);
  if (!progress || progress.pass || !store.collections[collection]?.followed) return true;
  const signs = await Promise.all([
    isIndexed(store, collection).then((indexed) => !indexed),
    isBehind(store, { collection }, progress.cursor),
    outdatedAmongLatest(store, collection).then((ids) => ids.length > 0),
    countsDiffer(store, collection),
  ]);
  return signs.includes(true);
}

async function bringInStep(
  store: Store,
  collection: string,
  lease: Lease<Progress>,
  deadline: number,
): Promise<boolean> {
  if (searchableOf(store, collection).holdsTerms)
    return !lease.row.pass || checkAll(store, collection, lease, deadline);
  const handler: ChangeHandler = {
    apply: (tx, rows) =>
      renewTerms(
        tx,
        collection,
        rows.flatMap(({ id, row }) => (row ? [row._id] : idsSpelt(id))),
      ),
    // A pass sees to the existing rows, since it downloads only the outdated ones, and also finds terms without a row.
    async begin() {
      await lease.update({ store }, { $set: { pass: {} } });
      await termsOf(store, collection).createIndex({ [WORDS]: 1 });
      return latestCursor(store);
    },
  };
  const follower = databaseFollower(store, lease, { collection }, handler);
  if (!(await isIndexed(store, collection))) await follower.begin();
  if (!store.collections[collection]?.followed) return checkAll(store, collection, lease, deadline);

  if (!(await follow(store, follower, () => Date.now() > deadline))) return false;
  await lease.reload();
  if (lease.row.pass && !(await checkAll(store, collection, lease, deadline))) return false;
  if (!(await renewAll(store, collection, await outdatedAmongLatest(store, collection)))) return false;
  return !(await countsDiffer(store, collection)) || checkAll(store, collection, lease, deadline);
}

/**
 * Brings the collections' terms in step with their rows. No import waits for this, and a collection that nobody has
 * searched has none. False if the deadline came first: the next call goes on from there.
 */
export async function updateTerms(store: Store, collections: string[], deadline: number): Promise<boolean> {
  const limited = until(store, deadline + TIME_TO_FINISH);
  const due = await Promise.all(collections.map((collection) => isOutOfStep(store, collection)));
  let isComplete = true;
  for (const collection of collections.filter((_collection, place) => due[place])) {
    const isInStep = await underLease<Progress>(store, rowId(collection), deadline, (lease) =>
      bringInStep(limited, collection, lease, deadline),
    ).catch((error) => {
      if (!isTransactionTooLong(error) || Date.now() < deadline) throw error;
    });
    if (!isInStep) isComplete = false;
  }
  return isComplete;
}

/** Spares the next search a wait, and finds the older rows that another program has rewritten. */
export async function sweepTerms(store: Store, deadline: number): Promise<void> {
  for (const collection of Object.values(searchableCollections(store))) {
    const { holdsTerms } = searchableOf(store, collection);
    if (!(await (holdsTerms ? isOutOfStep : isIndexed)(store, collection))) continue;
    await underLease<Progress>(store, rowId(collection), 0, async (lease) => {
      if (!(await bringInStep(store, collection, lease, deadline))) return false;
      if (holdsTerms) return true;
      const { ids, next } = await findOutdated(store, collection, lease.row.swept_to ?? undefined, CHECKED_IN_A_SWEEP);
      if (await renewAll(store, collection, ids)) await lease.update({ store }, { $set: { swept_to: next ?? null } });
      return true;
    });
    if (Date.now() > deadline) return;
  }
}

/**
 * Has every row's terms made again, by the next searches and sweeps. A row keeps its old terms until the transaction that
 * writes its new ones, so it can be found all the while.
 */
export async function rebuildTerms(store: Store): Promise<void> {
  for (const collection of Object.values(searchableCollections(store))) {
    if ((await termsOf(store, collection).estimatedDocumentCount()) === 0) continue;
    await followerRows<Progress>(store).updateOne({ _id: rowId(collection) }, { $set: { pass: {} } }, { upsert: true });
  }
}
