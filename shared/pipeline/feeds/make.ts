import { createHash } from 'node:crypto';
import { failure } from '../../base/errors.ts';
import { type Spool, withSpool } from '../../base/spool.ts';
import type { FeedCounts } from '../../model/publication.ts';
import type { Feed } from './feed.ts';
import type { FeedItem } from './item.ts';
import { LeftOutTally } from './left-out.ts';

const FIRST_ITEMS = 10;

/** A feed's file, which is not written anywhere yet. */
export interface MadeFeed {
  counts: FeedCounts;
  first: FeedItem[];
  /** The same for two files that differ only in their dates. */
  digest: string;
  /** It can be read while the spool is open. */
  content(date: Date): Generator<Buffer>;
}

interface MakeOptions {
  /** How many rows to look at. */
  most?: number | undefined;
  mostBytes?: number | undefined;
  stopped?: AbortSignal;
}

/** Goes through the feed's rows. The body waits in the spool, since the head may list what it holds. */
export async function makeFeed(
  feed: Feed,
  spool: Spool,
  { most, mostBytes = Infinity, stopped }: MakeOptions = {},
): Promise<MadeFeed> {
  const [hash, leftOut] = [createHash('sha256'), new LeftOutTally()];
  const first: FeedItem[] = [];
  let items = 0;
  for await (const part of feed.parts(most)) {
    stopped?.throwIfAborted();
    spool.append(part.text);
    if (spool.length > mostBytes) throw failure('feed_too_large_to_export');
    hash.update(part.text);
    leftOut.add(part.leftOut);
    first.push(...part.items.slice(0, FIRST_ITEMS - first.length));
    items += part.items.length;
  }
  spool.append(feed.foot);
  return {
    counts: { items, left_out: leftOut.count, reasons: leftOut.reasons, notices: await feed.notices() },
    first,
    digest: hash.update(feed.head(new Date(0))).digest('hex'),
    *content(date) {
      yield Buffer.from(feed.head(date));
      yield* spool.since(0).blocks();
    },
  };
}

/** Gives `write` the feed's file. Nothing is written until every row is read, so a failure leaves no half of a file. */
export function writeFeed(feed: Feed, write: (bytes: Buffer) => unknown, mostBytes?: number): Promise<FeedCounts> {
  return withSpool(async (spool) => {
    const { counts, content } = await makeFeed(feed, spool, { mostBytes });
    for (const block of content(new Date())) await write(block);
    return counts;
  });
}
