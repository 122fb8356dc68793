import type { AggregationCursor, Document } from 'mongodb';
import { failure } from '../base/errors.ts';
import { unique } from '../base/lists.ts';
import type { AnyRow } from '../model/change.ts';
import type { Searchable, Store } from '../model/store.ts';
import type { DateOptions } from '../values/date.ts';
import { allOf, conditionFor } from './conditions.ts';
import { declaredFields, searchableOf, withLinked } from './declared.ts';
import { byField, containing, type FieldFilters, type FieldTypes, parseFilter } from './filters.ts';
import { ensureIndexesFor, listingKey } from './indexes.ts';
import { type Order, parseOrder, sortStages, totalOrder } from './order.ts';
import { rowsOf, termsOf } from './stored-terms.ts';
import { matchText, type TextMatch } from './text.ts';
import { updateTerms } from './update-terms.ts';

/** The rows to search, and what their sources' settings add to the collection's declarations. */
export interface Scope {
  store: Store;
  collection: string;
  searchable: Searchable;
  /** Those of one source, or `{}`. */
  within: Document;
  types: FieldTypes;
  facets: string[];
  dates: DateOptions;
}

export interface Query {
  text?: string | undefined;
  filters?: string[] | undefined;
  sort?: string | undefined;
}

/** A query that is ready to be listed and counted. */
export interface Search {
  scope: Scope;
  text: TextMatch | undefined;
  /** What every row must meet, beside the filters. */
  always: Document[];
  filters: (FieldFilters & { condition: Document })[];
  sort: Order | undefined;
  /** The fields that an index starts with. */
  indexed: string[];
  /** False while rows are still being given their terms, so that some may be missed. */
  isComplete: boolean;
  /** For each of its queries. */
  maxTimeMS: number | undefined;
}

export interface Patience {
  /** Until when rows may be given their terms. */
  deadline?: number;
  maxTimeMS?: number;
}

/** `artist=Кино` is also true of a row that spells it otherwise, and links to Кино. */
async function linkedByName({ store, searchable }: Scope, { field, alternatives }: FieldFilters): Promise<Document[]> {
  const link = searchable.links?.find(({ as, among }) => as === field && among);
  const names = alternatives.flatMap((test) => (test.kind === 'equals' ? test.values : []));
  if (!link || names.length === 0) return [];
  const [nameField = 'name'] = searchableOf(store, link.to).title;
  const ids = await rowsOf(store, link.to).distinct('_id', { ...link.among, [nameField]: { $in: names } });
  return [{ [link.field]: { $in: ids } }];
}

/** A text such as "!!!" has no words, but may be a name. */
function inTitle({ title, fields }: Searchable, text: string): Document {
  const [first = '_id'] = [...title, ...fields];
  return { [first]: { $regex: containing(text) } };
}

export async function prepareSearch(
  scope: Scope,
  query: Query,
  { deadline = Infinity, maxTimeMS }: Patience = {},
): Promise<Search> {
  const { store, collection, searchable, within, types, dates } = scope;
  const parsed = byField((query.filters ?? []).map((filter) => parseFilter(filter, types, dates)));
  const sort = query.sort ? parseOrder(query.sort) : undefined;
  const typed = query.text?.trim() ?? '';

  const indexed = await ensureIndexesFor(scope, typed ? [] : parsed);
  const isComplete = await updateTerms(store, typed ? withLinked(store, collection) : [], deadline);
  const text = await matchText(store, collection, typed);
  const filters = await Promise.all(
    parsed.map(async (own) => ({ ...own, condition: conditionFor(own, await linkedByName(scope, own)) })),
  );
  const always = [
    within,
    ...(searchable.keepsRemoved ? [{ deleted_at: { $exists: false } }] : []),
    ...(typed && !text ? [inTitle(searchable, typed)] : []),
  ];
  return { scope, text, always, filters, sort, indexed, isComplete, maxTimeMS };
}

function withRowFrom(collection: string, merged: Document = {}): Document[] {
  return [
    { $lookup: { from: collection, localField: '_id', foreignField: '_id', as: 'row' } },
    { $unwind: '$row' },
    { $replaceWith: { $mergeObjects: ['$row', merged] } },
  ];
}

/** Runs `stages` over the rows that have the text and pass `filters`. With a text, they have `_score` and `_length`. */
export function aggregateFound<Result extends Document>(
  search: Search,
  filters: Search['filters'],
  stages: Document[],
): AggregationCursor<Result> {
  const { scope, text, always, maxTimeMS } = search;
  const { store, collection, searchable } = scope;
  const options = { allowDiskUse: true, maxTimeMS };
  const matching = { $match: allOf([...always, ...filters.map(({ condition }) => condition)]) };
  if (!text) {
    // MongoDB picks an index where one starts with a filtered field. Otherwise it would scan the collection.
    const fields = [...Object.keys(scope.within), ...filters.map(({ field }) => field)];
    const hint = fields.some((field) => search.indexed.includes(field)) ? undefined : listingKey(searchable);
    return rowsOf(store, collection).aggregate([matching, ...stages], { ...options, hint });
  }
  const rank = { _score: text.score, _length: '$_search.title' };
  const found = searchable.holdsTerms
    ? [matching, { $set: rank }]
    : [{ $project: rank }, ...withRowFrom(collection, { _score: '$_score', _length: '$_length' }), matching];
  return termsOf(store, collection).aggregate([{ $match: text.condition }, ...found, ...stages], options);
}

function orderStages({ scope: { searchable }, text, sort }: Search): Document[] {
  const { order, foundOrder } = searchable;
  if (!sort && !text) return [{ $sort: totalOrder(order) }, { $project: { _id: 1 } }];
  const first: Order = sort ?? parseOrder(['-_score', ...(foundOrder ?? ['_length'])].join());
  return sortStages(new Map([...first, ...[...totalOrder(order)].filter(([field]) => !first.has(field))]));
}

/** In the order asked for, else the best match first, else in the collection's own order. */
export function findRows(search: Search, skip = 0, limit?: number): AggregationCursor<AnyRow> {
  const { store, collection } = search.scope;
  const { internal = [] } = store.collections[collection] ?? {};
  return aggregateFound(search, search.filters, [
    ...orderStages(search),
    { $skip: skip },
    ...(limit ? [{ $limit: limit }] : []),
    ...withRowFrom(collection),
    ...(internal.length > 0 ? [{ $unset: internal }] : []),
  ]);
}

export async function countRows(search: Search): Promise<number> {
  const [counted] = await aggregateFound<{ total: number }>(search, search.filters, [{ $count: 'total' }]).toArray();
  return counted?.total ?? 0;
}

/** A misspelt field would otherwise look like a search with no results, or a column with no values. */
export async function refuseUnknownFields(search: Search, columns: string[] = []): Promise<void> {
  const { scope, filters, sort } = search;
  const declared = declaredFields(scope.searchable);
  const named = unique([...filters.map(({ field }) => field), ...(sort?.keys() ?? []), ...columns]);
  const anyRow = (condition: Document): Promise<unknown> =>
    aggregateFound(
      { ...search, text: undefined, always: [scope.within, condition] },
      [],
      [{ $limit: 1 }, { $project: { _id: 1 } }],
    ).next();
  for (const field of named.filter((name) => !declared.includes(name))) {
    if ((await anyRow({ [field]: { $exists: true } })) || !(await anyRow({}))) continue;
    throw failure('unknown_field', { collection: scope.collection, field });
  }
}
