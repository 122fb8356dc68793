import { type CellObject, type Range, SSF, type WorkSheet } from '@e965/xlsx';
import { failure } from '../../../base/errors.ts';
import { at, notice } from '../../../base/notices.ts';
import type { Warn } from '../../../base/warnings.ts';
import type { Feed, File, ReadOptions } from '../../../model/format.ts';
import { findCurrency } from '../../../values/currency.ts';
import { decodeEntities } from '../../../values/text.ts';
import { isZip } from '../archives.ts';
import { whichEncoding } from '../decode.ts';
import { openWorkbook } from './open-workbook.ts';
import { MAX_COLUMNS, type Row, type TableCell, warnOfDroppedCells } from './sheet.ts';
import { readSheets } from './tables.ts';

function localTime(serial: number, date1904: boolean): string {
  const day = date1904 ? serial + 1462 : serial;
  const stamp = new Date(Math.round((day - 25569) * 86_400) * 1000).toISOString();
  return stamp.slice(0, 19).replace('T00:00:00', '');
}

function cellValue(cell: CellObject | undefined, date1904: boolean): TableCell {
  if (cell?.v === undefined || cell.t === 'z') return '';
  if (cell.t === 'e') return '#ERROR';
  if (typeof cell.v !== 'number') return String(cell.v).trim();
  const format = String(cell.z ?? '');
  if (/^0{2,}$/.test(format)) return SSF.format(format, cell.v);
  if (cell.v >= 1 && cell.v < 3e6 && SSF.is_date(format)) return localTime(cell.v, date1904);
  // Excel shows 15 digits; the rest is noise from arithmetic.
  return Number(cell.v.toPrecision(15));
}

/** The currency in a number format such as `[$€-407] 0.00` or `0.00 "руб."`. */
function formatCurrency(format: string): string | undefined {
  const literals = format.replace(/\[\$([^\]-]*)[^\]]*\]/g, '"$1"').replaceAll('\\', '');
  return /["\p{Sc}р]/u.test(literals) ? findCurrency(`0 in ${literals}`) : undefined;
}

/** A value merged down holds for each of its rows; merged across, it stays in its first column. */
function applyMerges(rows: Row[], merges: Range[]): void {
  const positions = new Map(rows.map(({ number }, position) => [number - 1, position]));
  const mergedDownTo = new Map<number, number>();
  for (const { s: start, e: end } of merges.toSorted((a, b) => a.s.r - b.s.r)) {
    const position = positions.get(start.r) ?? -1;
    const top = rows[position];
    const value = top?.cells[start.c] ?? '';
    // Merges that overlap are a fault of the file, and would fill the same cells over and over.
    if (!top || value === '' || start.r <= (mergedDownTo.get(start.c) ?? -1)) continue;
    mergedDownTo.set(start.c, end.r);
    if (end.c > start.c) top.spans = (top.spans ?? new Map()).set(start.c, end.c);
    for (let below = position + 1; below < rows.length; below++) {
      const row = rows[below] as Row;
      const { number, cells } = row;
      if (number - 1 > end.r) break;
      while (cells.length <= start.c) cells.push('');
      cells[start.c] = value;
      row.mergedFromAbove = (row.mergedFromAbove ?? new Set()).add(start.c);
    }
  }
}

function linkOf({ l: link, f: formula = '' }: CellObject): string | undefined {
  const address = link ? decodeEntities(link.Target ?? '') : /^HYPERLINK\(\s*"([^"]+)"\s*[,;)]/i.exec(formula)?.[1];
  return address && !address.startsWith('#') ? address : undefined;
}

function toRow(number: number, line: CellObject[], date1904: boolean, warn: Warn): Row {
  const row: Row = { number, cells: [] };
  line.slice(0, MAX_COLUMNS).forEach((cell, column) => {
    const value = cellValue(cell, date1904);
    if (cell?.f && value === '' && cell.t !== 's')
      warn(at(`row ${number}`, notice('formula_without_result', { formula: cell.f })));
    if (value === '') return;
    while (row.cells.length < column) row.cells.push('');
    row.cells.push(value);
    const currency = cell.t === 'n' && cell.z && cell.z !== 'General' && formatCurrency(String(cell.z));
    if (currency) row.currencies = (row.currencies ?? new Map()).set(column, currency);
    const link = linkOf(cell);
    if (link) row.links = (row.links ?? new Map()).set(column, link);
  });
  return row;
}

function toRows(sheet: WorkSheet, date1904: boolean, warn: Warn): Row[] {
  const rows: Row[] = [];
  const tooWide: number[] = [];
  // The grid is sparse, and one cell may lie a million rows down: only what exists is visited.
  for (const [index, line] of Object.entries<CellObject[]>(sheet['!data'] ?? [])) {
    const row = toRow(Number(index) + 1, line, date1904, warn);
    if (sheet['!rows']?.[Number(index)]?.hidden) row.hidden = true;
    if (row.cells.length > 0) rows.push(row);
    const isDropped = ([column, cell]: [string, CellObject]): boolean =>
      Number(column) >= MAX_COLUMNS && cellValue(cell, date1904) !== '';
    if (line.length > MAX_COLUMNS && Object.entries(line).some(isDropped)) tooWide.push(row.number);
  }
  warnOfDroppedCells(tooWide, warn);
  applyMerges(rows, sheet['!merges'] ?? []);
  return rows;
}

/** Excel 95 files often name no code page. Cyrillic read as Western then comes out as words of accented letters alone. */
function refuseGarbled(rows: Row[], mayHaveCodePage: boolean): void {
  const holding = (pattern: RegExp): Row[] =>
    rows.filter(({ cells }) => cells.some((cell) => pattern.test(String(cell))));
  const garbled = holding(/[À-ÖØ-öø-ÿ]{4}/);
  // Rows of ASCII alone read the same in every code page, and so say nothing of it.
  if (garbled.length * 5 <= (mayHaveCodePage ? holding(/[^\P{L}a-zA-Z]/u) : rows).length) return;
  const sample = garbled.slice(0, 10).flatMap(({ cells }) => cells);
  throw failure('no_code_page').asking(whichEncoding(Buffer.from(sample.join('\n'), 'latin1')));
}

export function read(file: File, options: ReadOptions): Promise<Feed> {
  const { encoding } = options.settings;
  const workbook = openWorkbook(file, encoding);
  const date1904 = Boolean(workbook.Workbook?.WBProps?.date1904);
  const sheets = workbook.SheetNames.map((name, index) => {
    const sheet = workbook.Sheets[name];
    // The library leaves out a sheet that it cannot parse, and its stock would look sold.
    if (!sheet) throw failure('broken_sheet', { sheet: name });
    const rows = toRows(sheet, date1904, (what) => options.warn(notice('in_sheet', { sheet: name, what })));
    return { name, rows, hidden: Boolean(workbook.Workbook?.Sheets?.[index]?.Hidden) };
  });
  const sample = sheets.flatMap(({ rows }) => rows.slice(0, 2000));
  if (!encoding) refuseGarbled(sample, !isZip(file.body.head(4)));
  return readSheets(file.redactor?.deep(sheets) ?? sheets, file.url, options);
}
