import { problemOf } from '../../../base/errors.ts';
import { fromNow, MINUTE } from '../../../base/limits.ts';
import { present } from '../../../base/lists.ts';
import { notice } from '../../../base/notices.ts';
import { quote } from '../../../base/warnings.ts';
import type { RawRecord } from '../../../model/records/raw.ts';
import type { Supplier, SupplierContext, Wanting } from '../../../model/supplier.ts';
import { normaliseArticle } from '../article.ts';
import { hashOfValue, isOwnArticle, mayChange } from '../notes.ts';
import type { Arrival, Recogniser } from '../recogniser.ts';
import { hasSameDate } from '../retitle.ts';
import type { MarketItem } from '../rows.ts';
import { Crawler } from './crawler.ts';
import { articlesWithTexts, unlessShared } from './shared-text.ts';
import { FROM_FEED, fromPage, type PageSupplement } from './state.ts';
import type { Verdict } from './verdict.ts';

const MOST_TRIES = 4;
/** After the first, second and third failure. */
const MINUTES_TO_WAIT = [10, 60, 6 * 60];
const MOST_RETRIES_IN_A_RUN = 200;

/** A page to be fetched. */
interface Visit {
  item: MarketItem;
  earlierTries: number;
  /** The hash of the whole text that is stored for it. */
  storedText?: string | undefined;
}

/** Fetches the page of each article whose whole text is neither in the feed nor stored already. */
export class PageSupplier implements Supplier {
  private readonly crawler: Crawler;

  constructor(private readonly context: SupplierContext) {
    this.crawler = new Crawler(context);
  }

  async supply(records: Wanting[]): Promise<(PageSupplement | undefined)[]> {
    const { store, mapping } = this.context;
    const arrivals = records.map((record) => this.lackingText(record));
    const articles = arrivals.filter(present).map(({ row }) => row);
    const known =
      store && articles.length > 0
        ? await (await import('../recogniser.ts')).Recogniser.read({ store }, mapping.sourceId, articles)
        : undefined;
    const pages = await Promise.all(
      arrivals.map(async (arrival) => {
        const visit = arrival && this.visitFor(arrival, known);
        return visit && { visit, verdict: await this.crawler.read(visit.item) };
      }),
    );
    const given = pages.filter(present).map(({ visit, verdict }) => ({ ...visit.item, raw_text: verdict.text }));
    const texts = given.map(({ raw_text }) => raw_text).filter(Boolean);
    const withTexts = [...given, ...(store ? await articlesWithTexts(store, mapping.sourceId, texts) : [])];
    return pages.map(
      (page) => page && this.supplementOf(page.visit, unlessShared(page.visit.item, page.verdict, withTexts)),
    );
  }

  /** The records whose pages are due for another try. A run by hand tries them all, due or not. */
  async unfinished(): Promise<RawRecord[]> {
    const { store, source, trigger } = this.context;
    const due = trigger === 'schedule' ? Date.now() : Number.MAX_SAFE_INTEGER;
    const notes = await store?.article_notes
      .find(
        { source_id: source.id, 'retry.at': { $lte: due } },
        { sort: { 'retry.at': 1 }, limit: MOST_RETRIES_IN_A_RUN },
      )
      .toArray();
    return (notes ?? []).flatMap(({ retry }) => (retry?.record ? [JSON.parse(retry.record)] : []));
  }

  private lackingText({ fields, sharedClues = [] }: Wanting): Arrival | undefined {
    const { problem, sharedLink = false } = fields.record;
    if (problem || !fields.url() || !(fields.title() || fields.summary())) return undefined;
    const row = normaliseArticle(fields, this.context.mapping);
    return row.fullText?.whole ? undefined : { row, sharedLink, sharedClues };
  }

  private visitFor(arrival: Arrival, known: Recogniser | undefined): Visit | undefined {
    const { item } = arrival.row;
    const { source, mapping } = this.context;
    const same = known?.same(arrival);
    const stored = same ?? known?.underOtherTitle(arrival).find((other) => hasSameDate(other, item));
    const note = stored && known?.noteOn(stored);
    const storedText = note?.whole && note.wrote.raw_text;
    // A text may have been corrected along with its headline.
    if (!same) return { item, earlierTries: 0, storedText };

    const isOwnFromFormat1 = isOwnArticle(note) && same.raw_text === item.raw_text;
    if (!mayChange(same, note, 'raw_text') && !isOwnFromFormat1) return undefined;
    const earlierTries = note?.retry?.tries ?? 0;
    const isWhole = !note?.retry && (note?.whole === FROM_FEED || note?.whole === fromPage(mapping.settings));
    const isDue = source.config.mode === 'full' || (!isWhole && earlierTries < MOST_TRIES);
    return isDue ? { item, earlierTries, storedText } : undefined;
  }

  private supplementOf(
    { item, earlierTries, storedText }: Visit,
    { text, fault, isUnrelated = false }: Verdict,
  ): PageSupplement {
    if (!fault) return { text };
    const { code, message, notice: cause } = problemOf(fault);
    const tries = code === 'BLOCKED_URL' ? MOST_TRIES : earlierTries + (cause?.key === 'no_time_for_page' ? 0 : 1);
    const isLast = tries >= MOST_TRIES;
    // With no teaser to take its place, a stored text goes only if it is plainly something else.
    const isStoredRefused = storedText === hashOfValue(text) && (item.raw_text !== '' || isUnrelated);
    const outcome = isLast ? 'teaser_for_good' : 'teaser_for_now';
    const key = storedText && !isStoredRefused ? 'page_not_read_again' : outcome;
    this.context.warn(notice(key, { title: quote(item.title), cause: cause ?? message }));
    const wait = (MINUTES_TO_WAIT[tries - 1] ?? 0) * MINUTE;
    return { tries, ...(!isLast && { at: fromNow(wait).getTime() }), ...(isStoredRefused && { isStoredRefused }) };
  }
}
