import { DAY, fromNow } from '../../../base/limits.ts';
import { withSpool } from '../../../base/spool.ts';
import { UPKEEP } from '../../../model/change.ts';
import { FEED_FORMATS, type FeedFormat } from '../../../model/feed.ts';
import type { Publication, PublishedFile } from '../../../model/publication.ts';
import { hasRelativeDates } from '../../../search/selection.ts';
import { latestCursor } from '../../../store/follower.ts';
import { LeaseLost } from '../../../store/lease.ts';
import { closeSuperseded, raiseReviews } from '../../../store/reviews.ts';
import { inTransaction } from '../../../store/transaction.ts';
import { openFeed } from '../../feeds/feed.ts';
import { type MadeFeed, makeFeed } from '../../feeds/make.ts';
import { ratesFor, waitingSince } from '../backlog.ts';
import type { Turn } from '../receiver.ts';
import { dropUnusedFeedFiles, feedFilesOf, throwWithoutTokens } from './files.ts';
import { baselineOf, holdOf, isSuspicious, reviewOfHold } from './hold.ts';
import { changedSince, isMidway, isTimeToPublish, nextLook } from './timing.ts';

/** An unchanged file is written again after so long, so that the date in it shows that the feed is alive. */
const OLDEST_FILE = 7 * DAY;

async function write(turn: Turn, { content, digest, counts: { items } }: MadeFeed): Promise<PublishedFile> {
  const { services, lease, tally, stopped } = turn;
  const { token } = lease.row.feed as Publication;
  const written_at = new Date();
  const { contentType } = FEED_FORMATS[lease.row.format as FeedFormat];
  async function* whileWanted(): AsyncGenerator<Buffer> {
    for (const block of content(written_at)) {
      stopped.throwIfAborted();
      yield block;
    }
    await lease.update({ store: services.store });
  }
  const version = await feedFilesOf(services).write(token, contentType, whileWanted()).catch(throwWithoutTokens);
  tally.sent += items;
  return { version, digest, content_type: contentType, items, written_at };
}

/** Makes the feed anew from its rows, and publishes it if it has changed and is not suspicious. */
async function remake(turn: Turn, served: PublishedFile | undefined, rates: string | undefined): Promise<void> {
  const { services, lease, tally, stopped } = turn;
  const { store } = services;
  const destination = lease.row;
  const earlier = destination.feed as Publication;
  const started = new Date();
  // Taken before the rows are read, so that whatever changes meanwhile is after it.
  const cursor = await latestCursor(store);
  const wasMidway = await isMidway(store, destination, (await waitingSince(store, destination)) ?? started);
  const opened = await openFeed(store, destination);
  const { scope } = opened.search;

  const { counts, file, held } = await withSpool(async (spool) => {
    const made = await makeFeed(opened, spool, { stopped });
    const proposed = baselineOf(destination, made.counts, started);
    if (await isSuspicious(scope, destination, proposed))
      return { ...made, file: earlier.file, held: holdOf(destination, proposed) };
    const isUnchanged = made.digest === served?.digest && served.written_at > fromNow(-OLDEST_FILE);
    return { ...made, file: isUnchanged ? served : await write(turn, made), held: undefined };
  });

  // A loss that comes in several steps of one import is judged as a whole.
  const isPartOfALoss =
    counts.items < (earlier.baseline?.items ?? 0) &&
    destination.load.complete &&
    (wasMidway || (await changedSince(store, destination, cursor)));
  const baseline = held || isPartOfALoss ? earlier.baseline : baselineOf(destination, counts, started);
  const took = Date.now() - started.getTime();
  await inTransaction(store, UPKEEP, async (tx) => {
    await lease.update(tx, {
      $set: {
        feed: { token: earlier.token, file, counts, took, baseline, held },
        load: { ...destination.load, cursor, rates, complete: true, sent: file?.items ?? 0 },
        send_at: nextLook(hasRelativeDates(scope, destination), took),
        delivered_at: file?.written_at,
      },
      $unset: { outage: true },
    });
    if (held) await raiseReviews(tx, [reviewOfHold(destination, held, counts)]);
    else if (earlier.held) await closeSuperseded(tx, [earlier.held.review_id], 'feed_published_since');
  });
  if (held && !earlier.held) tally.refused++;
}

/** Moves the cursor past changes that do not bear on the feed, so that each check for its own need not read them again. */
async function skipOtherChanges({ services: { store }, lease }: Turn): Promise<void> {
  const cursor = await latestCursor(store);
  if (cursor !== lease.row.load.cursor && !(await waitingSince(store, lease.row)))
    await lease.update({ store }, { $set: { 'load.cursor': cursor } });
}

export async function publish(turn: Turn): Promise<void> {
  const { services, lease } = turn;
  const { store } = services;
  const destination = lease.row;
  const { token, file, held } = destination.feed as Publication;
  const versions = await feedFilesOf(services).list().catch(throwWithoutTokens);
  // A crash may have come between the file and its record, or a command may have published to a folder of its own.
  const served = versions.get(token) === file?.version ? file : undefined;
  const rates = await ratesFor(store, destination);
  const isAsRecorded = (served || held) && rates === destination.load.rates && !destination.outage;
  try {
    if (!isAsRecorded || (await isTimeToPublish(store, destination))) await remake(turn, served, rates);
    else await skipOtherChanges(turn);
  } catch (error) {
    // The feed may have been removed, or its address replaced, just before its file was put in place.
    if (error instanceof LeaseLost) await dropUnusedFeedFiles(services);
    throw error;
  }
}
