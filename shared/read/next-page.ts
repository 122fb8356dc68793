import { unescape as decoded } from 'node:querystring';
import type { Notice } from '../base/notices.ts';
import type { Feed } from '../model/format.ts';
import type { Config } from '../model/source.ts';
import { isWebAddress, resolveLink } from '../values/link.ts';

type Paging = Config['paging'];

const COUNTS_RECORDS = /offset|skip|start|from/i;
const COUNTS_PAGES = /^p$|(?<!per.?)page(?!.?(?:size|limit|len))/i;
const PERCENT_ENCODED = /^(?:[\w.~+/=,:-]|%[\da-f]{2})+$/i;

/** One answer, with the address that was asked for and the one that gave it. */
export interface FetchedPage {
  asked: string;
  answered: string;
  feed: Feed;
}

export function pointerPathOf(paging: Paging): string | undefined {
  if (typeof paging !== 'object') return undefined;
  if ('next' in paging) return paging.next;
  return 'from' in paging ? paging.from : undefined;
}

function withParam(address: string, name: string, value: string | number): string {
  const url = new URL(address);
  url.searchParams.set(name, String(value));
  return url.href;
}

/** Some servers give a cursor ready for the query, and some give the whole address. */
function withCursor(address: string, name: string, cursor: string): string {
  if (isWebAddress(cursor)) return cursor;
  return withParam(address, name, PERCENT_ENCODED.test(cursor) ? decoded(cursor) : cursor);
}

function asksForLaterPage(address: string): boolean {
  return [...new URL(address).searchParams].some(
    ([name, value]) => Number(value) > (COUNTS_RECORDS.test(name) ? 0 : COUNTS_PAGES.test(name) ? 1 : Infinity),
  );
}

/** How a first answer says that records come before it. An `offset` may instead be where the next page starts. */
export function earlierPages({ asked, feed }: FetchedPage, hasNext: boolean): Notice | undefined {
  const { saysEarlier, offset, count, pointer, isLast, total } = feed;
  if (saysEarlier || !offset) return saysEarlier;
  const fitsNextPage = offset.count === count || String(offset.count) === pointer;
  const isSettled = hasNext || isLast || total?.count === count;
  return fitsNextPage && isSettled && asked && !asksForLaterPage(asked) ? undefined : offset.sign;
}

/** Where the page after this one is. Undefined if it is the last. A cursor for a request's body is taken as it is. */
export function nextAddress(
  paging: Paging,
  { asked, answered, feed }: FetchedPage,
  isInBody: boolean,
): string | undefined {
  if (typeof paging !== 'object') return feed.next;
  if (feed.isLast) return undefined;
  if ('next' in paging) return resolveLink(feed.pointer, answered);
  if ('from' in paging) return feed.pointer && (isInBody ? withParam : withCursor)(asked, paging.param, feed.pointer);
  if (feed.count === 0 && !feed.saysMore) return undefined;

  const { param, step } = paging;
  const isOffset = COUNTS_RECORDS.test(param) || (step ?? 1) > 1;
  const written = Number.parseInt(new URL(asked).searchParams.get(param) ?? '', 10);
  const current = Number.isNaN(written) ? Number(!isOffset) : written;
  // A server may give fewer than it was asked for, and a whole step would then pass over the rest.
  return withParam(asked, param, current + (isOffset ? Math.min(step ?? feed.count, feed.count) : 1));
}
