import { failure, type Question, type SluiceError } from '../../../base/errors.ts';
import { asList, firstOf, unique } from '../../../base/lists.ts';
import { type Notice, notice, someOf } from '../../../base/notices.ts';
import { quote } from '../../../base/warnings.ts';
import type { ReadOptions } from '../../../model/format.ts';
import { mappedFields } from '../../../model/mapping.ts';
import { askWhichColumn, isNoneOfThese } from '../../../model/questions.ts';
import { isJoinedPath } from '../../../model/records/joined.ts';
import { findColumn, namesIn } from '../../../model/records/pick.ts';
import { ask } from '../../columns/evidence.ts';
import { columnsOf } from './columns.ts';
import { filledCells, type Sheet } from './sheet.ts';
import type { Table } from './table.ts';

const OFFERED_HEADER_ROWS = 5;
const OFFERED_COLUMNS = 30;

function subject(sheet: string | undefined): Notice {
  return sheet ? notice('the_sheet', { sheet: quote(sheet) }) : notice('the_file');
}

export function noHeader(sheet: Sheet | undefined, headerRow: number | undefined): SluiceError {
  const rows = firstOf(sheet?.rows ?? [], OFFERED_HEADER_ROWS).map((row) => ({
    value: row.number,
    label: `row ${row.number}`,
    samples: filledCells(row)
      .slice(0, 6)
      .map((cell) => String(cell).slice(0, 80)),
  }));
  const what = headerRow ? notice('header_row_empty', { row: headerRow }) : notice('header_not_found');
  const cause = sheet?.name ? notice('on_sheet', { what, sheet: quote(sheet.name) }) : what;
  return failure('no_header', { cause }).asking({
    setting: 'headerRow',
    candidates: [{ value: 0, label: 'no header', samples: [] }, ...rows],
  });
}

/** Of a list of columns, each sheet must have one, and each must be on some sheet. */
export async function refuseMissingColumns(
  table: Table,
  all: Table[],
  { settings, hints }: ReadOptions,
): Promise<void> {
  const missing = mappedFields(settings).flatMap(({ key, field }) => {
    if (namesIn(field).some((name) => isJoinedPath(name, settings))) return [];
    const isNowhere = (name: string | number): boolean => !all.some(({ columns }) => findColumn(columns, name));
    const isServed = findColumn(table.columns, field) || asList(field).includes(null);
    const names = isServed ? namesIn(field).filter(isNowhere) : namesIn(field);
    return names.map((name) => ({ key, text: notice('column_for', { name: quote(name), setting: key }) }));
  });
  const unfound = missing.length === 0 && hints.unfound?.(table.columns, settings, table.chosen);
  if (unfound) missing.push({ key: unfound, text: notice('column_recognised_as', { setting: unfound }) });
  const [first] = missing;
  if (!first) return;
  const filled = (await columnsOf(table)).filter((column) => column.filled > 0);
  throw failure('missing_column', {
    where: subject(table.sheet),
    missing: missing.map(({ text }) => text),
    columns: someOf(table.columns.map(quote), OFFERED_COLUMNS),
  }).asking(first.key === 'fields' ? undefined : ask(first.key, filled));
}

/** One setting serves every sheet, so each answer also names the columns of the sheets that head theirs otherwise. */
export function askAbout(table: Table, all: Table[], question: Question): SluiceError {
  const { setting, candidates } = question;
  const mayHaveNone = candidates.some(isNoneOfThese);
  const forEverySheet = candidates.map((candidate) => {
    const names = namesIn(candidate.value).map(String);
    const others = all.filter((other) => other !== table && !findColumn(other.columns, names));
    const theirs = unique([...names, ...others.flatMap(({ chosen }) => asList(chosen?.[setting]))]);
    // A sheet may be without a stock or a currency, but is without a price only if a person says so.
    const isLacked = mayHaveNone && setting !== 'priceField' && others.some(({ chosen }) => !chosen?.[setting]);
    if (theirs.length > 0 && (isLacked || names.length === 0)) return { ...candidate, value: [...theirs, null] };
    return theirs.length > names.length ? { ...candidate, value: theirs } : candidate;
  });
  return askWhichColumn({ ...question, candidates: forEverySheet }, subject(table.sheet));
}
