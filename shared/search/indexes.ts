import type { CollationOptions, Db, IndexDescriptionInfo } from 'mongodb';
import type { Searchable } from '../model/store.ts';
import { defaultIndexName, dropIndex, existingIndexes } from '../store/indexes.ts';
import { rowsOf } from './any-rows.ts';
import { isKeptBeside } from './declared.ts';
import { isOrdered } from './filters.ts';
import { ALPHABETICAL, type Order, totalOrder } from './order.ts';
import { isIdentifier } from './paths.ts';
import type { InCollection } from './related.ts';

export interface OwnIndex {
  name: string;
  key: Order;
  collation?: CollationOptions;
}

export interface Indexes {
  /** Has every row, and holds what is counted. */
  listing: OwnIndex;
  /** Gives the list's order. It is `listing` unless that order is alphabetical, since such an index holds no text. */
  ordering: OwnIndex;
  /** The fields that an index starts with. */
  leading: string[];
}

function ownIndexes({ order, orderedBy = order, covered = [], types }: Searchable): Omit<Indexes, 'leading'> {
  const key = totalOrder(order);
  const isAlphabetical = [...key.keys()].some((field) => !types[field] && !isIdentifier(field));
  for (const field of covered) if (!key.has(field)) key.set(field, 1);
  const listing = { key, name: defaultIndexName(key) };
  if (!isAlphabetical) return { listing, ordering: listing };
  const ordered = totalOrder(orderedBy);
  return { listing, ordering: { key: ordered, name: `order:${defaultIndexName(ordered)}`, collation: ALPHABETICAL } };
}

/** Only declared fields get an index, so that no query can use up a collection's 64. A flag narrows too little. */
function deservesIndex(searchable: Searchable, field: string): boolean {
  const { facets, types, alsoIn = {} } = searchable;
  if (isKeptBeside(searchable, field)) return false;
  return isOrdered(types[field]) || ([...facets, ...Object.values(alsoIn)].includes(field) && types[field] !== 'bool');
}

function isPlain(index: IndexDescriptionInfo): boolean {
  return !(index.partialFilterExpression || index.sparse || index.collation || index.hidden);
}

/** The collections whose own indexes this connection has seen finished. */
const finished = new WeakMap<Db, Set<string>>();

/** Indexes are built on first use, so that imports keep up none that nobody needs. `fields` are being filtered by. */
export async function ensureIndexesFor(
  { store, collection, searchable }: InCollection,
  fields: string[],
): Promise<Indexes> {
  const existing = await existingIndexes(store.db, collection);
  const { listing, ordering } = ownIndexes(searchable);
  const leading = existing.filter(isPlain).flatMap(({ key }) => Object.keys(key).slice(0, 1));
  leading.push(...[...listing.key.keys()].slice(0, 1));
  const missing = fields.filter((field) => !leading.includes(field) && deservesIndex(searchable, field));

  // Another program may have made the same index under its own name.
  const foreign = existing.find(
    (index) => isPlain(index) && defaultIndexName(index.key) === listing.name && index.name !== listing.name,
  );
  if (foreign?.name) listing.name = foreign.name;
  // A listed index may still be building, and a hint at it then fails. Asking for it again waits.
  const seen = finished.get(store.db) ?? new Set();
  const isFinished = (own: OwnIndex): boolean =>
    own.name === foreign?.name || (seen.has(collection) && existing.some(({ name }) => name === own.name));
  const wanted = [
    ...[...new Set([listing, ordering])].filter((own) => !isFinished(own)),
    ...missing.map((field) => ({ key: { [field]: 1 }, name: `search:${field}` })),
  ];
  if (wanted.length > 0) await rowsOf(store, collection).createIndexes(wanted);
  // An earlier release's listing covered fewer fields.
  const isOutdated = ({ name, key }: IndexDescriptionInfo): boolean =>
    !searchable.writtenByOthers && '_id' in key && listing.name.startsWith(`${name}_`);
  for (const { name = '' } of existing.filter(isOutdated)) await dropIndex(store.db, collection, name);
  finished.set(store.db, seen.add(collection));
  return { listing, ordering, leading: [...leading, ...missing] };
}
