import * as z from 'zod';
import { failure } from '../../../shared/base/errors.ts';
import { MEGABYTE } from '../../../shared/base/limits.ts';
import { csvLine } from '../../../shared/operations/export/csv.ts';
import { parseColumns, tableLine, tableOf } from '../../../shared/operations/export/found.ts';
import { refuseUnknownFields, type Search } from '../../../shared/search/search.ts';
import { paging, route } from './route.ts';
import { oneOrMore, SEARCH, searchFor } from './search.ts';

/** A Lambda may answer with 6 MB, in which a workbook is base64 and text is escaped. */
const BYTES_IN_TEXT = 2.5 * MEGABYTE;
const BYTES_IN_A_WORKBOOK = 4 * MEGABYTE;
const ROWS_IN_A_PART = 20_000;
const ROWS_IN_A_WORKBOOK = 30_000;

const TYPES = {
  csv: 'text/csv; charset=utf-8',
  jsonl: 'text/plain; charset=utf-8',
  xlsx: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
};

async function textPart(search: Search, format: 'csv' | 'jsonl', columns: string[], skip: number): Promise<Response> {
  const headers = { 'content-type': TYPES[format] };
  let text = format === 'csv' && skip === 0 ? csvLine(columns) : '';
  let [rows, bytes] = [0, 0];
  for await (const values of tableOf(search, columns, { skip, limit: ROWS_IN_A_PART + 1 })) {
    const line = tableLine(format, columns, values);
    bytes += Buffer.byteLength(line);
    if (rows === ROWS_IN_A_PART || (rows > 0 && bytes > BYTES_IN_TEXT))
      return new Response(text, { headers: { ...headers, 'next-cursor': String(skip + rows) } });
    text += line;
    rows++;
  }
  return new Response(text, { headers });
}

async function workbook(search: Search, columns: string[]): Promise<Response> {
  const { workbookOf } = await import('../../../shared/operations/export/workbook.ts');
  const bytes = await workbookOf(search, columns, ROWS_IN_A_WORKBOOK);
  if (bytes.length <= BYTES_IN_A_WORKBOOK)
    return new Response(new Uint8Array(bytes), { headers: { 'content-type': TYPES.xlsx } });
  throw failure('export_too_large');
}

export const exportRoute = route({
  method: 'get',
  path: '/export',
  summary: 'What a search finds, as a file. Long text comes in parts: pass the header next-cursor as cursor',
  produces: 'text/csv',
  query: z.strictObject({
    ...SEARCH,
    format: z.enum(['csv', 'xlsx', 'jsonl']).default('csv'),
    column: oneOrMore(300),
    cursor: paging.cursor,
  }),
  async handle({ services: { store }, query }): Promise<Response> {
    const search = await searchFor(store, query);
    if (!search.isComplete) throw failure('still_indexing');
    const columns = query.column.length > 0 ? parseColumns(query.column) : search.scope.searchable.columns;
    await refuseUnknownFields(search, columns);
    return query.format === 'xlsx' ? workbook(search, columns) : textPart(search, query.format, columns, query.cursor);
  },
});
