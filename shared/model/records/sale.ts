import { endOfSale, SaleClock, splitPeriod } from '../../values/sale.ts';
import { type Cell, pick } from './pick.ts';
import { textOf } from './raw.ts';
import type { Values } from './values.ts';

/** Google's names. Other shops' feeds and product pages are given the same when they are read. */
export const SALE_PRICE = 'sale_price';
export const SALE_PERIOD = 'sale_price_effective_date';

/**
 * Whether a record's sale price holds now: `isOnSale(fields, startCell, endCell)`. A blank date is an open end. With a date
 * that cannot be read, it does not hold. Asking is all that a target need do: the record is then written again when the
 * answer changes (`pipeline/timers.ts`). A record's identity must not depend on the answer.
 */
export function isOnSale(values: Values, starts: Cell, ends: Cell): boolean {
  const [start, end] = [starts, ends].map((cell) => (textOf(cell.value) ? values.date(cell) : undefined));
  if (start === null || end === null) return false;
  values.record.clock ??= new SaleClock();
  return values.record.clock.isWithin({
    start,
    end: end && endOfSale(end, textOf(ends.value) ?? '', values.settings.timezone),
  });
}

/** The same for a record that has both dates in one field, under Google's name. True if it has none. */
export function isInSalePeriod(values: Values): boolean {
  const cell = pick(values.record, SALE_PERIOD);
  const text = textOf(cell.value);
  if (!text) return true;
  const [start, end] = splitPeriod(text) ?? [];
  if (start === undefined) return values.unreadable(cell, 'not_a_period') ?? false;
  return isOnSale(values, { ...cell, value: start }, { ...cell, value: end });
}
