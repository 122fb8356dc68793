import { type Notice, notice } from '../base/notices.ts';
import type { Feed } from '../model/format.ts';
import type { Tally } from '../model/paging.ts';
import type { NextPage } from '../model/services.ts';
import { doubtOfEmptyPage, doubtOfLoop, type FailedPage, isSameEnd, signOfMore } from './list-end.ts';
import { earlierPages, type FetchedPage } from './next-page.ts';
import type { Opening } from './opening.ts';
import { hashesOf, Overlap } from './overlap.ts';
import { hasShrunk, looksComplete, meetsStatedCount, NO_PAGES, withPage } from './tally.ts';

/** A server that filters after paging gives empty pages amid a list. Some give a new cursor for ever. */
const MOST_EMPTY_PAGES = 50;

export interface Page {
  feed: Feed;
  /** Set where there are several. */
  number?: number | undefined;
  /** The positions of the records that an earlier page has shown. */
  repeats?: Set<number> | undefined;
}

/** How to go from one page to the next. */
export interface Pager {
  maxPages: number;
  mayLeaveSite: boolean;
  pace: { interval: number };
  /** Undefined if this is the last. */
  addressAfter(page: FetchedPage): string | undefined;
  /** Whether to leave the rest to another fetch. */
  isOutOfTime(): boolean;
  fetch(address: string, number: number, first: Feed): Promise<FetchedPage | FailedPage>;
}

/** A source's pages, each fetched when the one before it has been used, and the verdict on whether they are all of it. */
export class Pages {
  /** Whether the pages were the whole source. It is known once they have all been read. */
  isWhole = false;
  /** Where another fetch is to go on, if time ran out. */
  rest: NextPage | undefined;
  readonly areSeveral: boolean;
  private tally: Tally;
  private last: FetchedPage;
  private emptyInARow = 0;
  private readonly addresses = new Set<string>();
  private readonly overlap = new Overlap();

  /** Without a pager, only the first is read. */
  constructor(
    private readonly first: FetchedPage,
    private readonly opening: Opening,
    private readonly pager?: Pager,
  ) {
    const { from } = opening;
    this.last = first;
    this.areSeveral = from !== undefined || pager?.addressAfter(first) !== undefined;
    this.tally = from?.tally ?? { ...NO_PAGES, flaw: earlierPages(first, this.areSeveral) };
    // The fetch that handed this page on saw records on it.
    if (from && first.feed.count === 0) this.tally = { ...this.tally, flaw: this.missingPage };
  }

  get interval(): number | undefined {
    return this.pager?.pace.interval;
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Page> {
    const { pager, first } = this;
    if (pager && this.areSeveral) {
      yield await this.accept(pager, first, hashesOf(first.feed));
      for (let page = await this.nextPage(pager); page; page = await this.nextPage(pager)) yield page;
      return;
    }
    this.tally = withPage(this.tally, first.feed);
    yield { feed: first.feed };
    this.end(signOfMore(this.tally, first.feed) ?? (meetsStatedCount(this.tally) ? undefined : first.feed.hintOfMore));
  }

  /** Fetches the next page. Where there is none to give, it sets `isWhole` or `rest`. */
  private async nextPage(pager: Pager): Promise<Page | undefined> {
    const { last, tally } = this;
    const more = signOfMore(tally, last.feed);
    const address = pager.addressAfter(last);
    if (!address) return this.end(more);
    if (this.addresses.has(address)) return this.end(doubtOfLoop(tally, last.feed, address === last.asked));
    if (!pager.mayLeaveSite && new URL(address).hostname !== new URL(last.answered).hostname)
      return this.stop(notice('next_page_elsewhere'));
    if (tally.pages >= pager.maxPages)
      return meetsStatedCount(tally) ? this.end(more) : this.stop(notice('stopped_at_pages', { most: pager.maxPages }));
    if (this.emptyInARow === MOST_EMPTY_PAGES) return this.end(notice('empty_page_points_on', { page: tally.pages }));

    const page = await pager.fetch(address, tally.pages + 1, this.first.feed);
    if (!('feed' in page)) {
      if (more || !(page.absence || looksComplete(tally))) throw page.error;
      return this.end(await this.checkForGap(pager, address, page));
    }
    if (page.feed.count === 0) {
      if (pager.addressAfter(page) && !meetsStatedCount(tally)) return this.accept(pager, page, []);
      if (more) return this.end(doubtOfEmptyPage(tally, last.feed, page.feed));
      return this.end(await this.checkForGap(pager, address, page));
    }
    const hashes = hashesOf(page.feed);
    if (this.overlap.hasPage(hashes))
      return this.end(doubtOfLoop(tally, last.feed, !more || this.overlap.isLatest(hashes)));
    if (!pager.isOutOfTime()) return this.accept(pager, page, hashes);
    // The next fetch starts on a page that is known to be there, so that it need not tell the end from a fault.
    this.rest = { url: address, tally, interval: pager.pace.interval };
    return undefined;
  }

  private async accept(pager: Pager, page: FetchedPage, hashes: number[]): Promise<Page> {
    const { feed } = page;
    const number = this.tally.pages + 1;
    const repeats = await this.overlap.repeatsIn(feed, hashes, async () => {
      const again = await pager.fetch(this.last.asked, number - 1, this.first.feed);
      return 'feed' in again ? again.feed : undefined;
    });
    this.overlap.add(hashes);
    this.addresses.add(page.asked).add(page.answered);
    this.emptyInARow = feed.count === 0 ? this.emptyInARow + 1 : 0;
    this.last = page;
    if (hasShrunk(this.tally, feed)) this.opening.options.warn(notice('list_shrank', { page: number }));
    this.tally = withPage(this.tally, feed);
    return { feed, number, repeats: new Set(repeats) };
  }

  /** A page has no records, and nothing said that it would. After a full page that may be a gap, so the next is asked for too. */
  private async checkForGap(pager: Pager, asked: string, page: FetchedPage | FailedPage): Promise<Notice | undefined> {
    if (looksComplete(this.tally)) return undefined;
    if ('feed' in page) {
      const { fault, namesNext, isLast } = page.feed;
      if (fault || namesNext || isLast) return fault ?? namesNext;
    }
    const beyond = pager.addressAfter({ ...this.last, asked });
    const answer = beyond && (await pager.fetch(beyond, this.tally.pages + 2, this.first.feed));
    return !answer || isSameEnd(page, answer) ? undefined : this.missingPage;
  }

  private get missingPage(): Notice {
    return notice('page_missing', { page: this.tally.pages + 1 });
  }

  private end(doubt: Notice | undefined): undefined {
    const reason = this.tally.flaw ?? doubt;
    this.isWhole = reason === undefined;
    if (reason && !this.opening.wantsLatestOnly) this.opening.options.warn(notice('only_a_part', { sign: reason }));
    return undefined;
  }

  private stop(warning: Notice): undefined {
    this.opening.options.warn(warning);
    return undefined;
  }
}
