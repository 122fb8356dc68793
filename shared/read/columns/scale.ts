import type { Question } from '../../base/errors.ts';
import { asList } from '../../base/lists.ts';
import type { Choice, TableColumn } from '../../model/format.ts';
import type { Settings } from '../../model/source.ts';
import { wordsOf } from '../../values/phrases.ts';
import { amountOf, ask } from './evidence.ts';
import { has } from './headers.ts';

const parentOf = (path: string): string => path.slice(0, path.lastIndexOf('.') + 1);

/** Whether the price's own header says that it counts parts of its currency. "Цена, руб. коп." does not. */
function namesMinorUnit(price: string): boolean {
  // Wildberries marks its prices in kopecks with a U.
  return (has(wordsOf(price), 'minorUnit') && !/руб/i.test(price)) || /[pP]riceU$/.test(price);
}

/** Whether another column says so, as `price.divisor` does of `price.amount`. */
function givesScaleOf(price: string, { name, values }: TableColumn): boolean {
  // MoySklad counts every price in kopecks, and only the address in each record tells that it is MoySklad.
  if (name === 'meta.href' && /^https:\/\/\w+\.moysklad\.ru\/api\//.test(values[0] ?? '')) return true;
  return parentOf(name) === parentOf(price) && has(wordsOf(name), 'scale') && values.some((value) => Number(value) > 1);
}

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
    (namesMinorUnit(name) || columns.some((column) => givesScaleOf(name, column))) &&
    values.every((value) => Number.isInteger(amountOf(value)));
  return prices.some(isScaled) ? { ...ask('priceField', [prices]), isOfScale: true } : undefined;
}
