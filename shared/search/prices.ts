import { failure } from '../base/errors.ts';
import { present } from '../base/lists.ts';
import { type Notice, notice, someOf } from '../base/notices.ts';
import type { Selection } from '../model/selection.ts';
import type { KeptBeside } from '../model/store.ts';
import { aggregateFound, needsConversion } from './aggregate.ts';
import { IN_STOCK } from './cheapest.ts';
import { hasPrices, searchableOf } from './declared.ts';
import { ensureIndexesFor } from './indexes.ts';
import { type CurrencyCounts, LISTED, Money } from './money.ts';
import { readRates } from './rates.ts';
import type { Scope, Search } from './search.ts';

/** The search for the offers in stock, whose prices releases show. */
async function stockSearch(search: Search, { collection }: KeptBeside): Promise<Search> {
  const scope = { ...search.scope, collection, searchable: searchableOf(search.scope.store, collection), within: {} };
  const indexes = await ensureIndexesFor(scope, []);
  return { ...search, scope, indexes, text: undefined, always: [IN_STOCK], filters: [] };
}

/** The sellers' currencies among the rows that a search finds. A filter on a converted price is left out, since it hides some. */
async function countCurrencies(search: Search): Promise<CurrencyCounts> {
  const { scope } = search;
  const { keptBeside } = scope.searchable;
  if (keptBeside?.isStock) return countCurrencies(await stockSearch(search, keptBeside));
  const filters = search.filters.filter((own) => !needsConversion(scope, own));
  const counted = await aggregateFound<{ _id: unknown; count: number }>(
    { ...search, scope: { ...scope, money: undefined }, filters },
    [{ $match: { price: { $gte: 0 } } }, { $group: { _id: '$currency', count: { $sum: 1 } } }],
  ).toArray();
  const counts: CurrencyCounts = new Map();
  for (const { _id, count } of counted) {
    const currency = typeof _id === 'string' ? _id : null;
    counts.set(currency, count + (counts.get(currency) ?? 0));
  }
  return counts;
}

/** For rows that are compared by price although nobody has named a currency. Undefined if they all have the same one. */
export async function moneyToCompare(search: Search): Promise<Money | undefined> {
  const counts = await countCurrencies(search);
  return counts.size > 1 ? Money.toCompare(counts, await readRates(search.scope.store)) : undefined;
}

/** The scope as a selection sees it: with its currency, and with its expressions ready. Throws if they cannot be used. */
export async function scopeUnder(scope: Scope, { currency, best, compute = {} }: Selection): Promise<Scope> {
  const { store, collection, searchable } = scope;
  if (best && !searchable.grouping) throw failure('best_needs_offers', { collection });
  if (currency && !hasPrices(searchable)) throw failure('no_prices_to_convert', { collection });
  const money = currency ? await Money.convertingTo(store, currency) : undefined;
  const types = money ? { ...scope.types, [LISTED.price]: 'float' as const } : scope.types;
  const facets = scope.facets.map((field) => (money && field === 'currency' ? LISTED.currency : field));
  // A selection without expressions never loads JSONata.
  const computed =
    Object.keys(compute).length > 0
      ? new (await import('./compute.ts')).ComputedFields(compute, searchable.prices ?? ['price'])
      : undefined;
  return { ...scope, types, facets, money, best, computed };
}

/** How many of the found prices could not be converted or compared, and whether the rates in use are over a week old. */
export async function moneyNotices(search: Search): Promise<Notice[]> {
  const { money, searchable } = search.scope;
  const isFilteredAsListed =
    hasPrices(searchable) && !money?.converts && search.filters.some(({ field }) => field === 'price');
  if (!money && !isFilteredAsListed) return [];
  const counts = await countCurrencies(search);
  const currencies = someOf([...counts.keys()].filter(present).sort());
  return [
    ...(isFilteredAsListed && counts.size > 1 ? [notice('filter_on_listed_prices', { currencies })] : []),
    ...(money?.noticesFor(counts) ?? []),
  ];
}
