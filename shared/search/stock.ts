import type { Document, FindCursor } from 'mongodb';
import type { AnyRow } from '../model/change.ts';
import type { KeptBeside, Store } from '../model/store.ts';
import { findInBatches, IN_ONE_TRIP } from '../store/rows.ts';
import { rowsOf } from './any-rows.ts';
import { cheapestBy, IN_STOCK, type Priced } from './cheapest.ts';
import { type FieldFilters, passesField } from './filters.ts';
import type { Money } from './money.ts';

/** What a release shows of its cheapest offer in stock, if it has one. */
function shownOf(cheapest: Priced | undefined, money: Money | undefined): AnyRow {
  const { price = null, currency = null } = cheapest ?? {};
  return { available: Boolean(cheapest), price, currency, ...money?.convert({ price, currency }, ['price']) };
}

/** The cheapest offer in stock of each of these releases or, without `ids`, of every release. */
async function cheapestOf(
  store: Store,
  { collection, by }: KeptBeside,
  money: Money | undefined,
  ids?: unknown[],
): Promise<Map<string, Priced>> {
  const options = { projection: { [by]: 1, price: 1, currency: 1 }, batchSize: IN_ONE_TRIP, hint: { [by]: 1 } };
  const linkedTo = (release: Document): FindCursor<AnyRow> =>
    rowsOf(store, collection).find({ ...IN_STOCK, [by]: release }, options);
  const offers = ids ? await findInBatches(ids, ($in) => linkedTo({ $in })) : linkedTo({ $type: 'string' });
  return cheapestBy(offers, (offer) => String(offer[by]), money);
}

/** Releases with their stock and lowest price. These are never stored, since a new rate may change them. */
export async function withStock(
  store: Store,
  beside: KeptBeside,
  money: Money | undefined,
  rows: AnyRow[],
): Promise<AnyRow[]> {
  const ids = rows.map(({ _id }) => _id);
  const cheapest = await cheapestOf(store, beside, money, ids);
  return rows.map((row) => ({ ...row, ...shownOf(cheapest.get(String(row._id)), money) }));
}

/** The releases whose stock or lowest price passes a filter, as a condition on their ids. */
export async function stockCondition(
  store: Store,
  beside: KeptBeside,
  money: Money | undefined,
  filters: FieldFilters,
): Promise<Document> {
  const passes = (cheapest?: Priced): boolean => passesField(shownOf(cheapest, money), filters);
  const doSoldOutPass = passes();
  const inStock = [...(await cheapestOf(store, beside, money))];
  const ids = inStock.flatMap(([id, cheapest]) => (passes(cheapest) === doSoldOutPass ? [] : [id]));
  return { _id: doSoldOutPass ? { $nin: ids } : { $in: ids } };
}
