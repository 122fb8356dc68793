import type { UpdateFilter } from 'mongodb';
import { HOUR } from '../../base/limits.ts';
import { batches } from '../../base/lists.ts';
import { inEnglish, notice } from '../../base/notices.ts';
import { UPKEEP } from '../../model/change.ts';
import { type DestinationRow, type Load, subscriptionOf } from '../../model/destination.ts';
import type { Store } from '../../model/store.ts';
import { HttpError } from '../../read/net/get.ts';
import { hasRelativeDates } from '../../search/selection.ts';
import { listingAgain, parseCursor } from '../../store/cursor.ts';
import { BYTES_IN_A_PAGE, type Change, type ChangesPage } from '../../store/follow.ts';
import { type Follower, follow, latestCursor } from '../../store/follower.ts';
import { findJob } from '../../store/jobs.ts';
import type { Lease } from '../../store/lease.ts';
import { closeRecovered, raiseReviews } from '../../store/reviews.ts';
import { inTransaction } from '../../store/transaction.ts';
import { newLoad, ratesFor } from './backlog.ts';
import { Copy, deleteOf, type ShapedChange } from './copy.ts';
import type { Receiver, Refusal, Turn } from './receiver.ts';
import { closeReviews, isOwnRefusal, pendingReviewsOf, reviewsFor, reviewsSettledBy } from './refusals.ts';
import { linkedCollections, linkingToRenamed, movedByTime } from './stale.ts';

/** Until an upgrade has taken them out, the log may hold secrets that a server echoed. */
export async function mayShowEarlierValues(store: Store): Promise<boolean> {
  return (await findJob({ store }, 'redaction', 'secrets')) === null;
}

/** A row that cannot be converted or computed is taken from the receiver, so that it never has a wrong price, and a person is told. */
function ownRefusal({ problem, ...change }: ShapedChange): Refusal[] {
  return problem ? [{ change, reason: inEnglish(problem), notice: problem }] : [];
}

function bytesIn(changes: Change | Change[]): number {
  return Buffer.byteLength(JSON.stringify(changes));
}

/** Brings one receiver up to date. The cursor is saved after each batch is taken, so a crash only repeats one. */
export class Delivery {
  private readonly store: Store;
  private readonly lease: Lease<DestinationRow>;
  private readonly destination: DestinationRow;
  private readonly copy: Copy;
  private load: Load;
  private mostBytes: number | undefined;

  constructor(
    private readonly turn: Turn,
    private readonly receiver: Receiver,
  ) {
    const { services, lease } = turn;
    this.store = services.store;
    this.lease = lease;
    this.destination = lease.row;
    this.copy = new Copy(services.store, lease.row);
    this.load = lease.row.load;
    this.mostBytes = lease.row.most_bytes;
  }

  async run(): Promise<void> {
    const { store } = this;
    const { stopped } = this.turn;
    const receiver = await this.receiver.prepare?.();
    await this.heedRates();
    const follower: Follower = {
      subscription: subscriptionOf(this.destination),
      batchSize: this.receiver.batchSize,
      withEarlierValues: this.receiver.takesEarlierValues && (await mayShowEarlierValues(store)),
      // A receiver that calls itself otherwise has none of the rows.
      cursor: () => (receiver === this.load.receiver ? this.load.cursor : undefined),
      begin: () => this.begin(receiver),
      take: (page) => this.take(page),
    };
    if (!(await follow(store, follower, () => stopped.aborted))) return;
    for (const collection of linkedCollections(store, this.destination))
      if (!(await follow(store, this.renamesIn(collection), () => stopped.aborted))) return;
    await this.heedTime();
    await this.lease.update({ store }, { $unset: { outage: true } });
  }

  /** A renamed artist changes none of the offers that show the name, so the log says nothing of those. */
  private renamesIn(collection: string): Follower {
    return {
      subscription: { collection },
      batchSize: this.receiver.batchSize,
      // A name that is new to this cursor may have been sent already, as part of a row.
      withEarlierValues: 'since_added',
      cursor: () => this.load.linked?.[collection],
      begin: () => this.begin(this.load.receiver),
      take: async ({ items, cursor }) => {
        if (!(await this.sendOutOfTurn(linkingToRenamed(await this.copy.select(), collection, items)))) return;
        await this.saveLoad({ linked: { ...this.load.linked, [collection]: cursor } });
      },
    };
  }

  /** Nor does the log tell of a row that has grown too old for a filter. Those are looked for on the hour. */
  private async heedTime(): Promise<void> {
    const { filters, send_at } = this.destination;
    const now = Date.now();
    if (!filters || !this.load.complete || Number(send_at) > now) return;
    const selector = await this.copy.select();
    const isTimed = hasRelativeDates(selector.scope, this.destination);
    if (isTimed && !(await this.sendOutOfTurn(movedByTime(selector, this.load)))) return;
    const next = isTimed ? new Date(now - (now % HOUR) + HOUR) : null;
    if (next || send_at) await this.lease.update({ store: this.store }, { $set: { send_at: next } });
  }

  /** Leaves the cursor where it is. False if it was stopped before the last. */
  private async sendOutOfTurn(changes: AsyncIterable<Change[]>): Promise<boolean> {
    const { cursor = '' } = this.load;
    for await (const found of changes) {
      for (const batch of batches(found, this.receiver.batchSize, BYTES_IN_A_PAGE, bytesIn)) {
        if (this.turn.stopped.aborted) return false;
        await this.take({ items: batch.map((change) => ({ ...change, cursor })), cursor, more: true });
      }
    }
    return true;
  }

  /**
   * A new rate changes no row, so the log says nothing of it. Every row is listed again, within the same load and from
   * the same place in the log, so that no `delete` is lost.
   */
  private async heedRates(): Promise<void> {
    const rates = await ratesFor(this.store, this.destination);
    if (rates === this.load.rates) return;
    const { cursor } = this.load;
    await this.saveLoad({ rates, ...(cursor && { cursor: listingAgain(cursor) }) });
  }

  private async saveLoad(changed: Partial<Load>): Promise<void> {
    this.load = { ...this.load, ...changed };
    await this.lease.update({ store: this.store }, { $set: { load: this.load } });
  }

  private async begin(receiver: Load['receiver']): Promise<void> {
    const fresh = this.load.cursor === undefined ? this.load : newLoad(this.load);
    const now = await latestCursor(this.store);
    const linked = Object.fromEntries(linkedCollections(this.store, this.destination).map((name) => [name, now]));
    const load = { ...fresh, receiver, rates: this.load.rates, cursor: listingAgain(now), linked };
    await inTransaction(this.store, UPKEEP, async (tx) => {
      await this.lease.update(tx, { $set: { load } });
      await closeReviews(tx, pendingReviewsOf(this.destination.id, 'refusals'), 'sending_again');
    });
    this.load = load;
  }

  /** In as many requests as the receiver's limit, if one is known, makes necessary. */
  private async send(changes: Change[]): Promise<Refusal[]> {
    const refusals: Refusal[] = [];
    for (let left = changes; left.length > 0; ) {
      const [part = []] = this.mostBytes === undefined ? [left] : batches(left, Infinity, this.mostBytes, bytesIn);
      refusals.push(...(await this.sendPart(part)));
      left = left.slice(part.length);
    }
    return refusals;
  }

  /** A request that is too large halves the limit, and a row that is too large alone is refused. */
  private async sendPart(changes: Change[]): Promise<Refusal[]> {
    // A delivery that stalled past its lease must not send rows that are older than its successor's.
    await this.lease.update({ store: this.store });
    try {
      return await this.receiver.send(changes, this.load);
    } catch (error) {
      if (!(error instanceof HttpError) || error.status !== 413) throw error;
      if (changes.length === 1) {
        const why = notice('row_too_large', { cause: error.notice ?? error.message });
        return [{ change: changes[0] as Change, reason: inEnglish(why), notice: why }];
      }
      this.mostBytes = Math.ceil(bytesIn(changes) / 2);
      await this.lease.update({ store: this.store }, { $set: { most_bytes: this.mostBytes } });
      return this.send(changes);
    }
  }

  /** Sends a batch, and then saves the cursor together with the reviews that the batch raises and closes. */
  private async take({ items, cursor }: ChangesPage): Promise<void> {
    const { store, destination } = this;
    const others = items.filter((change) => !isOwnRefusal(destination, change));
    const narrowed = await this.copy.narrow(others, this.load);
    const changes = narrowed.map((change) => (change.problem ? deleteOf(change) : change));
    await this.copy.noteSending(changes, this.load);
    const refusals = [...narrowed.flatMap(ownRefusal), ...(await this.send(changes))];
    const refused = new Set(refusals.map(({ change }) => change.id));
    const taken = changes.filter(({ id }) => !refused.has(id));
    const settled = taken.length > 0 ? await reviewsSettledBy(store, destination, taken) : [];

    const load = { ...this.load, cursor, sent: this.load.sent + taken.length };
    const progress: UpdateFilter<DestinationRow> =
      changes.length > 0 ? { $set: { load, delivered_at: new Date() }, $unset: { outage: true } } : { $set: { load } };
    const hasRecovered = this.destination.outage !== undefined && this.turn.tally.sent === 0;
    if (refusals.length + settled.length === 0 && !hasRecovered) await this.lease.update({ store }, progress);
    else {
      await inTransaction(store, UPKEEP, async (tx) => {
        await this.lease.update(tx, progress);
        await raiseReviews(tx, reviewsFor(destination, refusals), 'failed_again');
        await closeRecovered(tx, settled, 'delivered_since');
        if (hasRecovered) await closeReviews(tx, pendingReviewsOf(destination.id, 'stop'), 'working_again');
      });
    }
    await this.copy.noteTaken(taken, load);
    this.load = load;
    this.turn.tally.sent += taken.length;
    this.turn.tally.refused += refusals.length;
    if (load.complete || parseCursor(cursor).listedTo) return;
    await this.receiver.removeStale?.(load);
    await this.saveLoad({ complete: true });
  }
}
