import type { Document } from 'mongodb';
import { idsOf } from '../base/lists.ts';
import type { Store, Tx } from '../model/store.ts';
import { IN_ONE_TRIP } from '../store/rows.ts';
import { type AnyId, keyOf, onlyFields, type Rows, rowsOf } from './any-rows.ts';
import { searchableOf } from './declared.ts';
import { searchTerms, termFields } from './terms.ts';

/** When rows would get other terms, raise this and call `rebuildTerms` in a migration. */
const TERMS_VERSION = 2;

/** A place in the order of the `_id` index, which unlike `$gt` goes across ids of different types. */
export type Place = { _id: unknown } | undefined;

/** Where a collection's `_search` is: one entry a row, under the row's id. */
export function termsOf(store: Store, collection: string): Rows {
  return rowsOf(store, searchableOf(store, collection).holdsTerms ? collection : `${collection}_terms`);
}

/** A hash of what a row's terms follow from. The server makes it, so checking a row does not download its text. */
function stampOf(store: Store, collection: string): Document {
  const values = termFields(searchableOf(store, collection)).map((field) => `$${field}`);
  return { $toString: { $toHashedIndexKey: [[TERMS_VERSION, ...values]] } };
}

function stampsIn(entries: Document[]): Map<string, string> {
  return new Map(entries.map(({ _id, _stamp }) => [keyOf(_id), _stamp]));
}

/** Gives these rows their present terms. In a transaction, so that of two at once the older reading cannot win. */
export async function renewTerms({ store, session }: Tx, collection: string, ids: unknown[]): Promise<void> {
  const searchable = searchableOf(store, collection);
  const terms = termsOf(store, collection);
  const projection = { ...onlyFields(termFields(searchable)), _stamp: stampOf(store, collection) };
  const [filter, options] = [{ _id: { $in: ids as AnyId[] } }, { session, batchSize: IN_ONE_TRIP }];
  const rows = await rowsOf(store, collection)
    .find(filter, { ...options, projection })
    .toArray();
  const entries = await terms.find(filter, { ...options, projection: { _stamp: 1 } }).toArray();
  const [wanted, stored] = [stampsIn(rows), stampsIn(entries)];
  const outdated = entries.filter(({ _id, _stamp }) => wanted.get(keyOf(_id)) !== _stamp);
  const fresh = rows
    .filter(({ _id, _stamp }) => stored.get(keyOf(_id)) !== _stamp)
    .map((row) => ({ _id: row._id, _stamp: row._stamp, _search: searchTerms(row, searchable) }));
  if (outdated.length > 0) await terms.deleteMany({ _id: { $in: idsOf(outdated) } }, { session });
  if (fresh.length > 0) await terms.insertMany(fresh, { session });
}

/** The same for rows that hold their own terms. Terms are not content, so this is not logged. */
export async function renewOwnTerms({ store, session }: Tx, collection: string, ids: unknown[]): Promise<void> {
  const searchable = searchableOf(store, collection);
  const projection = onlyFields(termFields(searchable));
  const rows = rowsOf(store, collection);
  const writes = await rows
    .find({ _id: { $in: ids as AnyId[] } }, { session, projection, batchSize: IN_ONE_TRIP })
    .map((row) => ({
      updateOne: { filter: { _id: row._id }, update: { $set: { _search: searchTerms(row, searchable) } } },
    }))
    .toArray();
  if (writes.length > 0) await rows.bulkWrite(writes, { session, ordered: false });
}

/**
 * Compares about `count` rows from a place on with their entries, both ways. `next` is where to go on, if anywhere.
 * Rows that hold their own terms have no stamp to compare, so all of them count as outdated.
 */
export async function findOutdated(
  store: Store,
  collection: string,
  from: Place,
  count: number,
): Promise<{ ids: unknown[]; next: Place }> {
  const inOrder = { hint: { _id: 1 }, sort: { _id: 1 as const }, min: from, batchSize: IN_ONE_TRIP };
  const projection = { _stamp: stampOf(store, collection) };
  const rows = await rowsOf(store, collection)
    .find({}, { ...inOrder, projection, limit: count + 1 })
    .toArray();
  const [following] = rows.splice(count);
  const next = following && { _id: following._id };
  if (searchableOf(store, collection).holdsTerms) return { ids: idsOf(rows), next };
  const entries = await termsOf(store, collection)
    .find({}, { ...inOrder, max: next, projection: { _stamp: 1 } })
    .toArray();

  const [wanted, stored] = [stampsIn(rows), stampsIn(entries)];
  const stale = rows.filter(({ _id, _stamp }) => stored.get(keyOf(_id)) !== _stamp);
  const orphans = entries.filter(({ _id }) => !wanted.has(keyOf(_id)));
  return { ids: idsOf([...stale, ...orphans]), next };
}
