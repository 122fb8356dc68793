import { setTimeout as sleep } from 'node:timers/promises';
import { failureOf } from '../../../shared/base/errors.ts';
import { SECOND } from '../../../shared/base/limits.ts';
import { titleOf } from '../../../shared/model/change.ts';
import { type DestinationRow, isAlert } from '../../../shared/model/destination.ts';
import type { Message } from '../../../shared/model/message.ts';
import type { DeliverServices } from '../../../shared/model/services.ts';
import type { Store } from '../../../shared/model/store.ts';
import { replaceAddress } from '../../../shared/operations/destinations/address.ts';
import { previewFeed } from '../../../shared/operations/destinations/feed-preview.ts';
import { waitingChanges, waitingMessages } from '../../../shared/operations/destinations/preview.ts';
import {
  getDestination,
  listDestinations,
  removeDestination,
  saveDestinations,
  sendNow,
} from '../../../shared/operations/destinations/registry.ts';
import { type DestinationView, destinationViews } from '../../../shared/operations/destinations/view.ts';
import { asText } from '../../../shared/pipeline/deliver/alerts/markup.ts';
import { type DeliveryReport, deliver } from '../../../shared/pipeline/deliver/deliver.ts';
import { dropUnusedFeedFiles } from '../../../shared/pipeline/deliver/publish/files.ts';
import { openFeed } from '../../../shared/pipeline/feeds/feed.ts';
import { writeFeed } from '../../../shared/pipeline/feeds/make.ts';
import { readDestinationsFile } from '../../destinations-file.ts';
import { LocalFeeds } from '../../local/feeds.ts';
import { outsideWorld } from '../../local/outside.ts';
import { dataFolder } from '../../local/settings.ts';
import { type Options, storeFor } from '../context.ts';
import { sayFeedCounts } from '../feed-counts.ts';
import { CLI_MESSAGES } from '../messages.ts';
import { resources } from '../opened.ts';
import { pickKeys, print, printRows, QUIET, say, warn, write } from '../output.ts';

type Outcome = DeliveryReport & { id: string };

function withFeeds(store: Store): { store: Store; feeds: LocalFeeds } {
  return { store, feeds: new LocalFeeds(store, dataFolder()) };
}

/** An address is too long for a table's cell. */
async function printFeeds(views: DestinationView[]): Promise<void> {
  for (const { id, address, feed } of views) {
    if (!feed) continue;
    await print(`\n${id} is at ${address}`);
    if (feed.held)
      warn(`${id} would lose most of its items, so its last good file stays: see review ${feed.held.review_id}`);
    sayFeedCounts(feed, id);
  }
}

async function printDestinations(store: Store, rows: DestinationRow[], options: Options): Promise<void> {
  const views = await destinationViews(store, rows, withFeeds(store).feeds);
  await printRows(views, options, (view) => ({
    ...pickKeys(view, [
      'id',
      'type',
      'collection',
      'source',
      'status',
      'lag_seconds',
      'sent',
      'refused',
      'next_digest_at',
    ]),
    left_out: view.feed?.left_out,
    reason: view.error?.message,
  }));
  if (!options.json) await printFeeds(views);
}

export async function add(file: string, options: Options): Promise<void> {
  const destinations = readDestinationsFile(file);
  const store = await storeFor(options);
  const rows = await saveDestinations(store, destinations);
  await dropUnusedFeedFiles(withFeeds(store));
  for (const { id } of rows.filter(({ managed }) => managed))
    warn(`"${id}" is in destinations.yaml, which the next start or deploy applies again`);
  await printDestinations(store, rows, options);
}

export async function list(options: Options): Promise<void> {
  const store = await storeFor(options);
  await printDestinations(store, await listDestinations(store), options);
}

export async function remove(id: string, options: Options): Promise<void> {
  const store = await storeFor(options);
  const { managed, feed } = await removeDestination(store, id);
  await dropUnusedFeedFiles(withFeeds(store));
  say(`Removed "${id}". ${feed ? 'Its address has ended.' : 'What it was sent stays there.'}`);
  if (managed) say('Take it out of destinations.yaml too, or it will come back.');
}

export async function newAddress(id: string, options: Options): Promise<void> {
  const store = await storeFor(options);
  await replaceAddress(withFeeds(store), id);
  await printDestinations(store, [await getDestination(store, id)], options);
}

/** The whole file or, as JSON, its counts and first items. */
async function printFeed(store: Store, destination: DestinationRow, { json }: Options): Promise<void> {
  if (json) return print(JSON.stringify(await previewFeed(store, destination)));
  const feed = await writeFeed(await openFeed(store, destination), write);
  say(`Items: ${feed.items}. Nothing was published.`);
  sayFeedCounts(feed);
}

async function printMessages(messages: Message[], options: Options): Promise<void> {
  const plain = messages.map(({ subject, count, paragraphs }) => ({ subject, count, text: asText(paragraphs) }));
  if (options.json) return printRows(plain, options);
  if (plain.length === 0) say('Nothing new has matched, so nothing would be sent.');
  for (const { text } of plain) await print(`${text}\n`);
}

export async function preview(id: string, options: Options): Promise<void> {
  const store = await storeFor(options);
  const destination = await getDestination(store, id);
  if (destination.type === 'feed') return printFeed(store, destination, options);
  if (isAlert(destination))
    return printMessages(await waitingMessages(store, destination, outsideWorld().pageUrl), options);
  await printRows(waitingChanges(store, destination), options, ({ op, id, row }) => ({
    op,
    id,
    title: row && titleOf(row),
  }));
}

/** A person has asked, so any back-off is ignored. */
async function deliverInTurn(services: DeliverServices, id: string, stopped: AbortSignal): Promise<Outcome> {
  for (let hasWaited = false; ; hasWaited = true) {
    const report = await deliver(services, id, stopped);
    if (report) return { id, ...report };
    await getDestination(services.store, id);
    if (!hasWaited) say(`Waiting for another delivery to "${id}"…`);
    await sleep(SECOND / 2, undefined, { signal: stopped });
  }
}

export async function deliverCommand(id: string | undefined, options: Options): Promise<void> {
  const store = await storeFor(options);
  const rows = id === undefined ? await listDestinations(store) : [await getDestination(store, id)];
  for (const row of rows) await sendNow(store, row);
  const services = { ...withFeeds(store), telemetry: QUIET, ...outsideWorld() };
  const interrupted = new AbortController();
  const deliverAll = (some: DestinationRow[]): Promise<Outcome[]> =>
    Promise.all(some.map((row) => deliverInTurn(services, row.id, interrupted.signal)));
  let work = deliverAll(rows);
  // After Ctrl-C the leases are given back, so that the next delivery need not wait for them.
  resources.add(() => {
    interrupted.abort();
    return work;
  });
  const outcomes = await work;
  if (outcomes.some(({ refused }) => refused > 0)) {
    say('Some rows or recipients were refused, or a feed is held: see "sluice review list".');
    work = deliverAll(rows.filter(({ collection }) => collection === 'review_queue'));
    for (const { id: told, sent, outage } of await work) {
      const earlier = outcomes.find((outcome) => outcome.id === told) as Outcome;
      Object.assign(earlier, { sent: earlier.sent + sent, outage });
    }
  }

  const reports = outcomes.map(({ outage, ...counts }) => ({ ...counts, error: outage?.error ?? null }));
  await printRows(reports, options, ({ error, ...counts }) => ({ ...counts, reason: error?.message }));
  const feeds = (await listDestinations(store)).filter((row) => row.feed && (id ?? row.id) === row.id);
  if (!options.json) await printFeeds(await destinationViews(store, feeds, services.feeds));
  const failed = reports.find(({ error }) => error);
  if (failed?.error) {
    const { code, message, remedy } = failed.error;
    throw failureOf(CLI_MESSAGES.delivery_failed, { id: failed.id, cause: message, remedy }).coded(code);
  }
}
