import { utils, write } from '@e965/xlsx';
import { DateTime } from 'luxon';
import { failure } from '../../base/errors.ts';
import { DAY } from '../../base/limits.ts';
import { findIds } from '../../search/find.ts';
import type { Search } from '../../search/search.ts';
import { selectedBatches } from '../../search/selected.ts';
import { flatCell, plainText } from '../../values/csv.ts';
import { cellsOf } from './found.ts';

const LONGEST_CELL = 32_767;
const ROWS_IN_A_SHEET = 1_048_575;
const DAYS_BEFORE_1970 = 25_569;
const WIDEST_COLUMN = 50;

/** Text is always a text cell, so nothing in it can run as a formula. A date cell has no zone, and shows `zone`'s clock. */
function cellOf(value: unknown, column: string, zone: string): unknown {
  if (value instanceof Date) {
    const clock = value.getTime() + DateTime.fromJSDate(value, { zone }).offset * 60_000;
    return { t: 'n', v: clock / DAY + DAYS_BEFORE_1970, z: 'yyyy-mm-dd hh:mm' };
  }
  if (value === null || typeof value === 'number' || typeof value === 'boolean') return value;
  const text = plainText(value);
  if (text.length <= LONGEST_CELL) return text;
  throw failure('cell_too_long', { field: column, most: LONGEST_CELL });
}

function widthOf(rows: unknown[][], index: number): number {
  const lengths = rows.slice(0, 200).map((row) => String(row[index] ?? '').length);
  return Math.min(Math.max(...lengths) + 2, WIDEST_COLUMN);
}

/** Unlike the other formats, a workbook is made whole in memory. */
export async function workbookOf(
  search: Search,
  columns: string[],
  { headers = columns, mostRows = ROWS_IN_A_SHEET } = {},
): Promise<Buffer> {
  const zone = search.scope.dates.timezone ?? 'UTC';
  const ids = await findIds(search, 0, mostRows + 1);
  if (ids.length > mostRows) throw failure('export_too_large');
  const rows: unknown[][] = [headers];
  for await (const batch of selectedBatches(search, ids))
    for (const selected of batch)
      rows.push(cellsOf(selected, columns).map((value, index) => cellOf(flatCell(value), columns[index] ?? '', zone)));
  const sheet = utils.aoa_to_sheet(rows, { dense: true });
  sheet['!cols'] = columns.map((_column, index) => ({ wch: widthOf(rows, index) }));
  const book = utils.book_new(sheet, search.scope.collection);
  return write(book, { type: 'buffer', bookType: 'xlsx', bookSST: true, compression: true });
}
