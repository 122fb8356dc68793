import { ownValue, without } from '../../../shared/base/compare.ts';
import { failureOf } from '../../../shared/base/errors.ts';
import { inEnglish } from '../../../shared/base/notices.ts';
import type { AnyRow } from '../../../shared/model/change.ts';
import { type FeedFormat, isXmlFeed } from '../../../shared/model/feed.ts';
import type { Language } from '../../../shared/model/message.ts';
import { exportLines } from '../../../shared/operations/export/collection.ts';
import { columnsFor, foundLines } from '../../../shared/operations/export/found.ts';
import { searchScope } from '../../../shared/operations/search.ts';
import { feedOf, orderOfFeed } from '../../../shared/pipeline/feeds/feed.ts';
import { writeFeed } from '../../../shared/pipeline/feeds/make.ts';
import { collectionCalled, searchableCollections } from '../../../shared/search/declared.ts';
import { countFacets } from '../../../shared/search/facets.ts';
import { refuseUnknownFields } from '../../../shared/search/fields.ts';
import { countRows, prepareSearch, type Scope, type Search } from '../../../shared/search/search.ts';
import {
  findSelected,
  type Selected,
  selectionNotices,
  usualColumns,
  wholeRow,
} from '../../../shared/search/selected.ts';
import { computeFrom } from '../../../shared/search/selection.ts';
import { matchesIn } from '../../../shared/search/snippet.ts';
import { scopeOf } from '../../../shared/targets/scope.ts';
import { type Options, storeFor } from '../context.ts';
import { sayFeedCounts } from '../feed-counts.ts';
import { CLI_MESSAGES } from '../messages.ts';
import { pickKeys, printRows, say, warn, write, writeLines } from '../output.ts';

const ROWS_IN_A_TABLE = 50;
const VALUES_IN_A_FACET = 1000;
const QUIET_FOR = 3000;

interface QueryOptions extends Options {
  source?: string;
  filter: string[];
  sort?: string | undefined;
  currency?: string;
  best?: boolean;
  compute: string[];
}

export interface SearchOptions extends QueryOptions {
  in?: string;
  facets?: boolean;
  count?: boolean;
  limit?: number;
}

export interface ExportOptions extends QueryOptions {
  format: FeedFormat | 'xlsx';
  shopName?: string;
  shopCompany?: string;
  shopUrl?: string;
  language?: Language;
  text?: string;
  columns?: string;
}

async function completeSearch(scope: Scope, text: string | undefined, options: QueryOptions): Promise<Search> {
  const { filter, sort, currency, best, compute } = options;
  const query = { text, filters: filter, sort, currency, best, compute: computeFrom(compute) };
  let search = await prepareSearch(scope, query, { deadline: Date.now() + QUIET_FOR });
  if (!search.isComplete) {
    say('Indexing the rows that are new since the last search…');
    search = await prepareSearch(scope, query);
  }
  await refuseUnknownFields(search);
  if (search.completedText) say(`No row has all these words whole, so this is a search for: ${search.completedText}`);
  return search;
}

/** A line of the table. Its snippet starts just before the first matched word, as a cell is narrow. */
function summaryOf({ row }: Selected, { scope, text }: Search): object {
  const { searchable } = scope;
  const [before, ...rest] = (text && matchesIn(row, text.lookup, searchable)?.snippet) ?? [];
  const marked = rest.map((piece, at) => (at % 2 === 0 ? `[${piece}]` : piece)).join('');
  return {
    ...pickKeys(row, usualColumns(scope)),
    match: marked && `${before?.replace(/^.*\s(?=\S+\s+$)/s, '…')}${marked}`,
  };
}

/** A row that has an id of its own is known by that. */
async function* withOneId(rows: AsyncIterable<Selected>): AsyncGenerator<AnyRow> {
  for await (const selected of rows) {
    const row = wholeRow(selected);
    yield 'id' in row ? without(row, ['_id']) : row;
  }
}

async function sayNotices(found: Search): Promise<void> {
  for (const said of await selectionNotices(found)) warn(inEnglish(said));
}

async function printFound(found: Search, options: SearchOptions): Promise<void> {
  if (options.count) return printRows([{ total: await countRows(found) }], options);
  if (options.facets) {
    const { facets, more_values } = await countFacets(found, { valuesPerField: options.limit ?? VALUES_IN_A_FACET });
    await printRows(facets, options);
    if (more_values.length > 0) say(`There are more values of ${more_values.join(', ')}. --limit gives more.`);
    return;
  }
  if (options.json) return printRows(withOneId(findSelected(found, 0, options.limit)), options);

  const shown = options.limit ?? ROWS_IN_A_TABLE;
  await printRows(findSelected(found, 0, shown), options, (row) => summaryOf(row, found));
  const total = await countRows(found);
  if (total > shown) say(`These are the first ${shown} of ${total}. --limit or --json gives more.`);
}

export async function search(text: string | undefined, options: SearchOptions): Promise<void> {
  const scope = await searchScope(await storeFor(options), options.in, options.source);
  const found = await completeSearch(scope, text, options);
  await printFound(found, options);
  await sayNotices(found);
}

async function exportWorkbook(found: Search, chosen: string[] | undefined): Promise<void> {
  const columns = chosen ?? usualColumns(found.scope);
  if (columns.length === 0) throw failureOf(CLI_MESSAGES.no_usual_columns, { collection: found.scope.collection });
  if (process.stdout.isTTY) throw failureOf(CLI_MESSAGES.workbook_in_terminal);
  const { workbookOf } = await import('../../../shared/operations/export/workbook.ts');
  await write(await workbookOf(found, columns));
}

async function printFeed(scope: Scope, format: FeedFormat, options: ExportOptions): Promise<void> {
  const { text, currency, language, sort = orderOfFeed(scope.store, scope.collection, format) } = options;
  const shop = { name: options.shopName, company: options.shopCompany, url: options.shopUrl };
  const found = await completeSearch(scope, text, { ...options, sort });
  const settings = { format, shop, text, currency, language, columns: options.columns?.split(',') };
  sayFeedCounts(await writeFeed(await feedOf(found, settings), write));
}

export async function exportCollection(name: string, options: ExportOptions): Promise<void> {
  const store = await storeFor(options);
  const { format, source, text, filter, sort, currency, best, compute } = options;
  const collection = (ownValue(searchableCollections(store), name) as string | undefined) ?? name;
  const named = options.columns?.split(',');
  const isSelection = Boolean(text || sort || named || currency || best) || filter.length + compute.length > 0;
  if ((format === 'csv' || format === 'jsonl') && !isSelection)
    return writeLines(exportLines(store, collection, { format, sourceId: source }), String);

  const scope = await scopeOf(store, text ? collectionCalled(store, collection) : collection, source);
  if (isXmlFeed(format)) return printFeed(scope, format, options);
  const found = await completeSearch(scope, text, options);
  const columns = named && (await columnsFor(found, named));
  await (format === 'xlsx' ? exportWorkbook(found, columns) : writeLines(foundLines(found, format, columns), String));
  await sayNotices(found);
}
