import { keepHeapTight } from '../../base/heap.ts';
import type { Notice } from '../../base/notices.ts';
import type { Destination } from '../../model/destination.ts';
import type { FeedFormat, FeedSettings } from '../../model/feed.ts';
import type { Store } from '../../model/store.ts';
import { rowsOf } from '../../search/any-rows.ts';
import { shownFields } from '../../search/fields.ts';
import { findIds } from '../../search/find.ts';
import { moneyNotices } from '../../search/prices.ts';
import { type Patience, prepareSearch, type Search } from '../../search/search.ts';
import { selectedBatches } from '../../search/selected.ts';
import { scopeOf } from '../../targets/scope.ts';
import { FEED_COLUMNS, FeedBuilder, type FeedPart, languageOf } from './builder.ts';
import { checkFeed } from './check.ts';
import { MOST_RSS_ITEMS } from './rss.ts';

const BYTES_OF_AN_ITEM = 1000;
/** A row that is left out gives its place to an older one. */
const ROWS_TRIED_FOR_RSS = 10 * MOST_RSS_ITEMS;

/** One file: its `head`, the text of its `parts`, and its `foot`. */
export interface Feed {
  search: Search;
  /** Reads the selected rows, or the first `most` of them, a batch at a time. It can be gone through once. */
  parts(most?: number): AsyncGenerator<FeedPart>;
  /** Ask for it after the last part, since YML begins with the categories of all its offers. Nothing else holds `date`. */
  head(date: Date): string;
  foot: string;
  /** What its owner should know of the items and their prices. Ask for it after the last part. */
  notices(): Promise<Notice[]>;
}

/** RSS puts the newest first. The other formats keep the order of the list. */
export function orderOfFeed({ collections }: Store, collection: string, format: FeedFormat): string | undefined {
  const date = collections[collection]?.feed?.date;
  return format === 'rss' && date ? `-${date}` : undefined;
}

/** The feed of what a search finds. Throws if the format cannot hold the collection, or if a column is unknown. */
export async function feedOf(search: Search, settings: FeedSettings): Promise<Feed> {
  const { store, collection, searchable, computed } = search.scope;
  checkFeed(store.collections, collection, settings);
  const rules = store.collections[collection]?.feed;
  const columns = await shownFields(search, settings.columns ?? [], FEED_COLUMNS);
  const builder = new FeedBuilder(
    { ...settings, columns },
    { title: settings.text || (searchable.name ?? collection), columns: rules?.columns ?? [] },
    computed?.fields ?? [],
    computed?.neededNames().some(({ name }) => name === 'slug'),
  );
  const context = { store, language: languageOf(settings), shop: settings.shop ?? {}, columns };

  async function* parts(most = Infinity): AsyncGenerator<FeedPart> {
    const isRss = settings.format === 'rss';
    const limit = isRss ? Math.min(most, ROWS_TRIED_FOR_RSS) : most;
    // Finding the ids takes the most memory, and comes before the spool has grown.
    if (limit === Infinity)
      keepHeapTight(0, BYTES_OF_AN_ITEM * (await rowsOf(store, collection).estimatedDocumentCount()));
    const ids = await findIds(search, 0, limit);
    for (let room = isRss ? MOST_RSS_ITEMS : Infinity; room > 0 && ids.length > 0; ) {
      for await (const batch of selectedBatches(search, ids.splice(0, room))) {
        const [rows, stored] = [batch.map(({ row }) => row), batch.map(({ stored }) => stored)];
        const part = builder.add(batch, (await rules?.drafts(rows, { ...context, stored })) ?? []);
        room -= part.items.length;
        yield part;
      }
    }
  }
  const { writer } = builder;
  const notices = async (): Promise<Notice[]> => [...(await moneyNotices(search)), ...(writer.notices?.() ?? [])];
  return { search, parts, head: writer.head, foot: writer.foot, notices };
}

/** The feed of a destination's selection. Throws if its settings cannot be used. */
export async function openFeed(store: Store, destination: Destination, patience?: Patience): Promise<Feed> {
  const { collection, source, timezone } = destination;
  const format = destination.format as FeedFormat;
  const scope = await scopeOf(store, collection, source, timezone);
  const request = { ...destination, sort: orderOfFeed(store, collection, format), isExact: true };
  return feedOf(await prepareSearch(scope, request, patience), { ...destination, format });
}
