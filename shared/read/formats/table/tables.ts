import { failure } from '../../../base/errors.ts';
import { asList, present, replayable, unique } from '../../../base/lists.ts';
import { at, notice, someOf } from '../../../base/notices.ts';
import { quote } from '../../../base/warnings.ts';
import type { Feed, Grid, ReadOptions, TableLayout } from '../../../model/format.ts';
import { mappedFields } from '../../../model/mapping.ts';
import { findColumn, foldName } from '../../../model/records/pick.ts';
import type { RawRecord } from '../../../model/records/raw.ts';
import { columnsOf } from './columns.ts';
import { knownHeaders } from './header.ts';
import { askAbout, noHeader, refuseMissingColumns } from './refusals.ts';
import { type TableRecords, tableRecords } from './rows.ts';
import type { Sheet } from './sheet.ts';
import { rowsAround } from './sheet.ts';
import { headerTests, type Table, toTable } from './table.ts';

const GRID = { sheets: 30, rows: 15, rowsAboveHeader: 5, columns: 100, characters: 80 };

function sheetCalled(sheets: Sheet[], wanted: string | number): Sheet {
  const named = sheets.find(({ name = '' }) => foldName(name) === foldName(String(wanted)));
  const sheet = named ?? (typeof wanted === 'number' ? sheets[wanted - 1] : undefined);
  if (sheet) return sheet;
  throw failure('no_such_sheet', { sheet: quote(wanted), sheets: someOf(sheets.map(({ name }) => quote(name))) });
}

/** The best table and those of its kind. A cover sheet or a sheet of notes is left out. */
function recordTables(tables: Table[], options: ReadOptions): Table[] {
  const { isKnown } = headerTests(options);
  const score = (table: Table): number => knownHeaders(table.columns, isKnown) * 1e7 + table.body.length;
  const [best] = tables.toSorted((a, b) => score(b) - score(a));
  if (!best) return [];
  const { accepts } = options.hints;
  const named = mappedFields(options.settings).filter(({ field }) => typeof field !== 'number');
  const isOfItsKind = ({ columns }: Table): boolean => {
    const shared = best.columns.filter((column) => findColumn(columns, column)).length / best.columns.length;
    if (!accepts) return shared >= 0.75;
    if (shared === 1 || accepts(columns)) return true;
    // Where the headers are strange ones, the mapping is what vouches for a sheet.
    return !accepts(best.columns) && named.length > 0 && named.every(({ field }) => findColumn(columns, field));
  };
  return tables.filter((table) => table === best || isOfItsKind(table));
}

async function findTables(sheets: Sheet[], options: ReadOptions, delimiter: string | undefined): Promise<Table[]> {
  const { sheet: wanted, headerRow } = options.settings;
  if (wanted !== undefined && !delimiter) {
    const named = unique(asList(wanted).map((name) => sheetCalled(sheets, name)));
    const tables = await Promise.all(named.map((sheet) => toTable(sheet, options)));
    return tables.map((table, index) => {
      if (!table) throw noHeader(named[index], headerRow);
      return table;
    });
  }
  const visible = sheets.filter(({ hidden }) => !hidden);
  const all = await Promise.all(visible.map((sheet) => toTable(sheet, options, delimiter)));
  const tables = recordTables(all.filter(present), options);
  if (tables.length === 0) throw noHeader(visible.toSorted((a, b) => b.rows.length - a.rows.length)[0], headerRow);
  for (const { name, rows, hidden } of sheets) {
    if (rows.length < 2 || tables.some((table) => table.sheet === name)) continue;
    options.warn(notice(hidden ? 'hidden_sheet' : 'unlike_sheet', { sheet: quote(name), count: rows.length }));
  }
  return tables;
}

/** A header may stand under a long letterhead, and must be in view with some rows under it. */
function gridOf({ name, hidden, rows }: Sheet, tables: Table[]): Grid {
  const headerRow = tables.find(({ sheet }) => sheet === name)?.headerRow;
  const top = rowsAround(rows, headerRow, GRID.rowsAboveHeader, GRID.rows).map(({ number, cells }) => ({
    number,
    cells: cells.slice(0, GRID.columns).map((cell) => String(cell).slice(0, GRID.characters)),
  }));
  return { ...(name !== undefined && { sheet: name }), hidden: Boolean(hidden), rows: top };
}

function layoutOf({ headerRows: _rows, body: _body, endsAbruptly: _end, ...layout }: Table): TableLayout {
  return layout;
}

export async function readSheets(
  sheets: Sheet[],
  base: string | undefined,
  options: ReadOptions,
  delimiter?: string,
): Promise<Feed> {
  const names = sheets.map(({ name }) => name).filter(present);
  const show = (tables: Table[]): void =>
    options.showLayout?.({
      tables: tables.map(layoutOf),
      sheets: names,
      grids: sheets.slice(0, GRID.sheets).map((sheet) => gridOf(sheet, tables)),
    });
  show([]);

  const found = await findTables(sheets, options, delimiter);
  const contents = await Promise.all(found.map(columnsOf));
  const choices = contents.map((columns) => options.hints.choose?.(columns, options.settings));
  const tables = found.map((table, index) => ({
    ...table,
    filled: contents[index]?.filter(({ filled }) => filled > 0).map(({ name }) => name),
    ...(choices[index] && { chosen: choices[index].chosen }),
  }));
  show(tables);
  for (const [index, table] of tables.entries()) {
    const { question, warning } = choices[index] ?? {};
    await refuseMissingColumns(table, tables, options);
    if (question) throw askAbout(table, tables, question);
    if (warning) options.warn(table.sheet ? at(table.sheet, warning) : warning);
  }

  const parts: TableRecords[] = [];
  for (const table of tables) parts.push(await tableRecords(table, base, options));
  function* records(): Generator<RawRecord> {
    for (const part of parts) yield* part.records;
  }
  return {
    records: replayable(records),
    count: parts.reduce((sum, { count }) => sum + count, 0),
    skipped: parts.reduce((sum, { skipped }) => sum + skipped, 0),
    partial: parts.some(({ partial }) => partial),
    tables: tables.map(layoutOf),
    sheets: names,
  };
}
