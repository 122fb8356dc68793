import * as z from 'zod';
import { failure } from '../../../shared/base/errors.ts';
import { MEGABYTE } from '../../../shared/base/limits.ts';
import { inEnglish } from '../../../shared/base/notices.ts';
import { FEED_FORMATS, type FeedFormat, isXmlFeed, XML_FEEDS } from '../../../shared/model/feed.ts';
import { LANGUAGES } from '../../../shared/model/message.ts';
import type { Store } from '../../../shared/model/store.ts';
import { columnsFor } from '../../../shared/operations/export/found.ts';
import { exportPart, PART_CURSOR } from '../../../shared/operations/export/parts.ts';
import { searchScope } from '../../../shared/operations/search.ts';
import { feedOf, orderOfFeed } from '../../../shared/pipeline/feeds/feed.ts';
import { writeFeed } from '../../../shared/pipeline/feeds/make.ts';
import type { Search } from '../../../shared/search/search.ts';
import { usualColumns } from '../../../shared/search/selected.ts';
import { csvLine } from '../../../shared/values/csv.ts';
import { route, shortText } from './route.ts';
import { oneOrMore, SEARCH, searchFor } from './search.ts';

/** A Lambda may answer with 6 MB, in which a file may be base64. */
const BYTES_IN_A_FILE = 4 * MEGABYTE;
const ROWS_IN_A_WORKBOOK = 30_000;
const MOST_COLUMNS = 1000;
/** Servers and clients refuse an answer whose headers pass about 10 kB. */
const LONGEST_HEADER = 6000;

const TYPES = {
  csv: 'text/csv; charset=utf-8',
  jsonl: 'text/plain; charset=utf-8',
  xlsx: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
};

const EXPORT = z.strictObject({
  ...SEARCH,
  format: z.enum(['csv', 'xlsx', 'jsonl', ...XML_FEEDS]).default('csv'),
  column: oneOrMore(MOST_COLUMNS),
  header: oneOrMore(MOST_COLUMNS).describe('The heading of each column in CSV or a workbook, if not its field'),
  cursor: z.string().regex(PART_CURSOR).default('0'),
  shop_name: shortText.optional().describe('For yml and google. It is also the title of an rss feed'),
  shop_company: shortText.optional(),
  shop_url: z.string().max(500).optional().describe("For yml and google. Releases' pages are under it"),
  language: z.enum(LANGUAGES).optional().describe('Of the words that Sluice adds to a feed'),
});

async function workbook(search: Search, columns: string[], headers: string[]): Promise<Response> {
  const { workbookOf } = await import('../../../shared/operations/export/workbook.ts');
  const bytes = await workbookOf(search, columns, { headers, mostRows: ROWS_IN_A_WORKBOOK });
  if (bytes.length <= BYTES_IN_A_FILE)
    return new Response(new Uint8Array(bytes), { headers: { 'content-type': TYPES.xlsx } });
  throw failure('export_too_large');
}

type Asked = z.output<typeof EXPORT>;

async function completeSearch(store: Store, asked: Asked): Promise<Search> {
  const search = await searchFor(store, asked);
  if (!search.isComplete) throw failure('still_indexing');
  return search;
}

/** JSON in ASCII, with as many of the first values as fit. */
function jsonHeader(values: unknown[]): string {
  const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const json = JSON.stringify(values).replace(/[^ -~]/g, escaped);
  return json.length <= LONGEST_HEADER ? json : jsonHeader(values.slice(0, -1));
}

async function feedFile(store: Store, format: FeedFormat, asked: Asked): Promise<Response> {
  const { text, currency, language, column: columns } = asked;
  const { collection } = await searchScope(store, asked.in, asked.source_id);
  const search = await completeSearch(store, { ...asked, sort: asked.sort ?? orderOfFeed(store, collection, format) });
  const shop = { name: asked.shop_name, company: asked.shop_company, url: asked.shop_url };
  const blocks: Buffer[] = [];
  const settings = { format, shop, text, currency, language, columns };
  const counts = await writeFeed(await feedOf(search, settings), (block) => blocks.push(block), BYTES_IN_A_FILE);
  const reasons = counts.reasons.map(({ reason, count, examples }) => ({
    count,
    message: inEnglish(reason),
    reason,
    ids: examples.map(({ id }) => id),
  }));
  const headers = {
    'content-type': FEED_FORMATS[format].contentType,
    'left-out': String(counts.left_out),
    'left-out-reasons': jsonHeader(reasons),
    notices: jsonHeader(counts.notices.map(inEnglish)),
  };
  return new Response(new Uint8Array(Buffer.concat(blocks)), { headers });
}

async function exportFile(store: Store, asked: Asked): Promise<Response> {
  const { format, column, header, cursor } = asked;
  if (isXmlFeed(format)) return feedFile(store, format, asked);
  const search = await completeSearch(store, asked);
  const columns = column.length > 0 ? await columnsFor(search, column) : usualColumns(search.scope);
  if (header.length > 0 && header.length !== columns.length) throw failure('headers_differ', { count: columns.length });
  const headers = header.length > 0 ? header : columns;
  if (format === 'xlsx') return workbook(search, columns, headers);

  const { text, next } = await exportPart(search, format, columns, cursor);
  const heading = format === 'csv' && cursor === '0' ? csvLine(headers) : '';
  return new Response(heading + text, {
    headers: { 'content-type': TYPES[format], ...(next && { 'next-cursor': next }) },
  });
}

export const exportRoutes = [
  route('GET /export', {
    summary:
      'What a search finds, as a file. Long text comes in parts: pass the header next-cursor as cursor. A feed has the headers left-out, left-out-reasons and notices',
    produces: 'text/csv',
    query: EXPORT,
    handle: ({ services, query }) => exportFile(services.store, query),
  }),
  route('POST /export', {
    summary: 'The same, for more columns or filters than an address has room for',
    produces: 'text/csv',
    body: EXPORT,
    handle: ({ services, body }) => exportFile(services.store, body),
  }),
];
