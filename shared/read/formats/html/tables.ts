import type { CheerioAPI } from 'cheerio/slim';
import type { Feed, ReadOptions } from '../../../model/format.ts';
import { isFigure } from '../../../values/figure.ts';
import { parsePrice } from '../../../values/price.ts';
import { cleanText, htmlToText } from '../../../values/text.ts';
import { meaningOf } from '../../columns/headers.ts';
import { columnKinds, fullRows } from '../table/column-kinds.ts';
import { figureColumns, findHeader, knownHeaders } from '../table/header.ts';
import { filledCells, MAX_COLUMNS, type Row } from '../table/sheet.ts';
import { headerTests } from '../table/table.ts';
import { readSheets } from '../table/tables.ts';
import { type Element, isElement } from './document.ts';
import { shownPrice } from './shown-price.ts';
import type { TextBudget } from './text-budget.ts';

const LEAST_PRICED = { rows: 3, share: 0.7 };

function childrenCalled({ children }: Element, names: RegExp): Element[] {
  return children.filter(isElement).filter(({ name }) => names.test(name));
}

function cellText($: CheerioAPI, cell: Element): string {
  const text = htmlToText($(cell).html() ?? '');
  const price = cell.children.some(isElement) && $(cell).find('br').length === 0 && cleanText(shownPrice(cell));
  return price && isFigure(price) ? price : text;
}

/** As a workbook has them: a cell merged down holds for each of its rows, and one merged across stays in its first column. */
function rowsOf($: CheerioAPI, table: Element, budget: TextBudget): Row[] {
  const lines = childrenCalled(table, /^(?:tr|thead|tbody|tfoot|form)$/).flatMap((child) =>
    child.name === 'tr' ? child : childrenCalled(child, /^tr$/),
  );
  const mergedDown: { text: string; lastRow: number }[] = [];
  const rows = lines.map((line, position): Row => {
    const row: Row = { number: position + 1, cells: [] };
    const { cells } = row;
    const fillMerged = (): void => {
      for (
        let above = mergedDown[cells.length];
        above && above.lastRow >= row.number;
        above = mergedDown[cells.length]
      ) {
        budget.spend(above.text.length + 1);
        row.mergedFromAbove = (row.mergedFromAbove ?? new Set()).add(cells.length);
        cells.push(above.text);
      }
    };
    for (const cell of childrenCalled(line, /^t[dh]$/)) {
      fillMerged();
      const start = cells.length;
      const across = Math.min(Number.parseInt(cell.attribs.colspan ?? '', 10) || 1, MAX_COLUMNS - start);
      const lastRow = position + (Number(cell.attribs.rowspan) || 1);
      budget.spendOn(cell);
      budget.spend(Math.max(0, across));
      for (let offset = 0; offset < across; offset++) {
        const text = offset === 0 ? cellText($, cell) : '';
        mergedDown[cells.length] = { text, lastRow };
        cells.push(text);
      }
      if (across > 1 && cells[start]) row.spans = (row.spans ?? new Map()).set(start, start + across - 1);
      const link = $(cell).find('a[href]').attr('href');
      if (link) row.links = (row.links ?? new Map()).set(start, link);
    }
    fillMerged();
    return row;
  });
  return rows.filter((row) => filledCells(row).length > 0);
}

/** Pages also use tables for layout and for a product's details. A list has familiar headings, one of them over figures. */
function isList(rows: Row[], options: ReadOptions): boolean {
  const tests = headerTests(options);
  const header = findHeader(rows, tests);
  if (!header || knownHeaders(header.cells, tests.isKnown) < 2) return false;
  const overFigures = [...figureColumns(rows, rows.indexOf(header) + 1)].map((index) => header.cells[index] ?? '');
  return knownHeaders(overFigures, tests.isKnown) > 0;
}

/** Names beside prices are a list under any headings. Prices show by their currency, or by the heading over them. */
function hasPricedNames(rows: Row[]): boolean {
  const full = fullRows(rows);
  const kinds = columnKinds(full);
  const holdsPrices = (index: number): boolean => {
    const cells = full.map((row) => String(row.cells[index] ?? ''));
    const isHeaded = meaningOf(cells[0] ?? '').price?.isNamed;
    const prices = cells
      .map((cell) => parsePrice(cell, { decimal: '.' }))
      .filter((price) => price && (isHeaded || price.currency));
    return prices.length >= Math.max(LEAST_PRICED.rows, full.length * LEAST_PRICED.share);
  };
  return kinds.includes('words') && kinds.some((_, index) => holdsPrices(index));
}

/** Reads a page's tables as the sheets of a workbook. Undefined if none of them is a list. */
export async function readTables(
  $: CheerioAPI,
  base: string | undefined,
  options: ReadOptions,
  budget: TextBudget,
): Promise<Feed | undefined> {
  const tables = $('table')
    .toArray()
    .map((table) => ({ rows: rowsOf($, table, budget), holdsOthers: $(table).find('table').length > 0 }))
    .map((table) => ({
      ...table,
      isList: isList(table.rows, options) || (!table.holdsOthers && hasPricedNames(table.rows)),
    }));
  if (!tables.some((table) => table.isList)) return undefined;
  const own = tables.filter((table) => table.isList || (!table.holdsOthers && table.rows.length > 1));
  const sheets = own.map(({ rows }, index) => ({ rows, ...(own.length > 1 && { name: `table ${index + 1}` }) }));
  return readSheets(sheets, base, options);
}
