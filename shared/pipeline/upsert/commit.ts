import { lookUp } from '../../base/errors.ts';
import { shortHash } from '../../base/hash.ts';
import { KEPT_WARNINGS } from '../../base/limits.ts';
import { present } from '../../base/lists.ts';
import { inEnglish, type Notice } from '../../base/notices.ts';
import type { LoggedChange, RowChange } from '../../model/change.ts';
import { withSafeKeys } from '../../model/records/raw.ts';
import { type Counts, NO_COUNTS } from '../../model/rows/chunk.ts';
import type { LedgerRow } from '../../model/rows/ledger.ts';
import type { Tx } from '../../model/store.ts';
import type { Target, WriteResult } from '../../model/target.ts';
import { fieldsOf } from '../../read/dialects/index.ts';
import { isRealChange, kindOfChange } from '../../store/change-log.ts';
import { isDue } from '../../store/ledger.ts';
import { closeSuperseded, orderOf, type ReviewDraft, raiseReviews } from '../../store/reviews.ts';
import { readRows, saveRows } from '../../store/rows.ts';
import { describeTarget } from '../../targets/lookup.ts';
import { SaleClock } from '../../values/sale.ts';
import { type ChunkHeader, type ChunkRecord, chunkJson, rawRecordOf } from '../chunk.ts';
import { holdsWants } from '../new-records.ts';
import { normaliseRecord } from '../normalise-record.ts';
import { expiry } from '../runs.ts';

/** A record after normalising: a row to write, a problem to review, or with neither, a removal. */
export interface Step {
  record: ChunkRecord;
  row?: object | undefined;
  problem?: Notice | undefined;
  warnings: Notice[];
  /** When the same record would give another row. */
  changesAt?: Date | undefined;
}

/** Whatever is due in it is in a later chunk too, whose run should have the credit. Throwing this takes the writes back. */
export class ChunkIsOver extends Error {}

export interface DueStep extends Step {
  ledger: LedgerRow;
  /** Its chunk alone wants it, so `ledger` is not stored yet. */
  isNew?: boolean;
}

export function stepsOf(target: Target, { mapping, origin, fetchedAt }: ChunkHeader, records: ChunkRecord[]): Step[] {
  return records.map((record) => {
    const warnings: Notice[] = [];
    if (record.checksum === null) return { record, warnings };
    const clock = new SaleClock(new Date(fetchedAt));
    const fields = fieldsOf({ ...rawRecordOf(record, origin), clock }, mapping.settings);
    const normalised = normaliseRecord(target, mapping, fields, (warning) => warnings.push(warning));
    return { record, warnings, ...normalised, changesAt: normalised.row && clock.nextChange };
  });
}

async function dueSteps(tx: Tx, steps: Step[], chunkId: string): Promise<DueStep[]> {
  const ledger = await readRows(
    tx,
    'ledger',
    steps.map(({ record }) => record.id),
  );
  const wantsNew = ledger.size < steps.length && (await holdsWants(tx, chunkId));
  return steps.flatMap((step): DueStep[] => {
    const { id, checksum } = step.record;
    const row = ledger.get(id);
    if (!row && wantsNew) return [{ ...step, ledger: { _id: id, wanted: checksum }, isNew: true }];
    return isDue(row, checksum) ? [{ ...step, ledger: row }] : [];
  });
}

/** A record that stays bad keeps its review, however it varies. */
function rejectionId({ record, problem, ledger }: DueStep): string | undefined {
  return problem && (ledger.review_id ?? shortHash('invalid_record', record.id, JSON.stringify(record.data)));
}

function rejection(step: DueStep, chunk: ChunkHeader): ReviewDraft {
  const { record, problem } = step;
  return {
    _id: rejectionId(step) ?? '',
    source_id: chunk.mapping.sourceId,
    run_id: chunk.runId,
    conflict_type: 'invalid_record',
    model_type: chunk.mapping.target,
    subject: record.place ?? '',
    created_at: new Date(chunk.fetchedAt),
    order: orderOf(record.place ?? ''),
    reason: problem ? inEnglish(problem) : '',
    incoming_data: { place: record.place, notice: problem, record: withSafeKeys(record.data ?? {}) },
    payload: chunkJson(chunk, [record]),
  };
}

function markApplied(step: DueStep, { notes, passedOver }: WriteResult): RowChange<LedgerRow> {
  const { ledger, record, problem } = step;
  const before = step.isNew ? null : ledger;
  if (passedOver?.includes(record.id)) return { before, after: null };
  const after = {
    ...ledger,
    applied: record.checksum,
    stored: problem ? ledger.stored : record.checksum !== null,
    own_id: record.checksum === null ? ledger.own_id : record.ownId,
    review_id: rejectionId(step),
    note: notes?.get(record.id) ?? ledger.note,
  };
  return { before, after };
}

/** Keeps the records that must be written again at a later time, and forgets their earlier versions. */
async function setTimers(tx: Tx, { mapping, origin }: ChunkHeader, due: DueStep[]): Promise<void> {
  const writtenBefore = due.filter(({ ledger }) => ledger.stored !== undefined).map(({ record }) => record.id);
  const earlier = await readRows(tx, 'timers', writtenBefore);
  const shared = { source_id: mapping.sourceId, origin: JSON.stringify(origin) };
  const changes = due.map(({ record, changesAt: at }) => ({
    before: earlier.get(record.id) ?? null,
    after: at ? { _id: record.id, ...shared, at, record: JSON.stringify(record) } : null,
  }));
  await saveRows(tx, 'timers', changes, { upsert: true });
}

/** Counted from the rows that were saved, so that a run's counts and its diff cannot disagree. */
function countChanges({ store, changes }: Tx, collection: string): Pick<Counts, LoggedChange['change']> {
  const description = lookUp(store.collections, collection, 'collection');
  const counts = { added: 0, changed: 0, removed: 0 };
  for (const change of changes?.get(collection)?.values() ?? []) {
    if (isRealChange(change, description)) counts[kindOfChange(change, description)]++;
  }
  return counts;
}

/** Rows, reviews and ledger. A dry run calls this too, with no session. */
export async function writeDue(tx: Tx, target: Target, chunk: ChunkHeader, due: DueStep[]): Promise<Counts> {
  const entries = due.flatMap(({ ledger, row, record }) => {
    const { sharedLink = false, sharedClues = [] } = record;
    return row ? [{ ledger, record: rawRecordOf(record, chunk.origin), row, sharedLink, sharedClues }] : [];
  });
  const removals = due.filter(({ record }) => record.checksum === null).map(({ ledger }) => ledger._id);
  const rejections = due.filter(({ problem }) => problem).map((step) => rejection(step, chunk));
  const mended = due.filter(({ problem }) => !problem).map(({ ledger }) => ledger.review_id);

  const written = entries.length > 0 ? await target.write(tx, entries, chunk) : {};
  if (removals.length > 0) await target.setRemoved?.(tx, removals, true);
  await raiseReviews(tx, rejections, 'record_still_bad');
  await closeSuperseded(tx, mended.filter(present), 'record_is_gone');
  await saveRows(
    tx,
    'ledger',
    due.map((step) => markApplied(step, written)),
  );
  await setTimers(tx, chunk, due);
  const changes = countChanges(tx, describeTarget(chunk.mapping.target).collection);
  return { ...NO_COUNTS, ...written.counts, ...changes, rejected: rejections.length };
}

/** Writes what is due and adds it to the chunk's counts, in one transaction. With `closes`, it also ends the chunk. */
export async function commitSteps(
  tx: Tx,
  target: Target,
  chunk: ChunkHeader,
  steps: Step[],
  closes: boolean,
): Promise<Counts> {
  const due = await dueSteps(tx, steps, chunk.id);
  const counts = due.length > 0 ? await writeDue(tx, target, chunk, due) : NO_COUNTS;
  const warnings = due.flatMap((step) => step.warnings);
  const kept = warnings.slice(0, KEPT_WARNINGS);
  const increments = Object.entries(counts).map(([key, count]) => [`counts.${key}`, count]);
  const { matchedCount } = await tx.store.chunks.updateOne(
    { _id: chunk.id, state: { $nin: ['done', 'superseded'] } },
    {
      $inc: { ...Object.fromEntries(increments), applied: due.length, warning_count: warnings.length },
      $push: {
        warnings: { $each: kept.map(inEnglish), $slice: KEPT_WARNINGS },
        notices: { $each: kept, $slice: KEPT_WARNINGS },
      },
      ...(closes && { $set: { state: 'done', expires_at: expiry() }, $unset: { payload: true } }),
    },
    { session: tx.session },
  );
  if (matchedCount === 0 && due.length > 0) throw new ChunkIsOver();
  return counts;
}
