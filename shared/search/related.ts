import type { Document } from 'mongodb';
import { asList, groupBy, idsOf, unique } from '../base/lists.ts';
import type { AnyRow } from '../model/change.ts';
import type { Searchable, Store } from '../model/store.ts';
import { findInBatches, IN_ONE_TRIP } from '../store/rows.ts';
import { onlyFields, rowsOf } from './any-rows.ts';
import { nameFieldOf, searchableOf } from './declared.ts';
import { linkedIds, type Names, withStoredNames } from './links.ts';
import type { Candidate } from './match.ts';
import type { Money } from './money.ts';
import { valueAt } from './paths.ts';
import { withStock } from './stock.ts';
import { type SearchTerms, searchTerms, termFields } from './terms.ts';

export interface InCollection {
  store: Store;
  collection: string;
  searchable: Searchable;
  /** Set where prices in different currencies are converted or compared. */
  money?: Money | undefined;
}

/** Those `fields` of the rows whose `by` is one of the ids. */
function rowsBy(store: Store, collection: string, by: string, ids: unknown[], fields: string[]): Promise<Document[]> {
  const options = { projection: onlyFields([by, ...fields]), batchSize: IN_ONE_TRIP };
  return findInBatches(ids, ($in) => rowsOf(store, collection).find({ [by]: { $in } }, options));
}

export async function namesFor({ store, searchable: { links = [] } }: InCollection, rows: AnyRow[]): Promise<Names> {
  const names: Names = {};
  for (const [collection, ids] of linkedIds(rows, links)) {
    const field = nameFieldOf(store, collection);
    for (const row of await rowsBy(store, collection, '_id', ids, [field])) names[row._id] = row[field];
  }
  return names;
}

/** The rows with the fields that are kept beside them. */
async function withKeptBeside(
  { store, searchable: { keptBeside }, money }: InCollection,
  rows: AnyRow[],
): Promise<AnyRow[]> {
  if (!keptBeside) return rows;
  if (keptBeside.isStock) return withStock(store, keptBeside, money, rows);
  const { collection, by, fields } = keptBeside;
  const holders = await rowsBy(
    store,
    collection,
    by,
    rows.map(({ _id }) => _id),
    fields,
  );
  const byRow = groupBy(holders, (holder) => String(holder[by]));
  return rows.map((row) => {
    const own = byRow.get(String(row._id)) ?? [];
    const lists = fields.map((field) => [field, unique(own.flatMap((holder) => asList(holder[field])))]);
    return { ...row, ...Object.fromEntries(lists) };
  });
}

/** Gives the fields that each of these rows takes from the rows that it links to. */
export async function broughtFields(
  { store, searchable: { links = [] } }: InCollection,
  rows: AnyRow[],
): Promise<(row: AnyRow) => AnyRow> {
  const readers: ((row: AnyRow) => [string, unknown])[] = [];
  for (const { field, to, brings = {} } of links) {
    for (const [name, path] of Object.entries(brings)) {
      const linked = await rowsBy(store, to, '_id', unique(rows.flatMap((row) => asList(row[field]))), [path]);
      const values = new Map(linked.map((row) => [row._id, valueAt(row, path)]));
      readers.push((row) => [name, values.get(row[field]) ?? null]);
    }
  }
  return (row) => Object.fromEntries(readers.map((read) => read(row)));
}

/** The rows as a list shows them, before any price is converted or any field computed. */
export async function shownRows(scope: InCollection, rows: AnyRow[]): Promise<AnyRow[]> {
  const [names, whole] = await Promise.all([namesFor(scope, rows), withKeptBeside(scope, rows)]);
  return whole.map((row) => withStoredNames(row, names, scope.searchable.links ?? []));
}

/** The terms of some of a collection's rows, each with those of the rows that it links to, grouped by the field `by`. */
async function termsBy(
  store: Store,
  path: [string, ...string[]],
  by: string,
  ids: unknown[],
): Promise<Map<unknown, SearchTerms[]>> {
  const searchable = searchableOf(store, path[0]);
  const rows = await rowsBy(store, path[0], by, ids, termFields(searchable));
  const linked = await linkedTermsOf(store, path, rows);
  const groups = [...groupBy(rows, (row) => row[by])];
  return new Map(groups.map(([id, own]) => [id, own.flatMap((row) => [searchTerms(row, searchable), ...linked(row)])]));
}

/** Follows the links that `text.ts` follows backwards. `path` is the rows' collection, and then those that led to it. */
async function linkedTermsOf(
  store: Store,
  path: [string, ...string[]],
  rows: AnyRow[],
): Promise<(row: AnyRow) => SearchTerms[]> {
  const links = (searchableOf(store, path[0]).links ?? []).filter(({ to }) => !path.includes(to));
  const found = new Map<string, Map<unknown, SearchTerms[]>>();
  for (const [to, ids] of linkedIds(rows, links)) found.set(to, await termsBy(store, [to, ...path], '_id', ids));
  return (row) => links.flatMap(({ field, to }) => asList(row[field]).flatMap((id) => found.get(to)?.get(id) ?? []));
}

/** Prepares rows for a `Matcher`. The rows need not be stored as they are given. */
export async function candidatesOf(scope: InCollection, rows: AnyRow[], needsTerms: boolean): Promise<Candidate[]> {
  const { store, collection, searchable } = scope;
  const [names, whole] = await Promise.all([namesFor(scope, rows), withKeptBeside(scope, rows)]);
  if (!needsTerms) return whole.map((row) => ({ row, names }));
  const { linkedFrom: from } = searchable;
  const linked = await linkedTermsOf(store, [collection], rows);
  const linking =
    from && (await termsBy(store, [from.collection, collection], from.field, idsOf(rows as { _id: unknown }[])));
  return whole.map((row) => ({ row, names, linkedTerms: unique([...linked(row), ...(linking?.get(row._id) ?? [])]) }));
}
