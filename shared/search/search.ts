import type { Document } from 'mongodb';
import { asList } from '../base/lists.ts';
import type { Selection } from '../model/selection.ts';
import type { Grouping } from '../model/store.ts';
import { aggregateFound, needsConversion } from './aggregate.ts';
import { idsWhere, rowsOf } from './any-rows.ts';
import { groupExpression, IN_STOCK } from './cheapest.ts';
import type { ComputedFields } from './compute.ts';
import { conditionFor } from './conditions.ts';
import { isKeptBeside, nameFieldOf, namingLink, withLinked } from './declared.ts';
import type { FieldFilters } from './filters.ts';
import { ensureIndexesFor, type Indexes } from './indexes.ts';
import { type Order, parseOrder } from './order.ts';
import { moneyToCompare, scopeUnder } from './prices.ts';
import { parseQuery } from './query.ts';
import type { InCollection } from './related.ts';
import { parseSelection, type Vocabulary } from './selection.ts';
import { stockCondition } from './stock.ts';
import { completeText, matchText, type TextMatch } from './text.ts';
import { updateTerms } from './update-terms.ts';

/** The rows to search, and what their sources' settings add to the collection's declarations. */
export interface Scope extends InCollection, Vocabulary {
  /** Those of one source, or `{}`. */
  within: Document;
  facets: string[];
  /** These two are set, as `money` is, by the selection that the rows are seen under. */
  best?: boolean | undefined;
  computed?: ComputedFields | undefined;
}

export interface SearchRequest extends Selection {
  sort?: string | undefined;
  /** No word is taken as the start of one, unless it has a `*`. */
  isExact?: boolean;
}

export interface ReadyFilters extends FieldFilters {
  condition: Document;
}

/** A selection that is ready to be listed and counted. */
export interface Search {
  scope: Scope;
  text: TextMatch | undefined;
  /** What was searched for, if some word was taken as the start of one. */
  completedText: string | undefined;
  /** What every row must meet, beside the filters. */
  always: Document[];
  filters: ReadyFilters[];
  sort: Order | undefined;
  indexes: Indexes;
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
export async function withCondition({ store, searchable, money }: Scope, own: FieldFilters): Promise<ReadyFilters> {
  const [link, { keptBeside }] = [namingLink(searchable, own.field), searchable];
  if (keptBeside && isKeptBeside(searchable, own.field)) {
    if (keptBeside.isStock) return { ...own, condition: await stockCondition(store, keptBeside, money, own) };
    const ids = await idsWhere(rowsOf(store, keptBeside.collection), conditionFor(own), keptBeside.by);
    return { ...own, condition: { _id: { $in: ids } } };
  }
  if (!link) return { ...own, condition: conditionFor(own) };
  const named = { ...link.among, ...conditionFor({ ...own, field: nameFieldOf(store, link.to) }) };
  const ids = await idsWhere(rowsOf(store, link.to), named);
  return { ...own, condition: { $or: [conditionFor(own), { [link.field]: { $in: ids } }] } };
}

/** The fields that a dotted name may be short for, as `maker.name` is for `maker_name`. */
export function knownFields({ types, facets }: Scope): string[] {
  return [...Object.keys(types), ...facets];
}

export async function prepareSearch(
  given: Scope,
  request: SearchRequest,
  { deadline = Infinity, maxTimeMS }: Patience = {},
): Promise<Search> {
  const scope = await scopeUnder(given, request);
  const { store, collection, searchable, within } = scope;
  const { text: typed = '', isExact = !searchable.ofNames } = request;
  const { query, filters: parsed } = parseSelection(scope, request);
  const sort = request.sort ? parseOrder(request.sort, knownFields(scope)) : undefined;

  const indexed = query ? [] : parsed.filter((own) => !needsConversion(scope, own));
  const indexes = await ensureIndexesFor(
    scope,
    indexed.flatMap(({ field, alsoIn }) => [field, ...asList(alsoIn)]),
  );
  const isComplete = await updateTerms(store, query ? withLinked(store, collection) : [], deadline);
  const completed = query && !isExact ? await completeText(store, collection, typed, query) : typed;
  const completedText = completed === typed ? undefined : completed;
  const text = query && (await matchText(store, collection, parseQuery(completedText ?? '') ?? query));
  const always = [
    within,
    ...(searchable.keepsRemoved ? [{ deleted_at: { $exists: false } }] : []),
    ...(scope.best ? [IN_STOCK] : []),
  ];
  const search: Search = { scope, text, completedText, always, filters: [], sort, indexes, isComplete, maxTimeMS };
  if (scope.best || searchable.keptBeside?.isStock) scope.money ??= await moneyToCompare(search);
  search.filters = await Promise.all(parsed.map((own) => withCondition(scope, own)));
  // After the filters, so that a narrow search does not read every row for its currency.
  if (searchable.prices && sort?.has('price') && !scope.best) scope.money ??= await moneyToCompare(search);
  return search;
}

/** Which rows compete, if only the `best` of them are wanted. */
export function groupingOf({ best, searchable }: Scope): Grouping | undefined {
  return best ? searchable.grouping : undefined;
}

/** Counting stops at `most`. */
export async function countRows(search: Search, most?: number): Promise<number> {
  const grouping = groupingOf(search.scope);
  const stages = [
    ...(grouping ? [{ $group: { _id: groupExpression(grouping) } }] : []),
    ...(most ? [{ $limit: most }] : []),
    { $count: 'total' },
  ];
  const [counted] = await aggregateFound<{ total: number }>(search, stages).toArray();
  return counted?.total ?? 0;
}
