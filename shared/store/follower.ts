import type { Collection } from 'mongodb';
import { SluiceError } from '../base/errors.ts';
import { asList } from '../base/lists.ts';
import { UPKEEP } from '../model/change.ts';
import type { ChangeHandler, Subscription } from '../model/follower.ts';
import type { LeaseRow } from '../model/rows/lease.ts';
import type { Store } from '../model/store.ts';
import { cursorText, lastWholeRow, listingAgain, parseCursor } from './cursor.ts';
import type { EarlierValues } from './follow.ts';
import { type ChangesPage, hasExpired, readChanges } from './follow.ts';
import { Lease, LeaseLost } from './lease.ts';
import { logPosition, numberChanges } from './log-numbers.ts';
import { topicsOf } from './mentions.ts';
import { inParts, inTransaction } from './transaction.ts';

/** Keeps something in step with a subscription: a destination, a collection's search terms, or stories. */
export interface Follower {
  subscription: Subscription;
  batchSize: number;
  withEarlierValues?: EarlierValues;
  cursor(): string | undefined;
  /** Starts from nothing, and saves a first cursor. */
  begin(): Promise<void>;
  /** Handles the page, and saves the cursor as far as it got. */
  take(page: ChangesPage): Promise<void>;
}

/** Gives a follower its changes, from the start if its cursor has expired. False if it was stopped before the last. */
export async function follow(store: Store, follower: Follower, isOver: () => boolean): Promise<boolean> {
  if (follower.cursor() === undefined) await follower.begin();
  do {
    const { subscription, batchSize: limit, withEarlierValues } = follower;
    const request = { ...subscription, since: follower.cursor(), limit, withEarlierValues };
    const page = await readChanges(store, request).catch((error) => {
      if (!(error instanceof SluiceError && error.code === 'CURSOR_EXPIRED')) throw error;
    });
    await (page ? follower.take(page) : follower.begin());
    if (page && follower.cursor() !== page.cursor) return false;
    if (page && !page.more) return true;
  } while (!isOver());
  return false;
}

/**
 * Before the first existing row. Unlike no cursor at all it also marks a place in the log, so that a row which was in
 * an unanswered first batch, and is then deleted, is not forgotten.
 */
export async function firstCursor(store: Store): Promise<string> {
  return listingAgain(await latestCursor(store));
}

/** After every row and change that there is now. */
export async function latestCursor(store: Store): Promise<string> {
  return cursorText({ number: (await numberChanges(store)).numbered });
}

/** When the oldest change in the log after the cursor was made, if there is one. */
export async function behindSince(
  store: Store,
  subscriptions: Subscription | Subscription[],
  cursor: string,
): Promise<Date | undefined> {
  const collections = { $in: asList(subscriptions).flatMap(topicsOf) };
  const options = { projection: { at: 1 }, sort: { number: 1 as const }, hint: { number: 1 } };
  // In this order, a row that is numbered in between is seen by the second query.
  const unnumbered = await store.changes.findOne({ number: 0, collections }, options);
  const next = lastWholeRow(parseCursor(cursor)) + 1;
  const numbered = await store.changes.findOne({ number: { $gte: next }, collections }, options);
  return (numbered ?? unnumbered)?.at;
}

export async function isBehind(store: Store, subscription: Subscription, cursor: string | undefined): Promise<boolean> {
  if (cursor === undefined) return true;
  const from = parseCursor(cursor);
  if (from.listedTo || (await behindSince(store, subscription, cursor))) return true;
  // The changes that it missed may have expired.
  return hasExpired(subscription, from, await logPosition({ store }));
}

/** The row in `meta` of a follower that writes to Sluice's own database. */
export interface FollowerRow extends LeaseRow {
  cursor?: string | undefined;
}

export function followerRows<Row extends FollowerRow>({ db }: Store): Collection<Row> {
  return db.collection('meta');
}

/** Does `work` under that follower's lease. False if another had it until `waitUntil`, or took it over. */
export async function underLease<Row extends FollowerRow>(
  store: Store,
  id: string,
  waitUntil: number,
  work: (lease: Lease<Row>) => Promise<boolean>,
): Promise<boolean> {
  const place = { rows: followerRows<Row>(store), id, field: 'lease' };
  const lease = await Lease.take(store, place, { waitUntil, creates: true });
  if (!lease) return false;
  return lease
    .during(() => work(lease))
    .catch((error) => {
      if (error instanceof LeaseLost) return false;
      throw error;
    });
}

/** A follower that saves its cursor in the same transaction as what its handler writes. */
export function databaseFollower(
  store: Store,
  lease: Lease<FollowerRow>,
  subscription: Subscription,
  { apply, afterwards, begin = firstCursor }: ChangeHandler,
): Follower {
  let cursor = lease.row.cursor;
  const moveTo = async (next: string): Promise<void> => {
    await lease.update({ store }, { $set: { cursor: next } });
    cursor = next;
  };
  return {
    subscription,
    batchSize: 200,
    cursor: () => cursor,
    begin: async () => moveTo(await begin(store)),
    async take({ items, cursor: end }) {
      if (items.length === 0) return moveTo(end);
      await inParts(store, items, { deadline: store.deadline ?? Infinity }, async (limited, part, isLast) => {
        const next = isLast ? end : part.at(-1)?.cursor;
        await inTransaction(limited, UPKEEP, async (tx) => {
          await lease.update(tx, { $set: { cursor: next } });
          await apply(tx, part);
        });
        cursor = next;
        await afterwards?.(store, part);
      });
    },
  };
}
