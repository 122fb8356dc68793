import type { Question } from '../../base/errors.ts';
import { asList } from '../../base/lists.ts';
import type { Choice, TableColumn } from '../../model/format.ts';
import type { Settings } from '../../model/source.ts';
import { wordsOf } from '../../values/phrases.ts';
import { amountOf, ask } from './evidence.ts';
import { has } from './headers.ts';

const parentOf = (path: string): string => path.slice(0, path.lastIndexOf('.') + 1);

/** Each says that the price counts parts of its currency. It is shown the price's header and any column of the record. */
const SIGNS: ((price: string, column: TableColumn) => boolean)[] = [
  // "Цена, руб. коп." counts roubles.
  (price) => has(wordsOf(price), 'minorUnit') && !/руб/i.test(price),
  // `price.divisor` says how many parts `price.amount` counts.
  (price, { name, values }) =>
    parentOf(name) === parentOf(price) && has(wordsOf(name), 'scale') && values.some((value) => Number(value) > 1),
  // Wildberries marks its prices in kopecks with a U.
  (price) => /[pP]riceU$/.test(price),
  // MoySklad counts every price in kopecks, and only the address in each record tells that it is MoySklad.
  (_price, { name, values }) => name === 'meta.href' && /^https:\/\/\w+\.moysklad\.ru\/api\//.test(values[0] ?? ''),
];

/**
 * Asks about a price that seems to count cents or kopecks. Sluice does not divide it itself, since an expression that
 * does so too would make it a hundred times too low.
 */
export function doubtAboutScale(
  { chosen, question }: Choice,
  columns: TableColumn[],
  { priceField, compute }: Settings,
): Question | undefined {
  if (priceField !== undefined || compute?.price || question?.setting === 'priceField') return undefined;
  const prices = asList(chosen.priceField).flatMap((price) => columns.filter(({ name }) => name === price));
  const isScaled = ({ name, values }: TableColumn): boolean =>
    values.length > 0 &&
    values.every((value) => Number.isInteger(amountOf(value))) &&
    columns.some((column) => SIGNS.some((sign) => sign(name, column)));
  return prices.some(isScaled) ? { ...ask('priceField', [prices]), isOfScale: true } : undefined;
}
