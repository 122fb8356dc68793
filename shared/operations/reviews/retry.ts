import type { Filter } from 'mongodb';
import { failure } from '../../base/errors.ts';
import { UPKEEP } from '../../model/change.ts';
import type { Mapping } from '../../model/mapping.ts';
import type { RawRecord } from '../../model/records/raw.ts';
import type { Resolver } from '../../model/resolver.ts';
import type { ChunkRow } from '../../model/rows/chunk.ts';
import type { LedgerRow } from '../../model/rows/ledger.ts';
import { FETCH_MODEL, type ReviewRow } from '../../model/rows/review.ts';
import type { Tx } from '../../model/store.ts';
import { type Chunk, type ChunkRecord, packer, parseChunk, rawRecordOf } from '../../pipeline/chunk.ts';
import { computedAnew } from '../../pipeline/compute/load.ts';
import { recordChunks, removalChunks, sendPayloads, storeChunks } from '../../pipeline/dispatch.ts';
import type { Planned } from '../../pipeline/fetch/assign.ts';
import { refetchRequest } from '../../pipeline/fetch/outage.ts';
import { traitsOf } from '../../pipeline/fetch/traits.ts';
import { dropping, openDecisionRun, settleRun } from '../../pipeline/runs.ts';
import { fieldsOf } from '../../read/dialects/index.ts';
import { findJob } from '../../store/jobs.ts';
import { keyOf, type Ledger, readLedgerByKeys, recordId } from '../../store/ledger.ts';
import { readRows } from '../../store/rows.ts';
import { inTransaction } from '../../store/transaction.ts';
import { loadTarget, mappingOf } from '../../targets/lookup.ts';

/** The records identified and checksummed under the source's current mapping. */
async function replan(
  { store }: Tx,
  chunk: Chunk,
  mapping: Mapping,
  current: ChunkRecord[],
  ledger: Ledger,
): Promise<Planned[]> {
  const target = await loadTarget(mapping.target);
  const pack = packer(mapping);
  const raw = await computedAnew(
    target,
    mapping,
    current.map((record) => rawRecordOf(record, chunk.origin)),
  );
  const planned = current.map((record, index): Planned => {
    const fields = fieldsOf(raw[index] as RawRecord, mapping.settings);
    const row = ledger.get(record.id) as LedgerRow;
    const identity = record.problem ? undefined : target.identify(fields, mapping);
    const key = identity ? recordId(mapping, identity, record.sharedLink) : keyOf(row);
    const { place = '', sharedLink = false, sharedClues } = record;
    return {
      key,
      id: row._id,
      row,
      ownId: identity && traitsOf(identity).ownId,
      origin: chunk.origin,
      place,
      sharedLink,
      sharedClues,
      content: pack(fields.record),
    };
  });
  // A record keeps its row and takes its new identity there. If a run has met that one since, it knows better, unless the
  // record is one more copy.
  const keys = planned.map(({ key }) => key);
  const taken = new Set([...(await readLedgerByKeys(store, keys)).values()].map(keyOf));
  return planned.filter(
    ({ key, row, ownId }) => key === keyOf(row as LedgerRow) || ownId !== undefined || !taken.has(key),
  );
}

/** Stores the payload's records again as chunks of the decision's run. */
async function requeue(tx: Tx, payload: string, runId: string): Promise<void> {
  const chunk = parseChunk(payload);
  const source = await tx.store.sources.findOne({ _id: chunk.mapping.sourceId }, { session: tx.session });
  const mapping = source?.target === chunk.mapping.target ? mappingOf(source) : chunk.mapping;
  const { records = [] } = chunk;
  const ledger = await readRows(
    tx,
    'ledger',
    records.map(({ id }) => id),
  );
  const current = records.filter(({ id, checksum }) => ledger.has(id) && ledger.get(id)?.wanted === checksum);
  const removals = current.filter(({ checksum }) => checksum === null).map(({ id }) => id);
  const planned = await replan(
    tx,
    chunk,
    mapping,
    current.filter(({ checksum }) => checksum !== null),
    ledger,
  );

  const batch = { mapping, runId, fetchedAt: chunk.fetchedAt, reviewId: chunk.reviewId };
  const { chunkRecords } = await loadTarget(mapping.target);
  await openDecisionRun(tx, runId, mapping, planned.length);
  await storeChunks(tx, [
    ...recordChunks(batch, planned, chunkRecords, true),
    ...removalChunks(batch, removals, chunkRecords),
  ]);
}

function chunkIn({ payload }: ReviewRow): string {
  try {
    if (payload && parseChunk(payload)) return payload;
  } catch {
    // Told below, in the same words as a payload that has expired.
  }
  throw failure('no_payload');
}

function hasOwnPayload({ conflict_type, source_id }: ReviewRow): boolean {
  return conflict_type === 'invalid_record' || source_id === null;
}

export function failedChunksOf({ _id, source_id }: ReviewRow): Filter<ChunkRow> {
  return { source_id: source_id ?? '', payload: { $exists: true }, review_id: _id };
}

function runIdOf({ _id, history }: ReviewRow): string {
  return `${_id}-${history.length}`;
}

/** For `invalid_record` and `failure`. What fails again comes back as a pending review. */
export const resolver: Resolver = {
  async apply(tx, review, decision) {
    if (review.model_type === FETCH_MODEL) return {};
    if (decision === 'reject') {
      await tx.store.chunks.updateMany(failedChunksOf(review), dropping(), { session: tx.session });
      return {};
    }
    const runId = runIdOf(review);
    if (hasOwnPayload(review)) await requeue(tx, chunkIn(review), runId);
    return { effect: { run_id: runId } };
  },

  async isAtWork(store, { _id, admin_decision, effect }) {
    if (admin_decision !== 'retry') return false;
    if (await findJob({ store }, 'decision', _id)) return true;
    return (await store.chunks.countDocuments({ run_id: String(effect?.run_id), state: 'queued' })) > 0;
  },

  async finish({ store, queue, startFetch }, review, deadline) {
    if (review.admin_decision !== 'retry') return true;
    if (review.model_type === FETCH_MODEL) {
      await startFetch(refetchRequest(review));
      return true;
    }
    const runId = String(review.effect?.run_id);
    for (const _id of await store.chunks.distinct('_id', { ...failedChunksOf(review), run_id: { $ne: runId } })) {
      if (Date.now() > deadline) return false;
      await inTransaction(store, UPKEEP, async (tx) => {
        const failed = await store.chunks.findOneAndUpdate({ _id, state: 'failed' }, dropping(), {
          session: tx.session,
        });
        if (failed?.payload) await requeue(tx, failed.payload, runId);
      });
    }
    for await (const { payload } of store.chunks.find({ run_id: runId, state: 'queued' }))
      await sendPayloads(queue, [payload as string]);
    await settleRun(store, runId);
    return true;
  },
};
