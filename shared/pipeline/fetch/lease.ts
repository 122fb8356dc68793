import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { UpdateFilter } from 'mongodb';
import { failure, type SluiceError } from '../../base/errors.ts';
import { fromNow, MINUTE, SECOND } from '../../base/limits.ts';
import type { SourceRow } from '../../model/rows/pipeline.ts';
import type { Store, Tx } from '../../model/store.ts';

/** Short and renewed, so that a killed fetch holds its source up only briefly. */
const TERM = 30 * SECOND;
/** Stands for the token while a run is on its way from one fetch to the next. */
export const PASSED_ON = 'passed on';
const TERM_ON_THE_WAY = 5 * MINUTE;

function busy(sourceId: string): SluiceError {
  return failure('source_busy', { id: sourceId });
}

export function sourceRemoved(sourceId: string): SluiceError {
  return failure('source_removed', { id: sourceId });
}

/** One fetch at a time for each source. Every write checks the token, so a fetch that stalled past its term changes nothing. */
export class Lease {
  private readonly heartbeat: NodeJS.Timeout;

  private constructor(
    private readonly store: Store,
    /** As it was when the lease was taken, with the ETag that taking it forgot. */
    public source: SourceRow,
    private readonly token: string,
  ) {
    // A missed renewal is harmless in itself: the next write finds out whether the lease still holds.
    this.heartbeat = setInterval(() => this.update({ store }).catch(() => {}), TERM / 3).unref();
  }

  static async take(store: Store, sourceId: string, runId: string, patience: number): Promise<Lease> {
    const token = randomUUID();
    const deadline = Date.now() + patience;
    for (;;) {
      const source = await store.sources.findOneAndUpdate(
        {
          _id: sourceId,
          $or: [
            { 'state.lease.until': { $not: { $gt: new Date() } } },
            { 'state.lease.token': PASSED_ON, 'state.lease.run_id': runId },
          ],
        },
        { $set: { 'state.lease': { token, run_id: runId, until: fromNow(TERM) } }, $unset: { 'state.cache': true } },
      );
      if (source) return new Lease(store, source, token);
      if (Date.now() >= deadline) throw busy(sourceId);
      await sleep(SECOND / 2);
    }
  }

  /** Renews the lease and makes `changes` to the source, or throws if another run has taken over. */
  update(tx: Tx, changes: UpdateFilter<SourceRow> = {}): Promise<SourceRow> {
    return this.write(tx, { ...changes, $set: { ...changes.$set, 'state.lease.until': fromNow(TERM) } });
  }

  /** After work under this lease that has changed the source. */
  async reload(): Promise<void> {
    this.source = await this.update({ store: this.store });
  }

  /** Returns the source as it was just before. */
  release(tx: Tx, changes: UpdateFilter<SourceRow> = {}): Promise<SourceRow> {
    return this.write(tx, { ...changes, $unset: { ...changes.$unset, 'state.lease': true } });
  }

  /** Keeps the source for the fetch that this run goes on in. */
  async passOn(): Promise<void> {
    this.stopRenewing();
    const lease = { 'state.lease.token': PASSED_ON, 'state.lease.until': fromNow(TERM_ON_THE_WAY) };
    await this.write({ store: this.store }, { $set: lease });
  }

  stopRenewing(): void {
    clearInterval(this.heartbeat);
  }

  private async write({ session }: Tx, update: UpdateFilter<SourceRow>): Promise<SourceRow> {
    const { _id } = this.source;
    const source = await this.store.sources.findOneAndUpdate({ _id, 'state.lease.token': this.token }, update, {
      session,
    });
    if (source) return source;
    throw (await this.store.sources.findOne({ _id }, { session })) ? busy(_id) : sourceRemoved(_id);
  }
}

/** For work on a source that is no run. It fails at once if the source is busy. */
export async function underLease<T>(store: Store, sourceId: string, work: (lease: Lease) => Promise<T>): Promise<T> {
  const lease = await Lease.take(store, sourceId, 'no run', 0);
  try {
    return await work(lease);
  } finally {
    lease.stopRenewing();
    // If the lease is lost, there is none to give up.
    await lease.release({ store }).catch(() => {});
  }
}
