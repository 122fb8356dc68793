import { randomUUID } from 'node:crypto';
import type { AnyBulkWriteOperation } from 'mongodb';
import { fromNow, MEGABYTE, MINUTE } from '../base/limits.ts';
import { batches, groupBy } from '../base/lists.ts';
import type { Origin } from '../model/records/raw.ts';
import { NO_COUNTS, type OutgoingChunk } from '../model/rows/chunk.ts';
import type { LedgerRow } from '../model/rows/ledger.ts';
import type { Queue } from '../model/services.ts';
import type { Tx } from '../model/store.ts';
import type { Batch } from '../model/target.ts';
import { CHUNK_BYTES, type ChunkRecord, chunkJson, packedChunkJson, parseChunk } from './chunk.ts';
import type { Planned } from './fetch/assign.ts';
import { isWanted } from './fetch/plan.ts';
import { chunksHoldWants } from './new-records.ts';

/** Longer than five receives with their back-off, so that only a chunk with no sign of life is sent again. */
export const OVERDUE_AFTER = 45 * MINUTE;
const LARGEST_MESSAGE = MEGABYTE - 1024;
const NO_ORIGIN: Origin = { dialect: 'plain' };

function chunkRow(batch: Batch, size: number, payloadFor: (id: string) => string): OutgoingChunk['row'] {
  const id = randomUUID();
  return {
    _id: id,
    run_id: batch.runId,
    source_id: batch.mapping.sourceId,
    state: 'queued',
    size,
    payload: payloadFor(id),
    sends: 1,
    due_at: fromNow(OVERDUE_AFTER),
    counts: NO_COUNTS,
    warnings: [],
    warning_count: 0,
  };
}

function ledgerWrites({ wants, removes, again, keepsMarks }: OutgoingChunk): AnyBulkWriteOperation<LedgerRow>[] {
  if (removes.length > 0) {
    const update = { $set: { wanted: null }, ...(!keepsMarks && { $unset: { held: true as const } }) };
    return [{ updateMany: { filter: { _id: { $in: removes } }, update } }];
  }
  return wants.map(({ id, checksum, key }) => {
    const update = {
      $set: { wanted: checksum, ...(key && { key }) },
      $unset: { held: true as const, ...(!key && { key: true as const }), ...(again && { applied: true as const }) },
    };
    return { updateOne: { filter: { _id: id }, update, upsert: true } };
  });
}

/** All that a chunk says of a record but its content. */
function envelopeOf({ id, content, place, ownId, sharedLink, sharedClues }: Planned): ChunkRecord {
  return {
    id,
    checksum: content.checksum,
    place,
    ownId: ownId || undefined,
    sharedLink: sharedLink || undefined,
    sharedClues,
  };
}

/** With `again`, records are written even if the ledger has them as applied. */
export function* recordChunks(
  batch: Batch,
  records: Planned[],
  chunkRecords: number,
  again: boolean,
): Generator<OutgoingChunk> {
  const mayHoldWants = !again && chunksHoldWants(batch.mapping);
  const isWantedByChunk = ({ row, id, key }: Planned): boolean => mayHoldWants && !row && key === id;
  for (const [origin, all] of groupBy(records, (record) => record.origin)) {
    for (const part of batches(
      all,
      chunkRecords,
      CHUNK_BYTES,
      ({ content, id, place }) => content.size + id.length + place.length + 100,
    )) {
      const packed = part.map((record) => ({ envelope: envelopeOf(record), content: record.content }));
      const row = chunkRow(batch, part.length, (id) => packedChunkJson({ id, ...batch, origin }, packed));
      yield {
        row: part.some(isWantedByChunk) ? { ...row, holds_wants_for: batch.mapping.target } : row,
        wants: part
          .filter((record) => again || !(isWanted(record) || isWantedByChunk(record)))
          .map(({ id, key, content }) => ({ id, checksum: content.checksum, key: key === id ? undefined : key })),
        removes: [],
        again,
      };
    }
  }
}

export function* removalChunks(batch: Batch, ids: string[], chunkRecords: number): Generator<OutgoingChunk> {
  for (const part of batches(ids, chunkRecords)) {
    const records = part.map((id) => ({ id, checksum: null }));
    const row = chunkRow(batch, part.length, (id) => chunkJson({ id, ...batch, origin: NO_ORIGIN }, records));
    yield { row, wants: [], removes: part, keepsMarks: batch.reviewId !== undefined };
  }
}

/** In one transaction, so that no record is ever wanted without a stored chunk that holds it. */
export async function storeChunks({ store, session }: Tx, chunks: OutgoingChunk[]): Promise<void> {
  if (chunks.length === 0) return;
  await store.chunks.insertMany(
    chunks.map(({ row }) => row),
    { session },
  );
  const wants = chunks.flatMap(ledgerWrites);
  if (wants.length > 0) await store.ledger.bulkWrite(wants, { session, ordered: false });
}

export async function sendPayloads(queue: Pick<Queue, 'send'>, payloads: string[]): Promise<void> {
  const bodies = payloads.map((payload) => {
    if (Buffer.byteLength(payload) <= LARGEST_MESSAGE) return payload;
    const { records: _records, ...header } = parseChunk(payload);
    return chunkJson(header);
  });
  await queue.send(bodies);
}
