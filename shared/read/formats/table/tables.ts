import { failure } from '../../../base/errors.ts';
import { asList, present, replayable, unique } from '../../../base/lists.ts';
import { notice, someOf } from '../../../base/notices.ts';
import { quote } from '../../../base/warnings.ts';
import type { Feed, Grid, ReadOptions, TableLayout } from '../../../model/format.ts';
import { foldName } from '../../../model/records/pick.ts';
import { blocksOf } from './blocks.ts';
import { columnsOf } from './columns.ts';
import { likeTables } from './like-tables.ts';
import { askAbout, noHeader, refuseMissingColumns } from './refusals.ts';
import { type TableRecords, tableRecords } from './rows.ts';
import { rowsAround, type Sheet } from './sheet.ts';
import type { Table } from './table.ts';

const GRID = { sheets: 30, rows: 15, rowsAboveHeader: 5, columns: 100, characters: 80 };

function sheetCalled(sheets: Sheet[], wanted: string | number): Sheet {
  const named = sheets.find(({ name = '' }) => foldName(name) === foldName(String(wanted)));
  const sheet = named ?? (typeof wanted === 'number' ? sheets[wanted - 1] : undefined);
  if (sheet) return sheet;
  throw failure('no_such_sheet', { sheet: quote(wanted), sheets: someOf(sheets.map(({ name }) => quote(name))) });
}

async function findTables(sheets: Sheet[], options: ReadOptions): Promise<Table[]> {
  const { sheet: wanted, headerRow } = options.settings;
  const named = sheets[0]?.delimiter ? [] : unique(asList(wanted).map((name) => sheetCalled(sheets, name)));
  const read = named.length > 0 ? named : sheets.filter(({ hidden }) => !hidden);
  const blocks = await Promise.all(read.map((sheet) => blocksOf(sheet, options, headerRow)));

  const tables: Table[] = [];
  // A sheet that is named is read, whatever the others are like.
  for (const rivals of named.length > 0 ? blocks : [blocks.flat()]) {
    const found = await likeTables(rivals, options);
    const [longest] = rivals.map(({ sheet }) => sheet).sort((a, b) => b.rows.length - a.rows.length);
    if (found.length === 0) throw noHeader(longest, headerRow);
    tables.push(...found);
  }
  for (const { name, rows } of sheets.filter((sheet) => sheet.rows.length > 0 && !read.includes(sheet))) {
    const why = named.length > 0 ? 'sheet_not_chosen' : 'hidden_sheet';
    options.warn(notice(why, { sheet: quote(name), count: rows.length }));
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

function layoutOf(table: Table): TableLayout {
  const { headerRows: _rows, body: _body, repeatedHeaders: _repeats, endsAbruptly: _end, ...layout } = table;
  return layout;
}

export async function readSheets(sheets: Sheet[], base: string | undefined, options: ReadOptions): Promise<Feed> {
  const names = sheets.map(({ name }) => name).filter(present);
  const show = (tables: Table[]): void =>
    options.showLayout?.({
      tables: tables.map(layoutOf),
      sheets: names,
      grids: sheets.slice(0, GRID.sheets).map((sheet) => gridOf(sheet, tables)),
    });
  show([]);

  const found = await findTables(sheets, options);
  const contents = await Promise.all(found.map(columnsOf));
  const choices = contents.map((columns) => options.hints.choose?.(columns, options.settings));
  const tables = found.map((table, index) => ({
    ...table,
    filled: contents[index]?.filter(({ filled }) => filled > 0).map(({ name }) => name),
    ...(choices[index] && { chosen: choices[index].chosen }),
  }));
  show(tables);
  for (const [index, table] of tables.entries()) {
    const question = choices[index]?.question;
    await refuseMissingColumns(table, tables, options);
    if (question) throw askAbout(table, tables, question);
  }

  const parts: TableRecords[] = [];
  for (const table of tables) parts.push(await tableRecords(table, base, options));
  return {
    records: replayable(function* () {
      for (const part of parts) yield* part.records;
    }),
    count: parts.reduce((sum, { count }) => sum + count, 0),
    skipped: parts.reduce((sum, { skipped }) => sum + skipped, 0),
    partial: parts.some(({ partial }) => partial),
    tables: tables.map(layoutOf),
    sheets: names,
  };
}
