import { batches, idsOf } from '../../base/lists.ts';
import { UPKEEP } from '../../model/change.ts';
import type { OutgoingChunk } from '../../model/rows/chunk.ts';
import type { Batch } from '../../model/target.ts';
import { inTransactions } from '../../store/transaction.ts';
import type { Packed } from '../chunk.ts';
import { recordChunks, removalChunks, sendPayloads, storeChunks } from '../dispatch.ts';
import { runReport } from '../runs.ts';
import { sendTimedRecords } from '../timers.ts';
import type { Planned } from './assign.ts';
import type { Fetch } from './fetch.ts';
import { holdRemovals } from './guard.ts';
import {
  handOver,
  type Outstanding,
  outstandingChunks,
  type Versions,
  versionsFrom,
  versionsInQueue,
} from './outstanding.ts';
import { isWanted, needsSending, type Plan } from './plan.ts';
import type { Reading } from './read-source.ts';
import { followRejected, stillRejected } from './rejected.ts';
import { isOutOfTime, PassOn } from './relay.ts';
import type { Supplements } from './supplements.ts';

/** How many records were not sent: removals that wait for a person, bad rows as before, and those in an earlier run's queue. */
export interface Unsent {
  held: number;
  rejected: number;
  queued: number;
}

export function batchOf({ run }: Fetch, { mapping }: Reading<unknown>): Batch {
  return { mapping, runId: run._id, fetchedAt: run.started_at.toISOString() };
}

/** Stores each chunk, with the ledger's wish for its records, and only then sends it. */
async function sendChunks(fetch: Fetch, chunks: Iterable<OutgoingChunk>): Promise<void> {
  const { store, queue, relay } = fetch.services;
  // A thousand ledger writes take ten seconds on Atlas's free tier, well within a transaction's minute.
  for (const group of batches(chunks, 10, 1000, ({ row }) => row.size)) {
    if (fetch.sent > 0 && isOutOfTime(relay)) throw new PassOn();
    await inTransactions(store, UPKEEP, group, {}, async (tx, part) => {
      await fetch.lease.update(tx);
      await storeChunks(tx, part);
    });
    await sendPayloads(
      queue,
      group.map(({ row }) => row.payload),
    );
    for (const { row } of group) fetch.sent += row.size;
  }
}

/** The plan without what is on its way already, from this run's earlier fetches or from another run. */
async function stillToSend(
  { services, run, source, progress }: Fetch,
  plan: Plan,
  outstanding: Outstanding[],
): Promise<{ send: Planned[]; remove: string[]; queued: number }> {
  const own = versionsFrom([run._id], outstanding);
  // A person wants their run's result. A schedule that sent again what is waiting would only deepen a backlog.
  const others = run.trigger === 'schedule' ? await versionsInQueue(services.store, outstanding) : undefined;
  const waitsIn = (queue: Versions | undefined, record: Planned): boolean =>
    isWanted(record) && queue?.get(record.id) === record.content.checksum;
  const wasSent = (record: Planned, index: number): boolean =>
    waitsIn(own, record) || (source.config.mode === 'full' && index < (progress?.sent ?? 0) && !needsSending(record));
  const isRemovalQueued = (id: string): boolean => others?.get(id) === null || (!!progress && own.get(id) === null);

  const unsent = progress ? plan.send.filter((record, index) => !wasSent(record, index)) : plan.send;
  const send = others?.size ? unsent.filter((record) => !waitsIn(others, record)) : unsent;
  const remove = idsOf(plan.remove.filter(({ _id, wanted }) => wanted !== null || !isRemovalQueued(_id)));
  return { send, remove, queued: unsent.length - send.length };
}

export async function sendPlan(
  fetch: Fetch,
  reading: Reading<Packed>,
  plan: Plan,
  supplements: Supplements,
): Promise<Unsent> {
  const { lease, run, source, progress } = fetch;
  const { store } = fetch.services;
  const { chunkRecords } = reading.target;
  const batch = batchOf(fetch, reading);
  const hasWork = plan.send.length + plan.remove.length > 0;
  const outstanding = hasWork ? await outstandingChunks(store, source.id) : [];
  const { send, remove, queued } = await stillToSend(fetch, plan, outstanding);
  // Those that this very run has had rejected are counted with its chunks.
  const counted = progress?.sent ? ((await runReport(store, run._id))?.rejected ?? 0) : 0;
  const rejected = Math.max(0, stillRejected(plan).length - counted);

  await supplements.addTo(send);
  await sendChunks(fetch, recordChunks(batch, send, chunkRecords, source.config.mode === 'full'));
  await sendChunks(fetch, removalChunks(batch, remove, chunkRecords));
  await handOver(store, outstanding, send, remove);
  await followRejected(store, lease, batch, plan, reading);
  const held = plan.withheld ? await holdRemovals(store, lease, batch, idsOf(plan.withheld), plan.live ?? 0) : 0;
  return { held, rejected, queued };
}

/** Sends the records that must be written again although they have not changed: a page to try again, or a sale's new price. */
export async function sendDueAgain(fetch: Fetch, reading: Reading<Packed>, supplements: Supplements): Promise<void> {
  const { services, lease, run } = fetch;
  await sendChunks(
    fetch,
    recordChunks(batchOf(fetch, reading), await supplements.retried(), reading.target.chunkRecords, true),
  );
  fetch.sent += await sendTimedRecords(services, lease.row, () => isOutOfTime(services.relay), run._id);
}
