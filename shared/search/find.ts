import type { Document } from 'mongodb';
import { batches, idsOf, present } from '../base/lists.ts';
import type { AnyRow } from '../model/change.ts';
import type { Grouping } from '../model/store.ts';
import { IN_ONE_TRIP } from '../store/rows.ts';
import { aggregateFound, type FindOptions, isNarrowedByIndex } from './aggregate.ts';
import { type AnyId, keyOf, onlyFields, rowsOf } from './any-rows.ts';
import { cheapestBy, groupFields, groupOf } from './cheapest.ts';
import { isKeptBeside } from './declared.ts';
import { LISTED, type Money, WORTH } from './money.ts';
import { type Order, parseOrder, sortRows, sortStages, totalOrder } from './order.ts';
import { type InCollection, shownRows } from './related.ts';
import { groupingOf, type Search } from './search.ts';

/** So few rows are always sorted here. */
const FEW = 2000;
/** The keys of so many rows fit well within the 32 MB in which a free or Flex cluster sorts. */
const MOST_SORTED_BY_SERVER = 10_000;
const ROWS_AT_A_TIME = 500;
/** To fill a page of the best offers, so many times more are listed. If they are too few, so many times more again. */
const OFFERS_IN_A_GROUP = 8;

/** Prices are ordered by what they are worth. Those that cannot be converted come last, one currency after another. */
function byWorth(order: Order, money: Money | undefined): Order {
  if (!money) return order;
  const { price, currency } = money.converts ? LISTED : { price: 'price', currency: 'currency' };
  const keysFor = (direction: 1 | -1): Order =>
    new Map([
      [WORTH, direction],
      [currency, order.get(currency) ?? 1],
      [price, direction],
    ]);
  return new Map(
    [...order].flatMap(([field, direction]) => (field === 'price' ? [...keysFor(direction)] : [[field, direction]])),
  );
}

/** The order asked for, else the best match first, and then the collection's own order. */
function orderOf({ scope: { searchable, money }, text, sort }: Search): Order {
  const { order, foundOrder = ['_length'] } = searchable;
  const first = sort ? byWorth(sort, money) : text ? parseOrder(['-_score', ...foundOrder].join()) : new Map();
  return new Map([...first, ...[...totalOrder(order)].filter(([field]) => !first.has(field))]);
}

/** Whether what the field shows is stored in other rows. */
function isElsewhere({ searchable }: InCollection, field: string): boolean {
  return isKeptBeside(searchable, field) || (searchable.links ?? []).some(({ as }) => as === field);
}

/** Downloads only what the rows are ordered by. Undefined if there are more than `most`. */
async function sortHere(search: Search, most?: number): Promise<unknown[] | undefined> {
  const { scope } = search;
  const order = orderOf(search);
  const needsOthers = [...order.keys()].some((field) => isElsewhere(scope, field));
  const links = needsOthers ? (scope.searchable.links ?? []).map(({ field }) => field) : [];
  const stages = most ? [{ $limit: most + 1 }] : [];
  const keys = await aggregateFound(search, stages, { only: [...order.keys(), ...links] }).toArray();
  if (keys.length > (most ?? Infinity)) return undefined;
  const rows = needsOthers ? await shownRows(scope, keys) : keys;
  // A release's price is that of an offer, which MongoDB has not seen.
  if (scope.searchable.keptBeside?.isStock)
    for (const row of rows) row[WORTH] = scope.money?.amountOf(row.price, row.currency);
  return sortRows(rows, order).map(({ _id }) => _id);
}

/** Keeps no row but for its id, since a feed may ask for hundreds of thousands. */
function foundIds(search: Search, stages: Document[], options: FindOptions): Promise<unknown[]> {
  return aggregateFound(search, stages, options)
    .map(({ _id }) => _id)
    .toArray();
}

/** The ids in order, if there are few. */
async function sortFew(search: Search): Promise<unknown[] | undefined> {
  if (!search.scope.money || search.text) return sortHere(search, FEW);
  // A filter on a converted price sees every row. An index can answer it, but not while names to sort by are read too.
  const found = await foundIds(search, [{ $limit: FEW + 1 }], { only: ['_id'] });
  if (found.length > FEW) return undefined;
  return sortHere({ ...search, always: [...search.always, { _id: { $in: found } }] });
}

/**
 * The ids of the rows that have the text and pass the filters, in order. A long list in its usual order comes from an index, and the first
 * pages of one in the order of numbers or dates from MongoDB's sort. All else is sorted here: MongoDB could not order
 * text alphabetically and still use its indexes, and a free cluster has no room to sort many rows.
 */
async function orderedIds(search: Search, skip: number, limit: number): Promise<unknown[]> {
  const { scope, text, sort, indexes } = search;
  const { order, orderedBy = order } = scope.searchable;
  const page = [{ $skip: skip }, ...(limit < Infinity ? [{ $limit: limit }] : []), { $project: { _id: 1 } }];
  const isUsualOrder = !text && !sort;
  const isIndexEnough =
    isUsualOrder && !isNarrowedByIndex(search) && !orderedBy.some((field) => isElsewhere(scope, field));
  const few = isIndexEnough ? undefined : await sortFew(search);
  if (few) return few.slice(skip, skip + limit);

  if (isUsualOrder) {
    const { name: hint, collation } = indexes.ordering;
    return foundIds(search, page, { hint, collation, indexOrder: totalOrder(orderedBy) });
  }
  const isBeyondServer = (field: string): boolean =>
    (scope.types[field] ?? 'string') === 'string' || isElsewhere(scope, field);
  if ([...(sort?.keys() ?? [])].some(isBeyondServer) || skip + limit > MOST_SORTED_BY_SERVER)
    return (await sortHere(search))?.slice(skip, skip + limit) ?? [];
  const keys = orderOf(search);
  return foundIds(search, [...sortStages(keys), ...page], { only: [...keys.keys()] });
}

/** They are picked here, since a free cluster has no room to group many rows with their prices. */
async function bestIds(search: Search, grouping: Grouping): Promise<Set<unknown>> {
  const { money } = search.scope;
  const only = [...groupFields(grouping), 'price', 'currency'];
  const asListed = { $project: { ...onlyFields(only), price: `$${LISTED.price}`, currency: `$${LISTED.currency}` } };
  const rows = aggregateFound(search, money?.converts ? [asListed] : [], { only });
  return new Set(idsOf([...(await cheapestBy(rows, (row) => groupOf(grouping, row), money)).values()]));
}

/** The ids of the rows that a search finds, in order. */
export async function findIds(search: Search, skip = 0, limit = Infinity): Promise<unknown[]> {
  const grouping = groupingOf(search.scope);
  if (!grouping) return orderedIds(search, skip, limit);
  const best = await bestIds(search, grouping);
  for (let most = (skip + limit) * OFFERS_IN_A_GROUP; ; most *= OFFERS_IN_A_GROUP) {
    const ids = await orderedIds(search, 0, most);
    const kept = ids.filter((id) => best.has(id));
    if (kept.length >= skip + limit || ids.length < most) return kept.slice(skip, skip + limit);
  }
}

/** The rows with these ids, in their order, a batch at a time. One that has been deleted meanwhile is passed over. */
export async function* batchesOfRows({ store, collection }: InCollection, ids: unknown[]): AsyncGenerator<AnyRow[]> {
  const { internal = [] } = store.collections[collection] ?? {};
  const options = { projection: Object.fromEntries(internal.map((field) => [field, 0])), batchSize: IN_ONE_TRIP };
  for (const batch of batches(ids as AnyId[], ROWS_AT_A_TIME)) {
    const rows = await rowsOf(store, collection)
      .find({ _id: { $in: batch } }, options)
      .toArray();
    const byKey = new Map(rows.map((row) => [keyOf(row._id), row]));
    yield batch.map((id) => byKey.get(keyOf(id))).filter(present);
  }
}

/** The rows that a search finds, as they are stored. */
export async function findRows(search: Search, skip = 0, limit = Infinity): Promise<AnyRow[]> {
  const rows: AnyRow[] = [];
  for await (const batch of batchesOfRows(search.scope, await findIds(search, skip, limit))) rows.push(...batch);
  return rows;
}
