import { randomUUID } from 'node:crypto';
import { MinKey } from 'mongodb';
import type { DestinationRow, Load } from '../../model/destination.ts';
import type { Store } from '../../model/store.ts';
import { cursorText, parseCursor } from '../../store/cursor.ts';
import { isHeld } from '../../store/lease.ts';
import { logPosition, numberChanges } from '../../store/log-numbers.ts';

export function newLoad(): Load {
  return { id: randomUUID().slice(0, 8), started_at: new Date(), sent: 0 };
}

/**
 * Before the first existing row. Unlike no cursor at all it also marks a place in the log, so that a row which was in
 * an unanswered first batch, and is then deleted, is not forgotten.
 */
export async function firstCursor(store: Store): Promise<string> {
  await numberChanges(store);
  return cursorText({ number: (await logPosition({ store })).numbered, listedTo: { _id: new MinKey() } });
}

/** When the oldest change that the destination has yet to be sent was made, if there is one. */
export async function behindSince(store: Store, { collection, load }: DestinationRow): Promise<Date | undefined> {
  if (!load.complete || load.cursor === undefined) return load.started_at;
  const { number, within } = parseCursor(load.cursor);
  const options = { projection: { at: 1 }, sort: { number: 1 as const }, hint: { number: 1 } };
  // In this order, a row that is numbered in between is seen by the second query.
  const unnumbered = await store.changes.findOne({ number: 0, collections: collection }, options);
  const next = within === undefined ? number + 1 : number;
  const numbered = await store.changes.findOne({ number: { $gte: next }, collections: collection }, options);
  return (numbered ?? unnumbered)?.at;
}

/** Whether a delivery should start now. One that is under way asks this again once it has let go, so none is missed. */
export async function isDue(store: Store, destination: DestinationRow): Promise<boolean> {
  const { lease, outage, asked, resend } = destination;
  const now = new Date();
  if (isHeld(lease)) return false;
  if (outage) return outage.not_before <= now;
  return asked === true || resend.length > 0 || (await behindSince(store, destination)) !== undefined;
}

/** Without destinations this is one query of an empty collection. */
export async function dueDestinations(store: Store): Promise<DestinationRow[]> {
  const all = await store.destinations.find().toArray();
  const verdicts = await Promise.all(all.map((destination) => isDue(store, destination)));
  return all.filter((_destination, place) => verdicts[place]);
}
