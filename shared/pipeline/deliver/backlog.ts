import { randomUUID } from 'node:crypto';
import { type Destination, type DestinationRow, isAlert, type Load, subscriptionOf } from '../../model/destination.ts';
import type { Store } from '../../model/store.ts';
import { searchableOf } from '../../search/declared.ts';
import { ratesVersion } from '../../search/rates.ts';
import { parseCursor } from '../../store/cursor.ts';
import { behindSince } from '../../store/follower.ts';
import { isHeld } from '../../store/lease.ts';
import { isTimeToLook, lateSince } from './alerts/timing.ts';
import { changedSince, isTimeToPublish } from './publish/timing.ts';

export function newLoad(earlier?: Load): Load {
  const follows_another = earlier && (earlier.sent > 0 || earlier.follows_another);
  return { id: randomUUID().slice(0, 8), started_at: new Date(), sent: 0, follows_another };
}

/** When the oldest change that the destination has yet to be sent was made, if there is one. */
export async function waitingSince(store: Store, destination: DestinationRow): Promise<Date | undefined> {
  if (isAlert(destination)) return lateSince(store, destination);
  const { complete, cursor, started_at } = destination.load;
  if (!complete || !cursor) return started_at;
  if (destination.type === 'feed') return changedSince(store, destination, cursor);
  // After a new rate its rows are listed again, which the log knows nothing of.
  if (parseCursor(cursor).listedTo) return destination.delivered_at ?? started_at;
  return behindSince(store, subscriptionOf(destination), cursor);
}

/** The version of the exchange rates, if they bear on the destination's rows. */
export async function ratesFor(store: Store, destination: Destination): Promise<string | undefined> {
  const { type, collection, currency, best } = destination;
  // A feed shows a release's lowest price, which is found among several currencies.
  const showsLowest = type === 'feed' && searchableOf(store, collection).keptBeside?.isStock;
  return currency || best || showsLowest ? ratesVersion(store) : undefined;
}

/** Whether a delivery should start now. One that is under way asks this again once it has let go, so none is missed. */
export async function isDue(store: Store, destination: DestinationRow): Promise<boolean> {
  const { lease, outage, asked, outbox = [] } = destination;
  const now = new Date();
  if (isHeld(lease)) return false;
  if (outage) return outage.not_before !== null && outage.not_before <= now;
  if (asked || outbox.length > 0) return true;
  if (isAlert(destination)) return isTimeToLook(store, destination);
  if ((await ratesFor(store, destination)) !== destination.load.rates) return true;
  if (destination.type === 'feed') return isTimeToPublish(store, destination);
  if (destination.send_at && destination.send_at <= now) return true;
  for (const [collection, cursor] of Object.entries(destination.load.linked ?? {}))
    if (await behindSince(store, { collection }, cursor)) return true;
  return (await waitingSince(store, destination)) !== undefined;
}

/** Without destinations this is one query of an empty collection. */
export async function dueDestinations(store: Store): Promise<DestinationRow[]> {
  // Every import asks this, so the fields that may be large stay behind.
  const options = { projection: { searches: 0, 'outbox.paragraphs': 0, 'feed.counts': 0 }, hint: { _id: 1 } };
  const all = await store.destinations.find({}, options).toArray();
  const verdicts = await Promise.all(all.map((destination) => isDue(store, destination)));
  return all.filter((_destination, place) => verdicts[place]);
}
