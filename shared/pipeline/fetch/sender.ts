import { batches, idsOf } from '../../base/lists.ts';
import { UPKEEP } from '../../model/change.ts';
import type { Mapping } from '../../model/mapping.ts';
import type { OutgoingChunk, RunRow } from '../../model/rows/pipeline.ts';
import type { FetchServices, Progress } from '../../model/services.ts';
import type { Batch } from '../../model/target.ts';
import { inTransactions } from '../../store/transaction.ts';
import type { Packed } from '../chunk.ts';
import { recordChunks, removalChunks, sendPayloads, storeChunks } from '../dispatch.ts';
import { runReport } from '../runs.ts';
import { sendTimedRecords } from '../timers.ts';
import type { Planned } from './assign.ts';
import { holdRemovals } from './guard.ts';
import type { SourceLease } from './lease.ts';
import { OutstandingChunks } from './outstanding.ts';
import { isWanted, needsSending, type Plan } from './plan.ts';
import type { Reading } from './read-source.ts';
import { followRejected, stillRejected } from './rejected.ts';
import { isOutOfTime, PassOn } from './relay.ts';
import type { Supplements } from './supplements.ts';

/** Carries out a run's plan, or the part of it that the run's earlier fetches have left. */
export class Sender {
  /** What the plan found, beside what was sent. */
  readonly found = { held: 0, rejected: 0, queued: 0 };
  sent = 0;

  constructor(
    private readonly services: FetchServices,
    private readonly lease: SourceLease,
    private readonly run: RunRow,
    private readonly progress: Progress | undefined,
  ) {}

  async sendPlan(reading: Reading<Packed>, plan: Plan, supplements: Supplements): Promise<void> {
    const { services, lease, run, found, progress } = this;
    const { store } = services;
    const { mapping, source, target } = reading;
    const batch = this.batchOf(mapping);
    const isFull = source.config.mode === 'full';

    const hasWork = plan.send.length + plan.remove.length > 0;
    const outstanding = hasWork ? await OutstandingChunks.of(store, source.id) : undefined;
    const own = outstanding?.inRun(run._id);
    // A person wants their run's result. A schedule that sent again what is waiting would only deepen a backlog.
    const others = run.trigger === 'schedule' ? await outstanding?.inQueue() : undefined;
    const waitsIn = (queue: typeof own, record: Planned): boolean =>
      isWanted(record) && queue?.get(record.id) === record.content.checksum;
    const wasSent = (record: Planned, index: number): boolean =>
      waitsIn(own, record) || (isFull && index < (progress?.sent ?? 0) && !needsSending(record));

    const unsent = progress ? plan.send.filter((record, index) => !wasSent(record, index)) : plan.send;
    const send = others?.size ? unsent.filter((record) => !waitsIn(others, record)) : unsent;
    const isRemovalQueued = (id: string): boolean => others?.get(id) === null || (!!progress && own?.get(id) === null);
    const remove = idsOf(plan.remove.filter(({ _id, wanted }) => wanted !== null || !isRemovalQueued(_id)));
    found.queued = unsent.length - send.length;
    // Those that this very run has had rejected are counted with its chunks.
    const counted = progress?.sent ? ((await runReport(store, run._id))?.rejected ?? 0) : 0;
    found.rejected = Math.max(0, stillRejected(plan).length - counted);

    await supplements.addTo(send);
    await this.dispatch(recordChunks(batch, send, target.chunkRecords, isFull));
    await this.dispatch(removalChunks(batch, remove, target.chunkRecords));
    await outstanding?.handOver(send, remove);
    await followRejected(store, lease, batch, plan, reading);

    if (plan.hold) found.held = await holdRemovals(store, lease, batch, idsOf(plan.hold), plan.live ?? 0);
    await this.sendTimed();
  }

  /** They are written although the ledger has them as applied. */
  async sendAgain({ mapping, target, isUnchanged }: Reading<Packed>, records: Planned[]): Promise<void> {
    await this.dispatch(recordChunks(this.batchOf(mapping), records, target.chunkRecords, true));
    if (isUnchanged) await this.sendTimed();
  }

  /** Sweep would send them within minutes, but whoever runs a source expects today's prices when it ends. */
  private async sendTimed(): Promise<void> {
    const { services, lease, run } = this;
    this.sent += await sendTimedRecords(services, lease.row, () => isOutOfTime(services.relay), run._id);
  }

  private batchOf(mapping: Mapping): Batch {
    return { mapping, runId: this.run._id, fetchedAt: this.run.started_at.toISOString() };
  }

  private async dispatch(chunks: Iterable<OutgoingChunk>): Promise<void> {
    const { store, queue, relay } = this.services;
    // A thousand ledger writes take ten seconds on Atlas's free tier, well within a transaction's minute.
    for (const group of batches(chunks, 10, 1000, ({ row }) => row.size)) {
      if (this.sent > 0 && isOutOfTime(relay)) throw new PassOn();
      await inTransactions(store, UPKEEP, group, {}, async (tx, part) => {
        await this.lease.update(tx);
        await storeChunks(tx, part);
      });
      await sendPayloads(
        queue,
        group.map(({ row }) => row.payload),
      );
      for (const { row } of group) this.sent += row.size;
    }
  }
}
