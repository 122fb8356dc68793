import type { UpdateFilter } from 'mongodb';
import { SluiceError } from '../../base/errors.ts';
import { batches } from '../../base/lists.ts';
import { type AnyRow, UPKEEP } from '../../model/change.ts';
import type { DestinationRow, Load, RowId } from '../../model/destination.ts';
import type { Store } from '../../model/store.ts';
import { HttpError } from '../../read/net/get.ts';
import { parseCursor } from '../../store/cursor.ts';
import { type Change, type ChangesPage, readChanges, rowsOfSource } from '../../store/follow.ts';
import type { Lease } from '../../store/lease.ts';
import { closeRecovered, FAILED_AGAIN, raiseReviews } from '../../store/reviews.ts';
import { inTransaction } from '../../store/transaction.ts';
import { firstCursor, newLoad } from './backlog.ts';
import type { Receiver, Refusal } from './receiver.ts';
import { closeRefusals, isOwnRefusal, reviewsFor, reviewsSettledBy } from './refusals.ts';

export interface Tally {
  sent: number;
  refused: number;
}

/** Brings one receiver up to date. The cursor is saved after each batch is taken, so a crash only repeats one. */
export class Delivery {
  private readonly destination: DestinationRow;
  private load: Load;

  constructor(
    private readonly store: Store,
    private readonly lease: Lease<DestinationRow>,
    private readonly receiver: Receiver,
    private readonly tally: Tally,
  ) {
    this.destination = lease.row;
    this.load = lease.row.load;
  }

  async catchUp(stopped: AbortSignal): Promise<void> {
    const receiver = await this.receiver.prepare?.();
    if (this.load.cursor === undefined) await this.begin(this.load, receiver);
    else if (receiver !== this.load.receiver) await this.begin(newLoad(), receiver);

    for (const ids of batches(this.destination.resend, 20))
      await this.hand(await this.presentState(ids), this.load.cursor, { $pullAll: { resend: ids } });
    for (let isMore = true; isMore; ) {
      stopped.throwIfAborted();
      const { items, cursor, more } = await this.nextPage();
      await this.hand(items, cursor);
      if (!this.load.complete && !parseCursor(cursor).listedTo) await this.completeLoad();
      isMore = more;
    }
    await this.lease.update({ store: this.store }, { $unset: { outage: true } });
  }

  private async nextPage(): Promise<ChangesPage> {
    const { collection, source: sourceId } = this.destination;
    const request = { collection, sourceId, limit: this.receiver.batchSize };
    try {
      return await readChanges(this.store, { ...request, since: this.load.cursor });
    } catch (error) {
      if (!(error instanceof SluiceError) || error.code !== 'CURSOR_EXPIRED') throw error;
      await this.begin(newLoad(), this.load.receiver);
      return readChanges(this.store, { ...request, since: this.load.cursor });
    }
  }

  private async presentState(ids: RowId[]): Promise<Change[]> {
    const { store } = this;
    const { collection, source } = this.destination;
    const projection = Object.fromEntries((store.collections[collection]?.internal ?? []).map((field) => [field, 0]));
    const wanted = { _id: { $in: ids as never[] }, deleted_at: { $exists: false } };
    const filter = { $and: [wanted, await rowsOfSource(store, collection, source)] };
    const rows: AnyRow[] = await store.db.collection(collection).find(filter, { projection }).toArray();
    return ids.map(String).map((id) => {
      const row = rows.find(({ _id }) => String(_id) === id) ?? null;
      return { op: row ? 'upsert' : 'delete', id, row, cursor: this.load.cursor ?? '' };
    });
  }

  private async begin(fresh: Load, receiver: Load['receiver']): Promise<void> {
    const load = { ...fresh, receiver, cursor: await firstCursor(this.store) };
    await inTransaction(this.store, UPKEEP, async (tx) => {
      await this.lease.update(tx, { $set: { load } });
      await closeRefusals(tx, this.destination.id, 'Every row is being sent again');
    });
    this.load = load;
  }

  private async completeLoad(): Promise<void> {
    await this.receiver.removeStale?.(this.load);
    this.load = { ...this.load, complete: true };
    await this.lease.update({ store: this.store }, { $set: { load: this.load } });
  }

  /** A batch that is too large for the receiver goes in halves, and a row that is too large alone is refused. */
  private async send(changes: Change[]): Promise<Refusal[]> {
    const [first] = changes;
    if (!first) return [];
    // A delivery that stalled past its lease must not send rows that are older than its successor's.
    await this.lease.update({ store: this.store });
    try {
      return await this.receiver.send(changes, this.load);
    } catch (error) {
      if (!(error instanceof HttpError) || error.status !== 413) throw error;
      if (changes.length === 1) return [{ change: first, reason: `${error.message}: the row is too large for it` }];
      const half = Math.ceil(changes.length / 2);
      return [...(await this.send(changes.slice(0, half))), ...(await this.send(changes.slice(half)))];
    }
  }

  /** Sends a batch, and then saves the cursor together with the reviews that the batch raises and closes. */
  private async hand(all: Change[], cursor: Load['cursor'], also: UpdateFilter<DestinationRow> = {}): Promise<void> {
    const { store, destination } = this;
    const changes = all.filter((change) => !isOwnRefusal(destination, change));
    const refusals = await this.send(changes);
    const refused = new Set(refusals.map(({ change }) => change));
    const taken = changes.filter((change) => !refused.has(change));
    const settled = taken.length > 0 ? await reviewsSettledBy(store, destination, taken) : [];

    const load = { ...this.load, cursor, sent: this.load.sent + taken.length };
    const progress: UpdateFilter<DestinationRow> =
      changes.length > 0
        ? { ...also, $set: { load, delivered_at: new Date() }, $unset: { outage: true } }
        : { ...also, $set: { load } };
    if (refusals.length + settled.length === 0) await this.lease.update({ store }, progress);
    else {
      await inTransaction(store, UPKEEP, async (tx) => {
        await this.lease.update(tx, progress);
        await raiseReviews(tx, reviewsFor(destination, refusals), FAILED_AGAIN);
        await closeRecovered(tx, settled, 'The destination has since taken it');
      });
    }
    this.load = load;
    this.tally.sent += taken.length;
    this.tally.refused += refusals.length;
  }
}
