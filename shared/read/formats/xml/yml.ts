import { asList } from '../../../base/lists.ts';
import { childOf, type RawObject, type RawValue, textOf } from '../../../model/records/raw.ts';
import { SALE_PERIOD, SALE_PRICE } from '../../../model/records/sale.ts';

/** By offer id: the sale that a `<promo>` gives it. Only a flash discount is a price for any buyer. */
export function salesIn(promo: RawValue): [offerId: string, sale: RawObject][] {
  if (textOf(childOf(promo, '@type'))?.toLowerCase() !== 'flash discount') return [];
  const period = ['start-date', 'end-date'].map((key) => textOf(childOf(promo, key)) ?? '').join('/');
  return asList(childOf(childOf(promo, 'purchase'), 'product')).flatMap((product) => {
    const [id, price] = [textOf(childOf(product, '@offer-id')), textOf(childOf(product, 'discount-price'))];
    return id && price ? [[id, { [SALE_PRICE]: price, [SALE_PERIOD]: period }]] : [];
  });
}

/** The stock of an offer that counts it for each outlet. */
export function outletStock(offer: RawObject): RawObject | undefined {
  const counts = asList(childOf(offer.outlets, 'outlet'))
    .map((outlet) => Number(textOf(childOf(outlet, '@instock'))))
    .filter(Number.isFinite);
  if (counts.length === 0) return undefined;
  return { count: String(counts.reduce((sum, count) => sum + Math.max(0, count), 0)) };
}
