import { UPKEEP } from '../model/change.ts';
import type { Mapping } from '../model/mapping.ts';
import type { Store, Tx } from '../model/store.ts';
import { inTransaction } from '../store/transaction.ts';
import { describeTarget } from '../targets/lookup.ts';
import { recordsIn } from './chunk.ts';

/**
 * Most records of a news feed are written once and never change. So a new one gets no ledger row until it is applied, and
 * meanwhile its stored chunk says that it is wanted. That saves one write in four. It holds only while the chunk is the
 * last word on the record: the next read, or the chunk's failure, first writes its wants to the ledger.
 */
export function chunksHoldWants({ target }: Mapping): boolean {
  return describeTarget(target).prunes === 'never';
}

const HOLDS_WANTS = { holds_wants_for: { $exists: true }, payload: { $exists: true } };

/** Whether the records of this chunk that have no ledger row are wanted. */
export async function holdsWants({ store, session }: Tx, chunkId: string): Promise<boolean> {
  return (await store.chunks.findOne({ _id: chunkId, ...HOLDS_WANTS }, { session, projection: { _id: 1 } })) !== null;
}

/** It writes to the chunk, as applying it does, so the two cannot overlap. */
export async function moveWantsToLedger({ store, session }: Tx, chunkId: string): Promise<void> {
  const unmark = { $unset: { holds_wants_for: true as const } };
  const chunk = await store.chunks.findOneAndUpdate({ _id: chunkId, ...HOLDS_WANTS }, unmark, { session });
  const wants = recordsIn(chunk?.payload).map(({ id, checksum }) => ({
    updateOne: { filter: { _id: id }, update: { $setOnInsert: { wanted: checksum } }, upsert: true },
  }));
  if (wants.length > 0) await store.ledger.bulkWrite(wants, { session, ordered: false });
}

/** Under the source's lease, before its ledger is read. */
export async function moveAllWantsToLedger(store: Store, mapping: Mapping): Promise<void> {
  if (!chunksHoldWants(mapping)) return;
  for (const id of await store.chunks.distinct('_id', { source_id: mapping.sourceId, ...HOLDS_WANTS }))
    await inTransaction(store, UPKEEP, (tx) => moveWantsToLedger(tx, id));
}
