import { finished } from 'node:stream/promises';
import { parse as createParser } from 'csv-parse';
import { type Options, parse } from 'csv-parse/sync';
import { failure, messageOf } from '../../../base/errors.ts';
import { MAX_WHOLE_BYTES } from '../../../base/limits.ts';
import { groupBy, present } from '../../../base/lists.ts';
import { at, notice } from '../../../base/notices.ts';
import { type Bytes, tooLargeToHold } from '../../../base/spool.ts';
import { giveWay } from '../../../base/turns.ts';
import type { Warn } from '../../../base/warnings.ts';
import type { Feed, File, ReadOptions } from '../../../model/format.ts';
import { asUtf8 } from '../decode.ts';
import { refuseNonFeed } from '../not-a-feed.ts';
import { type IsKnown, knownHeaders } from './header.ts';
import { QuoteMender } from './quotes.ts';
import { MAX_COLUMNS, type Row, type Rows, warnOfDroppedCells } from './sheet.ts';
import { SpooledRows } from './spooled-rows.ts';
import { headerTests } from './table.ts';
import { readSheets } from './tables.ts';

/** In a tie the comma loses, because it also stands in names and decimals. */
const DELIMITERS = ['\t', ';', '|', ','];
const LENIENT: Options = { relax_quotes: true, relax_column_count: true, record_delimiter: ['\r\n', '\n', '\r'] };

const BLOCK = 256 * 1024;
/** In bytes: enough for the 200,000 characters that the usual width is found in. */
const SAMPLE = 600_000;

function parserOptions(delimiter: string): Options {
  // People type a space between the separator and an opening quote.
  return { ...LENIENT, delimiter, ltrim: delimiter !== '\t' };
}

/** Undefined if it is blank. */
function rowOf(written: string[], number: number): Row | undefined {
  const cells = written.map((cell) => cell.trim().replace(/^="(.*)"$/, '$1'));
  return cells.some(Boolean) ? { number, cells } : undefined;
}

function delimiterScore(sample: string, delimiter: string, isKnown: IsKnown): number {
  const text = new QuoteMender(delimiter, sample).mend(sample, true);
  const records: string[][] = parse(text, { ...parserOptions(delimiter), skip_records_with_error: true, to: 200 });
  const rows = records.map(rowOf).filter(present);
  const split = rows.filter(({ cells }) => cells.length > 1);
  if (split.length === 0) return 0;
  const known = Math.max(...split.slice(0, 50).map(({ cells }) => knownHeaders(cells.slice(0, MAX_COLUMNS), isKnown)));
  const sameWidth = Math.max(...[...groupBy(split, ({ cells }) => cells.length).values()].map((group) => group.length));
  return known + (2 * split.length + sameWidth) / rows.length;
}

function findDelimiter(text: string, isKnown: IsKnown): string {
  const sample = text.slice(0, 100_000);
  const firstLine = /\S[^\r\n]*/.exec(sample)?.[0] ?? '';
  const scores = DELIMITERS.map((delimiter) => delimiterScore(sample, delimiter, isKnown));
  const best = Math.max(...scores);
  // Under a lone header such as "name", a few commas belong to the values.
  const isOneColumn = best < 3 && !DELIMITERS.some((delimiter) => firstLine.includes(delimiter)) && isKnown(firstLine);
  return (!isOneColumn && DELIMITERS[scores.indexOf(best)]) || '\t';
}

/** Where a block that starts here can end: after a whole line break. */
function blockEnd(body: Bytes, start: number): number {
  for (let size = BLOCK; start + size < body.length; size *= 2) {
    if (size > 2 * MAX_WHOLE_BYTES) throw tooLargeToHold();
    const bytes = body.peek(start, start + size);
    const lastBreak = Math.max(bytes.lastIndexOf('\n'), bytes.lastIndexOf('\r', -2));
    if (lastBreak >= 0) return start + lastBreak + 1;
  }
  return body.length;
}

async function parseRows(body: Bytes, delimiter: string, mender: QuoteMender, warn: Warn): Promise<Rows> {
  const rows = new SpooledRows(body.spool);
  const losingCells: number[] = [];
  let number = 0;
  const parser = createParser({ ...parserOptions(delimiter), max_record_size: 2 * MAX_WHOLE_BYTES });
  parser.on('data', (cells: string[]) => {
    const row = rowOf(cells, ++number);
    if (!row) return;
    if (row.cells.splice(MAX_COLUMNS).some(Boolean)) losingCells.push(number);
    rows.add(row);
  });
  const fault = finished(parser).then(() => undefined, messageOf);

  for (let [start, end] = [0, 0]; start < body.length && !parser.errored; start = end) {
    rows.endBatch();
    end = blockEnd(body, start);
    parser.write(mender.mend(body.text(start, end), end === body.length));
    await giveWay();
  }
  parser.end();
  const detail = await fault;
  if (detail !== undefined) throw failure('broken_csv', { detail });
  warnOfDroppedCells(losingCells, warn);
  return rows;
}

export async function read(file: File, options: ReadOptions): Promise<Feed> {
  refuseNonFeed(file);
  const whole = await asUtf8(file, options.settings.encoding);
  const [hint = '', hinted] = /^"?sep=(.)"?[^\r\n]*\r?\n?/i.exec(whole.text(0, 4096)) ?? [];
  const body = whole.slice(Buffer.byteLength(hint));
  const sample = body.text(0, SAMPLE);
  const delimiter = options.settings.delimiter ?? hinted ?? findDelimiter(sample, headerTests(options).isKnown);

  let mayHaveLostRows = false;
  const mender = new QuoteMender(delimiter, sample, (line, verdict) => {
    options.warn(at(`line ${line + (hint ? 1 : 0)}`, notice(verdict === 'stray' ? 'stray_quote' : 'doubtful_quote')));
    mayHaveLostRows ||= verdict === 'doubtful';
  });
  const rows = await parseRows(body, delimiter, mender, options.warn);
  const end = body.text(Math.max(0, body.length - 4096));
  const endsAbruptly = !/[\r\n]/.test(end.slice(end.trimEnd().length));
  const feed = await readSheets([{ rows, delimiter, endsAbruptly }], file.url, options);
  return mayHaveLostRows ? { ...feed, partial: true } : feed;
}
