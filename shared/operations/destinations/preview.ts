import { SECOND } from '../../base/limits.ts';
import { type Destination, type DestinationRow, subscriptionOf } from '../../model/destination.ts';
import type { Message } from '../../model/message.ts';
import type { Store } from '../../model/store.ts';
import { compose } from '../../pipeline/deliver/alerts/compose.ts';
import { itemsFor } from '../../pipeline/deliver/alerts/items.ts';
import { PageLinks } from '../../pipeline/deliver/alerts/links.ts';
import { findNews } from '../../pipeline/deliver/alerts/round.ts';
import { Copy } from '../../pipeline/deliver/copy.ts';
import { mayShowEarlierValues } from '../../pipeline/deliver/delivery.ts';
import { isOwnRefusal } from '../../pipeline/deliver/refusals.ts';
import { Selector } from '../../pipeline/deliver/selector.ts';
import { allChanges, type Change } from '../../store/follow.ts';

const ROWS_IN_AN_EXAMPLE = 5;
/** With `searches`, so many of the selection's rows are looked through for some that are under one. */
const ROWS_SEARCHED = 300;
const LONGEST_SEARCH = 10 * SECOND;
const AT_A_TIME = 500;

/** The messages that an alert would be sent now. */
export async function waitingMessages(
  store: Store,
  destination: DestinationRow,
  pageUrl: string,
  deadline = Infinity,
): Promise<Message[]> {
  const { message } = await findNews(store, destination, pageUrl, deadline);
  const stored = (destination.outbox ?? []).map(({ subject, paragraphs, count }) => ({ subject, paragraphs, count }));
  return [...stored, ...(message ? [message] : [])];
}

/** What a message would look like if some of the stored matches were new. The alert need not have been saved. */
export async function exampleMessage(
  store: Store,
  destination: Destination,
  pageUrl: string,
): Promise<Message | undefined> {
  const selector = await Selector.of(store, destination);
  const rows = await selector.sample(destination.searches ? ROWS_SEARCHED : ROWS_IN_AN_EXAMPLE, LONGEST_SEARCH);
  const matches = [...(await selector.wantedAmong(rows))].map(([row, sections]) => ({ row, sections }));
  const links = new PageLinks(pageUrl, destination, selector.scope.searchable);
  return compose(
    await itemsFor(selector.scope, destination, links, matches.slice(0, 2 * ROWS_IN_AN_EXAMPLE)),
    destination,
    links,
  );
}

/** The changes that an index or a webhook would be sent now. */
export async function* waitingChanges(store: Store, destination: DestinationRow): AsyncGenerator<Change> {
  const { load } = destination;
  const copy = new Copy(store, destination);
  const withEarlierValues = await mayShowEarlierValues(store);
  const batch: Change[] = [];
  for await (const change of allChanges(store, {
    ...subscriptionOf(destination),
    since: load.cursor,
    withEarlierValues,
  })) {
    if (!isOwnRefusal(destination, change)) batch.push(change);
    if (batch.length === AT_A_TIME) yield* await copy.narrow(batch.splice(0), load);
  }
  yield* await copy.narrow(batch, load);
}
