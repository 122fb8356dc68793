import { firstOf } from '../../../base/lists.ts';
import { type Notice, notice, someOf } from '../../../base/notices.ts';
import { visitAll } from '../../../base/turns.ts';
import type { Warn } from '../../../base/warnings.ts';
import { cleanText } from '../../../values/text.ts';

/** Empty cells are the empty string. A number is one that the workbook itself stores as a number. */
export type TableCell = string | number;

export interface Row {
  /** From 1, as a spreadsheet shows it. */
  number: number;
  cells: TableCell[];
  /** By column: the currency in a cell's number format. */
  currencies?: Map<number, string>;
  /** By column: the address that a cell links to. */
  links?: Map<number, string>;
  /** By column: the last column of a cell that is merged across. */
  spans?: Map<number, number>;
  /** The columns whose value is that of a cell merged down from an earlier row. */
  mergedFromAbove?: Set<number>;
  /** A person who opens the workbook does not see it. */
  hidden?: boolean;
}

/** Rows that may be on disk, so each loop over them has its cost, and gives new objects. */
export interface Rows extends Iterable<Row> {
  readonly length: number;
}

/** A workbook's sheet, a page's table or a CSV, without its blank rows. */
export interface Sheet {
  name?: string;
  hidden?: boolean;
  rows: Rows;
  /** Set for a CSV, and only there. */
  delimiter?: string;
  /** CSV: no line break follows the last row. */
  endsAbruptly?: boolean;
}

/** Every record repeats its headers, so a huge one would cost its length for each row. */
const LONGEST_HEADER = 500;
export const MAX_COLUMNS = 500;

export async function counted<T>(rows: Iterable<T>): Promise<Iterable<T> & { length: number }> {
  let length = 0;
  await visitAll(rows, () => ++length);
  return { ...rows, length };
}

export function rowsNumbered(numbers: number[]): Notice {
  return notice(numbers.length === 1 ? 'one_row' : 'several_rows', { numbers: someOf(numbers) });
}

export function warnOfDroppedCells(rowNumbers: number[], warn: Warn): void {
  if (rowNumbers.length > 0) warn(notice('too_many_columns', { rows: rowsNumbered(rowNumbers), most: MAX_COLUMNS }));
}

export function filledCells({ cells }: Row): TableCell[] {
  return cells.filter((cell) => cell !== '');
}

/** Headers as keys: a blank one is named for its place, and a repeated one is numbered. */
export function columnNames(header: TableCell[], width: number): string[] {
  const taken = new Set<string>();
  const repeats = new Map<string, number>();
  return Array.from({ length: width }, (_, index) => {
    const written = cleanText(String(header[index] ?? '').slice(0, LONGEST_HEADER)) || `column_${index}`;
    let name = written;
    while (taken.has(name)) {
      const repeat = (repeats.get(written) ?? 1) + 1;
      repeats.set(written, repeat);
      name = `${written}_${repeat}`;
    }
    taken.add(name);
    return name;
  });
}

/** Up to `count` rows, starting `before` rows above the one with this number, or at the top if there is no such row. */
export function rowsAround(rows: Rows, number: number | undefined, before: number, count: number): Row[] {
  let around: Row[] = [];
  let isFound = false;
  for (const row of number ? rows : []) {
    isFound ||= row.number === number;
    if (!isFound && row.number > (number ?? 0)) break;
    around = isFound ? [...around, row] : [...around, row].slice(-before);
    if (isFound && around.length === count) break;
  }
  return isFound ? around : firstOf(rows, count);
}
