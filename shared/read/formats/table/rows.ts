import { asList, mapped, matching, replayable } from '../../../base/lists.ts';
import { at, type Notice, notice } from '../../../base/notices.ts';
import { visitAll } from '../../../base/turns.ts';
import type { Warn } from '../../../base/warnings.ts';
import type { Feed, ReadOptions } from '../../../model/format.ts';
import { findColumn, foldName } from '../../../model/records/pick.ts';
import { type Origin, type RawObject, type RawRecord, setKey } from '../../../model/records/raw.ts';
import { findCurrency } from '../../../values/currency.ts';
import { meaningOf } from '../../columns/headers.ts';
import { USUAL_KEYS } from '../../dialects/plain.ts';
import { GroupTotals } from './group-totals.ts';
import { counted, filledCells, type Row, type Rows, rowsNumbered, type TableCell } from './sheet.ts';
import { ColumnSpellings } from './spellings.ts';
import { repeatsHeader, type Table } from './table.ts';

const TOTAL = /^(?:(?:итого|всего)(?: по .*)?|барлығы|жиыны|total|subtotal|grand total)\s*:?$/i;

function priceColumn({ columns, chosen }: Table, { settings }: ReadOptions): number {
  // Of a sale price and the regular one, the last is the one that every row has.
  const named = findColumn(columns, asList(chosen?.priceField ?? settings.priceField).toReversed());
  return named ? columns.indexOf(named) : columns.findIndex((column) => /price|цен[аы]|стоимость/i.test(column));
}

function stockColumn({ columns, chosen }: Table): number {
  const named = findColumn(columns, asList(chosen?.quantityField));
  return named ? columns.indexOf(named) : columns.findIndex((column) => meaningOf(column).stock);
}

/** A section's title may have "Price" beside it again, under "Price, EUR". */
function repeatsPriceHeading({ cells }: Row, { columns }: Table, priceAt: number): boolean {
  const isHeading = (cell: TableCell, index: number): boolean =>
    typeof cell === 'string' &&
    cell !== '' &&
    foldName(columns[index] ?? '').startsWith(foldName(cell)) &&
    Boolean(meaningOf(cell).price?.isNamed);
  return priceAt >= 0 && !/\d/.test(String(cells[priceAt] ?? '')) && cells.some(isHeading);
}

/** Section titles, totals and the header over again. Where a table has no prices, a lone cell may be a record. */
function isNoRecord(row: Row, table: Table, priceAt: number): boolean {
  const filled = filledCells(row);
  if (filled.length === 1) return Boolean(row.spans) || (priceAt >= 0 && table.columns.length > 2);
  if (repeatsHeader(row, table) || repeatsPriceHeading(row, table, priceAt)) return true;
  const words = filled.filter((cell) => typeof cell === 'string' && !/\d/.test(cell));
  return priceAt >= 0 && words.length === 1 && words[0] === filled[0] && TOTAL.test(String(words[0]));
}

/** A second line of the header, such as "шт." and "руб.": words alone, each above a column of figures. */
function unitsRow({ headerRows: [header], body }: Table, priceAt: number): Row | undefined {
  const [first, second] = body;
  const hasDigit = (cell: unknown): boolean => /\d/.test(String(cell ?? ''));
  const isUnit = (cell: TableCell, index: number): boolean =>
    cell === '' || (!hasDigit(cell) && hasDigit(second?.cells[index]));
  return header && first?.cells[priceAt] && first.cells.every(isUnit) ? first : undefined;
}

/** An unquoted 12,50 in a comma-separated row would otherwise be read as a price of 12. */
function splitsItsPrice({ cells }: Row, { delimiter }: Table, priceAt: number): boolean {
  return delimiter === ',' && /^\D?\d+,\d{1,3}(?:\.\d+)?$/.test(`${cells[priceAt]},${cells[priceAt + 1]}`);
}

/** Finds the last row of a CSV, if it alone stops short of the last column. A footer or a total is short by nature. */
class CutFinder {
  private last: { row: Row; isRecord: boolean } | undefined;
  private width: number | undefined;
  private earlier = 0;
  private whole = 0;

  constructor(private readonly table: Table) {
    const [header] = table.headerRows;
    this.width = header && header.cells.findLastIndex(Boolean) + 1;
  }

  add(row: Row, isRecord: boolean): void {
    if (this.last?.isRecord) {
      const { length } = this.last.row.cells;
      this.width ??= length;
      this.earlier++;
      if (length >= this.width) this.whole++;
    }
    this.last = { row, isRecord };
  }

  cutRow(): Row | undefined {
    if (!this.table.delimiter || !this.last) return undefined;
    const { row, isRecord } = this.last;
    if (!isRecord && (!this.table.endsAbruptly || filledCells(row).some((cell) => TOTAL.test(String(cell)))))
      return undefined;
    return row.cells.length < (this.width ?? 0) && this.whole > this.earlier * 0.9 ? row : undefined;
  }
}

/** What can be known only once every row has been seen. */
interface Survey {
  /** Without section titles, totals and the header over again. */
  rows: Rows;
  /** By a row's number. */
  problems: Map<number, Notice>;
  spellings: Origin['spellings'];
  isCut: boolean;
}

function placeOf({ sheet }: Table, { number }: Row): string {
  return sheet ? `${sheet}, row ${number}` : `row ${number}`;
}

async function survey(table: Table, priceAt: number, warn: Warn): Promise<Survey> {
  const { sheet, columns, headerRows, body, delimiter } = table;
  const headerWidth = Math.max(0, ...headerRows.map(({ cells }) => cells.length));
  const units = unitsRow(table, priceAt);
  const skipped = new Set<number>();
  const problems = new Map<number, Notice>();
  const spellings = new ColumnSpellings(columns);
  const cuts = new CutFinder(table);
  const totals = new GroupTotals(priceAt, stockColumn(table));
  const hidden: number[] = [];
  await visitAll(body, (row) => {
    const isRecord = row.number !== units?.number && !isNoRecord(row, table, priceAt);
    cuts.add(row, isRecord);
    if (!isRecord) return skipped.add(row.number);
    spellings.add(row);
    totals.add(row);
    if (row.hidden) hidden.push(row.number);
    const hasExtraCells = delimiter && headerWidth > 0 && row.cells.slice(headerWidth).some((cell) => cell !== '');
    if (!hasExtraCells) return true;
    if (splitsItsPrice(row, table, priceAt)) return problems.set(row.number, notice('split_price'));
    return warn(at(placeOf(table, row), notice('extra_cells')));
  });
  const others = replayable(() => matching(body, ({ number }) => !skipped.has(number)));
  for (const number of await totals.find(others)) skipped.add(number);

  const tell = (what: Notice): void => warn(sheet ? notice('in_sheet', { sheet, what }) : what);
  if (skipped.size > 0) tell(notice('rows_skipped', { rows: rowsNumbered([...skipped].sort((a, b) => a - b)) }));
  const unseen = hidden.filter((number) => !skipped.has(number));
  if (unseen.length > 0) tell(notice('hidden_rows_read', { count: unseen.length, rows: rowsNumbered(unseen) }));

  const rows = { ...others, length: body.length - skipped.size };
  const cut = cuts.cutRow();
  if (cut) warn(at(`row ${cut.number}`, notice('last_row_short')));
  // The row is rejected, since its last value may be cut too: 95 for 9500. That takes two whole rows before it as evidence.
  if (cut && table.endsAbruptly && rows.length > 2) problems.set(cut.number, notice('row_cut_off'));
  return { rows, problems, spellings: spellings.settled(), isCut: cut !== undefined };
}

export type TableRecords = Required<Pick<Feed, 'records' | 'count' | 'skipped' | 'partial'>>;

export async function tableRecords(
  table: Table,
  base: string | undefined,
  options: ReadOptions,
): Promise<TableRecords> {
  const { columns, body, chosen } = table;
  const linkField = options.settings.urlField ?? chosen?.urlField ?? USUAL_KEYS.url;
  const linkAt = columns.indexOf(findColumn(columns, linkField) ?? '');
  const imageAt = columns.indexOf(findColumn(columns, asList(chosen?.imageField)) ?? '');
  const priceAt = priceColumn(table, options);
  const unitCurrency = findCurrency(String(unitsRow(table, priceAt)?.cells[priceAt] ?? ''));
  const { rows, problems, spellings, isCut } = await survey(table, priceAt, options.warn);
  const origin: Origin = { dialect: 'plain', base, columns, spellings, ...(chosen && { chosen }) };

  function recordOf(row: Row): RawRecord {
    const data: RawObject = {};
    for (const [index, cell] of row.cells.entries()) if (cell !== '') setKey(data, columns[index] as string, cell);
    // A picture's cell shows a mere "photo", and links to it.
    const image = row.links?.get(imageAt);
    if (image) setKey(data, columns[imageAt] as string, image);
    const record: RawRecord = { data, origin, place: placeOf(table, row), problem: problems.get(row.number) };
    const currencies = row.currencies ?? (unitCurrency && new Map([[priceAt, unitCurrency]]));
    if (currencies) {
      record.inherited = {
        currencies: Object.fromEntries([...currencies].map(([index, code]) => [columns[index], code])),
      };
    }
    const [shown, link] = [String(row.cells[linkAt]), row.links?.get(linkAt)];
    if (link && link !== shown) record.inherited = { ...record.inherited, links: { [shown]: link } };
    return record;
  }

  const all = replayable(() => mapped(rows, recordOf));
  const records = (chosen && options.hints.arrange?.(all, columns, chosen)) ?? all;
  const count = records === all ? rows.length : (await counted(records)).length;
  return { records, count, skipped: body.length - count, partial: isCut };
}
