import { once } from 'node:events';
import { mapped } from '../../shared/base/lists.ts';
import type { Telemetry } from '../../shared/base/telemetry.ts';

const WIDEST_CELL = 48;

/** A feed's text must not be able to move the cursor or retitle the terminal. */
function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n]|[\u202a-\u202e\u2066-\u2069]/gu, ' ');
}

/** Warnings and progress go to standard error, so that standard output stays data. */
export function say(message: string): void {
  process.stderr.write(`${process.stderr.isTTY ? '\r\x1b[K' : ''}${printable(message)}\n`);
}

export function warn(message: string): void {
  say(`warning: ${message}`);
}

/** The parts go out together without being joined, which would copy them. */
export async function write(...parts: (string | Buffer)[]): Promise<void> {
  const { stdout } = process;
  stdout.cork();
  for (const part of parts) stdout.write(part);
  stdout.uncork();
  if (stdout.writableNeedDrain) await once(stdout, 'drain');
}

export function print(text: string): Promise<void> {
  return write(`${printable(text)}\n`);
}

/** Writes in blocks: a system call for each line would cost more than making the lines. */
export async function writeLines<T>(
  values: Iterable<T> | AsyncIterable<T>,
  toLine: (value: T) => string,
): Promise<void> {
  let block = '';
  for await (const value of values) {
    block += toLine(value);
    if (block.length < 65_536) continue;
    await write(block);
    block = '';
  }
  await write(block);
}

function cellText(value: unknown, whole: boolean): string {
  if (value instanceof Date) return `${value.toISOString().slice(0, 16).replace('T', ' ')} UTC`;
  const part = (one: unknown): string => (typeof one === 'object' ? JSON.stringify(one) : String(one));
  const text = (Array.isArray(value) ? value.map(part).join(', ') : part(value ?? '')).replace(/\s+/g, ' ');
  return whole || text.length <= WIDEST_CELL ? text : `${text.slice(0, WIDEST_CELL - 1)}…`;
}

/** Ids and links are never cut short, since people copy them. */
export function tableCells(row: object): Record<string, string> {
  const isWhole = (name: string): boolean => /^(?:id|run|url|candidates|reason|details|cursor)$/.test(name);
  return Object.fromEntries(Object.entries(row).map(([name, value]) => [name, cellText(value, isWhole(name))]));
}

/** Columns that are empty throughout are left out. It loops over the rows twice, and holds none. */
export async function printTable(rows: Iterable<object>): Promise<void> {
  const [first] = rows;
  if (!first) return print('(none)');
  const widest = new Map(Object.keys(first).map((name) => [name, 0]));
  for (const cells of mapped(rows, tableCells))
    for (const [name, width] of widest) widest.set(name, Math.max(width, cells[name]?.length ?? 0));
  const columns = [...widest].flatMap(([name, width]) =>
    width > 0 ? [{ name, width: Math.max(width, name.length) }] : [],
  );

  const line = (textOf: (column: (typeof columns)[number]) => string): string => {
    const cells = columns.map((column) => textOf(column).padEnd(column.width));
    return `${printable(cells.join('  ').trimEnd())}\n`;
  };
  await write(line(({ name }) => name) + line(({ width }) => '─'.repeat(width)));
  await writeLines(mapped(rows, tableCells), (cells) => line(({ name }) => cells[name] ?? ''));
}

export interface Output {
  json?: boolean | undefined;
}

/** One JSON object a line, or a table of what `summarise` picks. */
export async function printRows<Row extends object>(
  rows: Iterable<Row> | AsyncIterable<Row>,
  { json }: Output,
  summarise: (row: Row) => object = (row) => row,
): Promise<void> {
  if (json) return writeLines(rows, (row) => `${JSON.stringify(row)}\n`);
  const summaries: object[] = [];
  for await (const row of rows) summaries.push(summarise(row));
  return printTable(summaries);
}

export function pickKeys(row: object, keys: string[]): object {
  return Object.fromEntries(keys.map((key) => [key, (row as Record<string, unknown>)[key]]));
}

/** For commands that print a report of their own. */
export const QUIET: Telemetry = { info: () => {}, error: () => {}, count: () => {} };

function logLine(message: string, fields: object): void {
  const details = Object.entries(fields).filter(([key, value]) => value && key !== 'run' && key !== 'chunk');
  say([new Date().toTimeString().slice(0, 8), message, ...details.map(([key, value]) => `${key}=${value}`)].join(' '));
}

export const LOGGING: Telemetry = { info: logLine, error: logLine, count: () => {} };

export function printWarnings({ warnings, warning_count }: { warnings: string[]; warning_count: number }): void {
  for (const warning of warnings) warn(warning);
  if (warning_count > warnings.length) warn(`and ${warning_count - warnings.length} more`);
}
