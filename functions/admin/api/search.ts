import { IANAZone } from 'luxon';
import * as z from 'zod';
import { withOnly } from '../../../shared/base/compare.ts';
import { failure } from '../../../shared/base/errors.ts';
import { asList } from '../../../shared/base/lists.ts';
import type { Notice } from '../../../shared/base/notices.ts';
import type { AnyRow } from '../../../shared/model/change.ts';
import type { SearchLink, Store } from '../../../shared/model/store.ts';
import { searchScope } from '../../../shared/operations/search.ts';
import { idsSpelt } from '../../../shared/search/any-rows.ts';
import { besideFields, hasPrices } from '../../../shared/search/declared.ts';
import { countFacets, type FacetCounts } from '../../../shared/search/facets.ts';
import { refuseUnknownFields } from '../../../shared/search/fields.ts';
import type { FieldTypes } from '../../../shared/search/filters.ts';
import { isOrdered } from '../../../shared/search/filters.ts';
import { findRows } from '../../../shared/search/find.ts';
import { linkedIds, type Names } from '../../../shared/search/links.ts';
import { currenciesIn, LISTED } from '../../../shared/search/money.ts';
import { fieldCalled } from '../../../shared/search/paths.ts';
import { readRates } from '../../../shared/search/rates.ts';
import { namesFor } from '../../../shared/search/related.ts';
import { countRows, knownFields, prepareSearch, type Scope, type Search } from '../../../shared/search/search.ts';
import { type Selected, selectedRows, selectionNotices, wholeRow } from '../../../shared/search/selected.ts';
import { computeFrom } from '../../../shared/search/selection.ts';
import { type Matches, matchesIn } from '../../../shared/search/snippet.ts';
import { cursorAt, type Page, paging, type Route, route, shortText } from './route.ts';

const FACET_VALUES = 20;
const VALUES_OF_ONE_FACET = 500;
const ROWS_LOOKED_UP_FOR_A_FACET = 20_000;
const EXCERPT = 1000;
/** API Gateway waits 30 seconds for an answer. */
const INDEXING_TIME = 5000;
const QUERY_TIME = 20_000;

export interface FoundRow extends AnyRow {
  _id: string;
  /** Its own id if it has one, else `_id`. */
  id: string;
  /** In a collection that links to others. */
  names?: Names;
  /** Where it has the words that were searched for. */
  _matches?: Matches | undefined;
}

/** What a list of this collection can show and offer. */
export interface ListShape {
  columns: string[];
  /** The numbers and dates to offer a range and an order for. */
  ranges: string[];
  types: FieldTypes;
  links: SearchLink[];
  /** If its rows have prices: the currencies that stored rates can convert to. */
  currencies?: string[] | undefined;
  /** Whether it takes `best`. */
  has_best: boolean;
}

export interface Found extends Page<FoundRow>, FacetCounts {
  total: number;
  /** Rows are still being indexed, so some may be missing. Ask again. */
  indexing: boolean;
  /** What was searched for, if a word that no row has was taken as the start of one. */
  completed_text?: string | undefined;
  /** Which prices could not be converted or compared, which rates are old, and where an expression failed. */
  notices: Notice[];
  shape: ListShape;
}

export interface OneRow {
  row: FoundRow;
  shape: ListShape;
}

type Texts = string | string[];

export function oneOrMore(
  most: number,
  longest = 500,
): z.ZodPipe<z.ZodDefault<z.ZodType<Texts, Texts>>, z.ZodType<string[], Texts>> {
  const text = z.string().max(longest);
  return z
    .union([text, z.array(text).max(most)])
    .default([])
    .transform(asList<string>);
}

const QUERY = {
  text: z.string().optional(),
  source_id: shortText.optional(),
  filter: oneOrMore(100),
  sort: shortText.optional(),
  currency: shortText.optional().describe('Converts prices to it, for filters and order too'),
  best: z
    .union([z.boolean(), z.stringbool()])
    .optional()
    .describe('Of the offers in stock, only the cheapest for each release, medium and condition'),
  compute: oneOrMore(100, 20_000).describe('NAME=EXPRESSION: a field that is computed for each row'),
  timezone: shortText.refine((zone) => IANAZone.isValidZone(zone), 'is no time zone').optional(),
};
export const SEARCH = { in: shortText.optional(), ...QUERY };

type Asked = z.infer<z.ZodObject<typeof SEARCH>>;

export async function searchFor(store: Store, asked: Asked): Promise<Search> {
  const { text, filter: filters, sort, timezone, currency, best } = asked;
  const scope = await searchScope(store, asked.in, asked.source_id);
  const dates = { ...scope.dates, ...(timezone && { timezone }) };
  const patience = { deadline: Date.now() + INDEXING_TIME, maxTimeMS: QUERY_TIME };
  const selection = { text, filters, currency, best, compute: computeFrom(asked.compute) };
  const search = await prepareSearch({ ...scope, dates }, { ...selection, sort }, patience);
  await refuseUnknownFields(search);
  return search;
}

async function shapeOf({ store, searchable, types }: Scope): Promise<ListShape> {
  const { columns, links = [] } = searchable;
  const isOffered = (field: string): boolean =>
    columns.includes(field) || !(field in searchable.types || field === LISTED.price);
  const ranges = Object.keys(types).filter((field) => isOrdered(types[field]) && isOffered(field));
  const currencies = hasPrices(searchable) ? currenciesIn(await readRates(store)) : undefined;
  return { columns, ranges, types, links, currencies, has_best: searchable.grouping !== undefined };
}

/** Rows keep their ids, and their names come beside them, so that the page can link each. */
async function withNames(scope: Scope, selected: Selected[]): Promise<FoundRow[]> {
  const { links } = scope.searchable;
  const whole = selected.map((one) => ({ ...withOnly(one.row, besideFields(scope.searchable)), ...wholeRow(one) }));
  const names = await namesFor(scope, whole);
  return whole.map((row) => ({
    id: String(row._id),
    ...row,
    _id: String(row._id),
    ...(links && { names: withOnly(names, [...linkedIds([row], links).values()].flat()) as Names }),
  }));
}

function asListed(row: FoundRow, { scope: { searchable }, text }: Search): FoundRow {
  const long = searchable.fields.filter((field) => typeof row[field] === 'string');
  const excerpts = Object.fromEntries(long.map((field) => [field, String(row[field]).slice(0, EXCERPT)]));
  return { ...row, ...excerpts, _matches: text && matchesIn(row, text.lookup, searchable) };
}

async function list(store: Store, query: Asked & { limit: number; cursor: number }): Promise<Found> {
  const { limit, cursor } = query;
  const search = await searchFor(store, query);
  const { scope } = search;
  const [rows, total, facets, shape] = await Promise.all([
    findRows(search, cursor, limit + 1),
    countRows(search),
    countFacets(search, {
      valuesPerField: FACET_VALUES,
      fields: cursor > 0 ? [] : undefined,
      mostLookups: ROWS_LOOKED_UP_FOR_A_FACET,
    }),
    shapeOf(scope),
  ]);
  return {
    items: (await withNames(scope, await selectedRows(scope, rows.slice(0, limit)))).map((row) =>
      asListed(row, search),
    ),
    next: cursorAt(cursor + limit, cursor + rows.length),
    total,
    ...facets,
    indexing: !search.isComplete,
    completed_text: search.completedText,
    notices: await selectionNotices(search),
    shape,
  };
}

/** `/search` for one collection. Each of `fields` is a parameter that stands for the filter `field=value`. */
export function listRoute<Name extends string>(
  name: Name,
  fields: Record<string, z.ZodType<string | undefined>> = {},
): Route<`GET /${Name}`, z.ZodType, never, Found> {
  return route(`GET /${name}`, {
    summary: `Search ${name}, as /search?in=${name} does`,
    query: z.strictObject({ ...fields, ...QUERY, ...paging }),
    handle({ services: { store }, query }) {
      const given = Object.entries(withOnly(query, Object.keys(fields))).filter(([, value]) => value);
      return list(store, { ...query, in: name, filter: [...query.filter, ...given.map((pair) => pair.join('='))] });
    },
  });
}

export const searchRoutes = [
  route('GET /search', {
    summary: 'Search any collection, with a count and, on the first page, facets',
    query: z.strictObject({ ...SEARCH, ...paging }),
    handle: ({ services: { store }, query }) => list(store, query),
  }),
  route('GET /search/values', {
    summary: "Count one field's values among what a search finds",
    query: z.strictObject({ ...SEARCH, field: shortText.min(1), having: shortText.optional() }),
    async handle({ services: { store }, query }): Promise<FacetCounts> {
      const search = await searchFor(store, query);
      const fields = [fieldCalled(query.field, knownFields(search.scope))];
      return countFacets(search, { fields, having: query.having, valuesPerField: VALUES_OF_ONE_FACET });
    },
  }),
  route('GET /search/rows/:id', {
    summary: 'One whole row, by its _id',
    query: z.strictObject({ in: shortText, currency: QUERY.currency }),
    async handle({ services: { store }, query, id }): Promise<OneRow> {
      const scope = await searchScope(store, query.in);
      const within = { _id: { $in: idsSpelt(id) } };
      const search = await prepareSearch({ ...scope, within }, { currency: query.currency });
      const [row] = await withNames(scope, await selectedRows(search.scope, await findRows(search)));
      if (row) return { row, shape: await shapeOf(scope) };
      throw failure('no_such_row');
    },
  }),
];
