import type { Db } from 'mongodb';
import type { Searchable } from '../model/store.ts';
import { defaultIndexName, existingIndexes } from '../store/indexes.ts';
import { type FieldFilters, isOrdered } from './filters.ts';
import { type Order, totalOrder } from './order.ts';
import type { Scope } from './search.ts';
import { rowsOf } from './stored-terms.ts';

/** Gives the list's order, and holds what is counted. */
export function listingKey({ order, covered = [] }: Searchable): Order {
  const key = totalOrder(order);
  for (const field of covered) if (!key.has(field)) key.set(field, 1);
  return key;
}

/** Only declared fields get an index, so that no query can use up a collection's 64. A flag narrows too little. */
function deservesIndex({ facets, types }: Searchable, field: string): boolean {
  return isOrdered(types[field]) || (facets.includes(field) && types[field] !== 'bool');
}

/** The collections whose listing index this connection has seen finished. */
const finished = new WeakMap<Db, Set<string>>();

/**
 * Indexes are built on first use, so that imports keep up none that nobody needs. Returns the fields that an index
 * starts with.
 */
export async function ensureIndexesFor(
  { store, collection, searchable }: Scope,
  filters: FieldFilters[],
): Promise<string[]> {
  const existing = await existingIndexes(store.db, collection);
  const listing = listingKey(searchable);
  const ownName = defaultIndexName(listing);
  const hasForeignListing = existing.some(({ key, name }) => defaultIndexName(key) === ownName && name !== ownName);
  const indexed = existing
    .filter((index) => !(index.partialFilterExpression || index.sparse || index.collation || index.hidden))
    .flatMap(({ key }) => Object.keys(key).slice(0, 1));
  indexed.push(...[...listing.keys()].slice(0, 1));
  const missing = filters
    .map(({ field }) => field)
    .filter((field) => !indexed.includes(field) && deservesIndex(searchable, field));

  // A listed index may still be building, and a hint at it then fails. Asking for it again waits.
  const seen = finished.get(store.db) ?? new Set();
  const isFinished = seen.has(collection) && existing.some(({ name }) => name === ownName);
  const wanted = [
    ...(hasForeignListing || isFinished ? [] : [{ key: listing }]),
    ...missing.map((field) => ({ key: { [field]: 1 }, name: `search:${field}` })),
  ];
  if (wanted.length > 0) await rowsOf(store, collection).createIndexes(wanted);
  finished.set(store.db, seen.add(collection));
  return [...indexed, ...missing];
}
