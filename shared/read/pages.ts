import { SluiceError } from '../base/errors.ts';
import { shortHash } from '../base/hash.ts';
import { firstOf } from '../base/lists.ts';
import { type Notice, notice } from '../base/notices.ts';
import type { Warn } from '../base/warnings.ts';
import type { Feed } from '../model/format.ts';
import { isUnparsed } from '../model/records/unparsed.ts';
import type { NextPage } from '../model/services.ts';
import { type Answered, isGuessed, nextAddress, type Paging } from './next-page.ts';

const COMPARED_RECORDS = 100;
const PAST_THE_END = [204, 404, 410, 416];

export interface Page {
  feed: Feed;
  /** Set where there are several. */
  number?: number | undefined;
}

/** How to go from one page to the next. */
export interface Route {
  paging: Paging;
  maxPages: number;
  /** When to leave the rest to another fetch. */
  deadline: number;
  mayLeaveSite: boolean;
  /** Undefined where the answer is blank. */
  fetch(address: string, first: Feed): Promise<Answered | undefined>;
}

/** A server that does not know a parameter, or has run out of pages, may give a page again under a new address. */
function likenessOf({ records, count }: Feed): string {
  const texts = firstOf(records, COMPARED_RECORDS).map((record) =>
    isUnparsed(record) ? record.bytes().toString() : JSON.stringify(record.data),
  );
  return shortHash(String(count), ...texts);
}

/** A source's pages, each fetched when the one before it has been used, and the verdict on whether they are all of it. */
export class Pages {
  /** Known once they have all been taken. */
  isWhole = false;
  /** Where to go on, if time ran out. */
  rest: NextPage | undefined;
  private number: number;
  private records: number;
  private readonly recordsOnFirst: number;
  private last: Answered;
  private flaw: Notice | undefined;
  private readonly seen = new Set<string>();

  /** Without a route, only the first is read. `warnOfPart` is told why the pages are not the whole source. */
  constructor(
    private readonly first: Answered,
    private readonly warn: Warn,
    private readonly warnOfPart: (sign: Notice) => void,
    private readonly route?: Route,
    private readonly from?: NextPage,
  ) {
    this.last = first;
    this.number = from?.number ?? 1;
    this.records = from?.records ?? 0;
    this.recordsOnFirst = from?.recordsOnFirst ?? first.feed.count;
    this.flaw = from ? from.flaw : first.feed.before;
  }

  get areSeveral(): boolean {
    return this.from !== undefined || this.following(this.first) !== undefined;
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Page> {
    const { route, first, areSeveral } = this;
    if (!route || !areSeveral) {
      yield { feed: first.feed };
      this.end(first.feed.more ?? (this.following(first, true) ? notice('links_to_next_page') : undefined));
      return;
    }
    this.seen.add(likenessOf(first.feed));
    for (let page: Answered | undefined = first; page; page = await this.turn(route)) {
      this.last = page;
      this.records += page.feed.count;
      this.flaw ??= page.feed.fault;
      this.seen.add(page.asked).add(page.answered);
      yield { feed: page.feed, number: this.number };
    }
  }

  private following({ feed, ...page }: Answered, evenIfEmpty = false): string | undefined {
    if (!this.route) return undefined;
    if (feed.count === 0 && (!evenIfEmpty || isGuessed(this.route.paging))) return undefined;
    return nextAddress(this.route.paging, { ...page, feed });
  }

  /** The next page, or else the verdict. */
  private async turn(route: Route): Promise<Answered | undefined> {
    const { last, number } = this;
    const address = this.following(last);
    if (!address) return this.end(last.feed.after ?? this.shortfall());
    if (this.seen.has(address)) return this.endUnproven(notice('pages_loop', { page: number }));
    if (!route.mayLeaveSite && new URL(address).hostname !== new URL(last.answered).hostname)
      return this.stop(notice('next_page_elsewhere'));
    if (number >= route.maxPages)
      return this.isCounted ? this.end(undefined) : this.stop(notice('stopped_at_pages', { most: route.maxPages }));

    const page = await route.fetch(address, this.first.feed).catch((error) => {
      if (isGuessed(route.paging) && this.isPastTheEnd(error)) return undefined;
      throw error;
    });
    if (!page || page.feed.count === 0) {
      const pointsOn = page ? this.following(page, true) : !isGuessed(route.paging);
      if (pointsOn) return this.endUnproven(notice('empty_page_points_on', { page: number + 1 }));
      return this.end(page?.feed.after ?? page?.feed.fault ?? this.shortfall());
    }
    const likeness = likenessOf(page.feed);
    if (this.seen.has(likeness)) return this.endUnproven(notice('pages_loop', { page: number }));
    // The next fetch starts on a page that is known to be there, so that it need not tell the end from a fault.
    if (Date.now() > route.deadline) {
      const { records, recordsOnFirst, flaw } = this;
      this.rest = { url: address, number: number + 1, records, recordsOnFirst, flaw };
      return undefined;
    }
    this.seen.add(likeness);
    this.number++;
    return page;
  }

  private get isCounted(): boolean {
    const { total, pages } = this.last.feed;
    return total ? total.count === this.records : pages?.count === this.number;
  }

  private get endsShort(): boolean {
    return this.last.feed.count < this.recordsOnFirst;
  }

  /** Servers refuse a page beyond the last in many ways. Most of those could also be a fault, unless the end is in sight. */
  private isPastTheEnd(error: unknown): boolean {
    if (!(error instanceof SluiceError) || (this.last.feed.after && !this.isCounted)) return false;
    const status = 'status' in error ? Number(error.status) : undefined;
    if (status && PAST_THE_END.includes(status)) return true;
    const isRefusal = status ? status === 400 || status === 422 : /NOT_A_FEED|INVALID_CONFIG/.test(error.code);
    return isRefusal && (this.endsShort || this.isCounted);
  }

  private shortfall(): Notice | undefined {
    const { total, pages } = this.last.feed;
    if (total && total.count > this.records) return notice('holds_fewer', { sign: total.sign, count: this.records });
    return pages && pages.count > this.number ? pages.sign : undefined;
  }

  /** The pages end in a way that a broken server's would too. */
  private endUnproven(doubt: Notice): undefined {
    const isProven = this.isCounted || (this.endsShort && !this.last.feed.after);
    return this.end(isProven ? this.shortfall() : doubt);
  }

  private end(sign: Notice | undefined): undefined {
    const reason = this.areSeveral ? (this.flaw ?? sign) : sign;
    this.isWhole = reason === undefined;
    if (reason) this.warnOfPart(reason);
    return undefined;
  }

  private stop(warning: Notice): undefined {
    this.warn(warning);
    return undefined;
  }
}
