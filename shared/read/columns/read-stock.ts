import { asList, present } from '../../base/lists.ts';
import type { Fields } from '../../model/records/fields.ts';
import { partnerAt } from '../../model/records/joined.ts';
import { type Cell, cleanTextOf } from '../../model/records/pick.ts';
import { textOf } from '../../model/records/raw.ts';
import { parseAvailability } from '../../values/availability.ts';
import { PhraseSet, wordsOf } from '../../values/phrases.ts';
import { quantityOf } from '../../values/quantity.ts';
import { meaningOf } from './headers.ts';

/** A "Status" column also holds badges and grades, which say nothing of stock. */
const BADGES = new PhraseSet({
  en: 'new, new arrival, new release, used, sealed, sale, hit, bestseller, featured, restock, reissue',
  ru: 'новинка, новый, новая, новое, б у, хит, хит продаж, акция, скидка, распродажа',
  kk: 'жаңа',
});

/** Whether a cell under a header such as "Sold" is ticked, with a yes, a cross, a date or the buyer's name. */
function isTicked(text: string, counted: number | null): boolean {
  // One sold, of a stock of five, is a count of sales.
  if (/^\d+$/.test(text)) return text === '1' && (counted ?? 0) <= 1;
  return meaningOf(text).status?.kind === 'goneFlag' || parseAvailability(text) !== false;
}

/** The least quantity that a status implies. Undefined if it says nothing of stock, and null if it is not understood. */
function quantityByStatus(cell: Cell, header: string, counted: number | null): number | null | undefined {
  const text = cleanTextOf(cell);
  const { status, stock } = meaningOf(header);
  if (!text || (!stock && /^[-–—]$/.test(text))) return undefined;
  if (status?.kind === 'goneFlag') return isTicked(text, counted) ? 0 : undefined;
  const quantity = quantityOf(text);
  if (status?.kind === 'listedFlag') return quantity === 0 ? 0 : undefined;
  return quantity === null && BADGES.isAllOf(wordsOf(text)) ? undefined : quantity;
}

/** A shop that does not count a product's stock sells it all the same, and exports a count of 0 for it. */
function isUncounted(fields: Fields): boolean {
  const isOff = (column: string): boolean => /^(?:|none|false|no|0|нет)$/i.test(cleanTextOf(fields.cell(column)));
  return !fields.computedCell('quantity') && asList(fields.found.tracking).some(isOff);
}

/** Reads counts and statuses together. In a list that counts nothing, each row is one copy. In one that does, a blank is unknown. */
export function readStock(
  fields: Fields,
  counts: Cell[],
  statuses: Cell[],
): { quantity: number | null; available: boolean } {
  // What a file of stock does not list is not known to be there.
  const isUnlisted = ({ name }: Cell): boolean => partnerAt(fields.record, name)?.isFound === false;
  const stockCells = counts.length > 0 ? counts : statuses;
  if (stockCells.length > 0 && stockCells.every(isUnlisted)) return { quantity: null, available: false };

  const readCount = (cell: Cell): number | null =>
    quantityOf(cleanTextOf(cell)) ?? fields.unreadable(cell, 'not_a_quantity');
  const written = counts
    .filter(({ value }) => textOf(value))
    .map(readCount)
    .filter((count) => count !== 0 || !isUncounted(fields));
  const numbers = written.filter(present);
  const counted = numbers.length > 0 ? numbers.reduce((sum, number) => sum + number) : null;

  const byStatus = statuses.map((cell) => {
    const quantity = quantityByStatus(cell, partnerAt(fields.record, cell.name)?.field ?? cell.name, counted);
    return quantity === null ? fields.unreadable(cell, 'unknown_status') : quantity;
  });
  if (byStatus.includes(0)) return { quantity: 0, available: false };
  if (counted !== null) return { quantity: counted, available: counted > 0 };

  const stated = byStatus.find(present);
  if (stated === undefined && byStatus.includes(null)) return { quantity: 0, available: false };
  if (counts.length === 0) return { quantity: stated ?? 1, available: true };
  return { quantity: null, available: stated !== undefined || written.length === 0 };
}
