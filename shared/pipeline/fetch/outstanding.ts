import { unique } from '../../base/lists.ts';
import type { ChunkRow } from '../../model/rows/chunk.ts';
import type { Store } from '../../model/store.ts';
import { isDue } from '../../store/ledger.ts';
import { readRows } from '../../store/rows.ts';
import { chunkJson, parseChunk, recordsIn } from '../chunk.ts';
import { expiry, settleRun } from '../runs.ts';

/** By each record's id: its checksum, or null for its removal. */
export type Versions = Map<string, string | null>;

/** A chunk that is not applied yet, as a run finds it before it sends its own. */
export interface Outstanding extends Omit<ChunkRow, 'payload'> {
  versions: Versions;
}

export async function outstandingChunks(store: Store, sourceId: string): Promise<Outstanding[]> {
  const chunks: Outstanding[] = [];
  const unapplied = { source_id: sourceId, payload: { $exists: true } };
  for await (const { payload, ...row } of store.chunks.find(unapplied, { batchSize: 10 }))
    chunks.push({ ...row, versions: new Map(recordsIn(payload).map(({ id, checksum }) => [id, checksum])) });
  return chunks;
}

export function versionsFrom(runIds: string[], chunks: Outstanding[]): Versions {
  return new Map(chunks.filter(({ run_id }) => runIds.includes(run_id)).flatMap(({ versions }) => [...versions]));
}

/** Those that wait in the queue. A fetch that failed may have stored chunks and not sent them. */
export async function versionsInQueue(store: Store, chunks: Outstanding[]): Promise<Versions> {
  const queued = chunks.filter(({ state }) => state === 'queued');
  if (queued.length === 0) return new Map();
  const runIds = unique(queued.map(({ run_id }) => run_id));
  return versionsFrom(await store.runs.distinct('_id', { _id: { $in: runIds }, status: 'applying' }), queued);
}

/** Takes out of these chunks the records that newer ones now hold, so that no record is ever stored for long in two. */
export async function handOver(
  store: Store,
  chunks: Outstanding[],
  sent: { id: string }[],
  removed: string[],
): Promise<void> {
  if (chunks.length === 0) return;
  const ids = new Set([...sent.map(({ id }) => id), ...removed]);
  for (const { _id, run_id, versions } of chunks) {
    if (![...versions.keys()].some((id) => ids.has(id))) continue;
    const unapplied = { _id, payload: { $exists: true } };
    const payload = (await store.chunks.findOne(unapplied))?.payload;
    if (!payload) continue;
    const { records = [], ...header } = parseChunk(payload);
    const ledger = await readRows({ store }, 'ledger', [...versions.keys()]);
    const left = records.filter(({ id, checksum }) => !ids.has(id) && isDue(ledger.get(id), checksum));
    if (left.length > 0) {
      await store.chunks.updateOne(unapplied, { $set: { payload: chunkJson(header, left) } });
      continue;
    }
    await store.chunks.updateOne(unapplied, {
      $set: { state: 'superseded', expires_at: expiry() },
      $unset: { payload: true },
    });
    await settleRun(store, run_id);
  }
}
