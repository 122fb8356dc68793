import { MINUTE } from '../../../base/limits.ts';
import type { AnyRow } from '../../../model/change.ts';
import { type DestinationRow, subscriptionOf } from '../../../model/destination.ts';
import type { Message } from '../../../model/message.ts';
import type { Store } from '../../../model/store.ts';
import { groupOf } from '../../../search/cheapest.ts';
import { groupingOf } from '../../../search/search.ts';
import type { Change } from '../../../store/follow.ts';
import { follow, latestCursor } from '../../../store/follower.ts';
import { followLog } from '../../follow-log.ts';
import { compareGroups } from '../best-offers.ts';
import { Matches } from '../matches.ts';
import { isOwnRefusal } from '../refusals.ts';
import { Selector } from '../selector.ts';
import { compose } from './compose.ts';
import { type Item, itemsFor, type Match, rulesOf } from './items.ts';
import { PageLinks } from './links.ts';

const BATCH_SIZE = 500;
/** A round holds something of each row that matches. What is left after so many is the next round's. */
const MOST_ROWS = 100_000;
const LONGEST_WAIT_FOR_STORIES = MINUTE;

/** What an alert has found in the log since its cursor. */
export interface Findings {
  message: Message | undefined;
  /** The rows that the message tells of. */
  ids: string[];
  /** How far the log was read, and whether that is its end. */
  cursor: string;
  isComplete: boolean;
}

/** Judges each changed row as it is now against what it was at the alert's cursor. It writes nothing of the alert's. */
class Round {
  readonly items = new Map<string, Item>();
  /** For each matching row that has changed: the values that it had at the cursor, or null if it is new. */
  readonly earliest = new Map<string, AnyRow | null>();
  readonly links: PageLinks;

  constructor(
    private readonly selector: Selector,
    private readonly destination: DestinationRow,
    pageUrl: string,
  ) {
    this.links = new PageLinks(pageUrl, destination, selector.scope.searchable);
  }

  async take(changes: Change[]): Promise<void> {
    const { selector, destination, earliest } = this;
    const current = changes.filter((change) => this.isListed(change.row) && !isOwnRefusal(destination, change));
    const wanted = await selector.wantedAmong(current.map(({ row }) => row as AnyRow));
    const matches = current.flatMap(({ id, row, before = {} }): Match[] => {
      const sections = row && wanted.get(row);
      if (!sections) return [];
      const known = earliest.get(id);
      const values = known === undefined ? before : known && { ...before, ...known };
      earliest.set(id, values);
      return [{ row, sections, earlier: values ? { ...row, ...values } : undefined }];
    });
    // A row that comes up again is judged afresh.
    for (const { id } of changes) this.items.delete(id);
    const news = await this.newsAmong(await this.bestAmong(matches));
    for (const item of await itemsFor(selector.scope, destination, this.links, news)) this.items.set(item.id, item);
  }

  /** False for a row that is gone, or has left its source. */
  private isListed(row: AnyRow | null | undefined): row is AnyRow {
    const { store, collection } = this.selector.scope;
    return Boolean(row && !row[store.collections[collection]?.removedMark ?? 'deleted_at']);
  }

  /** With `best`, an offer is no news while a rival is cheaper. */
  private async bestAmong(matches: Match[]): Promise<Match[]> {
    const grouping = groupingOf(this.selector.scope);
    if (!grouping || matches.length === 0) return matches;
    const { winners } = await compareGroups(
      this.selector,
      grouping,
      matches.map(({ row }) => groupOf(grouping, row)),
    );
    const ids = new Set(winners.map(({ _id }) => _id));
    return matches.filter(({ row }) => ids.has(row._id));
  }

  private async newsAmong(matches: Match[]): Promise<Match[]> {
    const { selector, destination } = this;
    const { toldAgain } = rulesOf(selector.scope);
    const earlierRows = matches.flatMap(({ earlier }) => (this.isListed(earlier) ? [earlier] : []));
    const [wasUnder, told] = await Promise.all([
      selector.wantedAmong(earlierRows),
      new Matches(selector.scope.store, destination.load).among(
        matches.map(({ row }) => String(row._id)),
        destination.load.cursor,
      ),
    ]);
    return matches.flatMap((match) => {
      const { row, earlier } = match;
      const reason = earlier && toldAgain?.(earlier, row);
      if (reason) return [{ ...match, reason }];
      const sections = match.sections.filter((position) => !(earlier && wasUnder.get(earlier)?.includes(position)));
      return sections.length > 0 && !told.has(String(row._id)) ? [{ ...match, sections }] : [];
    });
  }
}

/** Reads the log from an alert's cursor, to its end or until `deadline`. */
export async function findNews(
  store: Store,
  destination: DestinationRow,
  pageUrl: string,
  deadline: number,
  stopped?: AbortSignal,
): Promise<Findings> {
  const selector = await Selector.of(store, destination);
  const round = new Round(selector, destination, pageUrl);
  const isOver = (): boolean => Boolean(stopped?.aborted) || Date.now() > deadline || round.earliest.size >= MOST_ROWS;
  // The latest articles may not be in their stories yet.
  if (rulesOf(selector.scope).storiesOf) {
    const until = Math.min(deadline, Date.now() + LONGEST_WAIT_FOR_STORIES);
    await followLog(store, () => isOver() || Date.now() > until, until);
  }

  let { cursor } = destination.load;
  const isComplete = await follow(
    store,
    {
      subscription: subscriptionOf(destination),
      batchSize: BATCH_SIZE,
      withEarlierValues: true,
      cursor: () => cursor,
      // What the log has forgotten cannot be told from the archive.
      async begin() {
        cursor = await latestCursor(store);
      },
      async take(page) {
        await round.take(page.items);
        cursor = page.cursor;
      },
    },
    isOver,
  );
  const message = compose([...round.items.values()], destination, round.links);
  return { message, ids: [...round.items.keys()], cursor: cursor as string, isComplete };
}
