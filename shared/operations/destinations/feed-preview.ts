import { withSpool } from '../../base/spool.ts';
import type { Destination } from '../../model/destination.ts';
import type { FeedCounts } from '../../model/publication.ts';
import type { Store } from '../../model/store.ts';
import { openFeed } from '../../pipeline/feeds/feed.ts';
import type { FeedItem } from '../../pipeline/feeds/item.ts';
import { makeFeed } from '../../pipeline/feeds/make.ts';
import { countRows, type Patience } from '../../search/search.ts';

const CHARACTERS_SHOWN = 4000;

export interface FeedPreview extends FeedCounts {
  /** How many rows the selection has. */
  found: number;
  /** False if the counts are of the first rows only. */
  is_complete: boolean;
  first: FeedItem[];
  /** How the file begins. */
  text: string;
}

export interface PreviewOptions extends Patience {
  /** How many rows to look at. */
  most?: number;
}

/** What a feed would hold if it were published now. It need not have been saved. */
export async function previewFeed(
  store: Store,
  destination: Destination,
  { most = Infinity, ...patience }: PreviewOptions = {},
): Promise<FeedPreview> {
  const feed = await openFeed(store, destination, patience);
  return withSpool(async (spool) => {
    const { counts, first, content } = await makeFeed(feed, spool, { most });
    let text = '';
    for (const piece of content(new Date())) if (text.length < CHARACTERS_SHOWN) text += piece.toString();
    const seen = counts.items + counts.left_out;
    const found = seen < most ? seen : await countRows(feed.search);
    return { ...counts, found, is_complete: found <= seen, first, text: text.slice(0, CHARACTERS_SHOWN) };
  });
}
