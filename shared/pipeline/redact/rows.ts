import { randomUUID } from 'node:crypto';
import { isSame, withOnly, without } from '../../base/compare.ts';
import { mapTexts, type Redactor } from '../../base/redactor.ts';
import type { AnyRow, ChangeLogRow, LoggedChange, RowChange } from '../../model/change.ts';
import type { ChunkRow } from '../../model/rows/chunk.ts';
import type { Rows, Store, Tx } from '../../model/store.ts';
import { fieldsOf } from '../../read/dialects/index.ts';
import { packChanges, unpackChanges } from '../../store/change-log.ts';
import { recordId, rekeyRecords } from '../../store/ledger.ts';
import { readAnyRows, saveRows } from '../../store/rows.ts';
import { TARGETS } from '../../targets/index.ts';
import { loadTarget } from '../../targets/lookup.ts';
import { type Chunk, type ChunkRecord, parseChunk, rawRecordOf } from '../chunk.ts';

/** These hold only hashes, or what a person typed. */
const WITHOUT_ANSWERS = ['ledger', 'memos', 'sightings', 'locks', 'meta', 'secret_origins', 'removed_sources'];
/** The other fields of these are a person's settings. */
const ONLY_FIELDS: Record<string, string[]> = { sources: ['state'], destinations: ['outage'] };

/** Chunks come first, as they are yet to be written. The log comes last, as it notes what each other row was before. */
export function collectionsToRedact({ collections }: Store): string[] {
  const others = Object.keys(without(collections, ['chunks', 'changes', ...WITHOUT_ANSWERS]));
  return ['chunks', ...others, 'changes'];
}

function redacted<Value>(value: Value, redactors: Redactor[]): Value {
  return mapTexts(value, (text) => redactors.reduce((rest, redactor) => redactor.text(rest), text));
}

/** The log has a document's search terms too, in which a secret is cut up and respelt. An undo makes them anew. */
function withoutTerms(fields: AnyRow | undefined): AnyRow | undefined {
  return fields && without(fields, ['_search']);
}

function redactedLogRow(row: ChangeLogRow, redactors: Redactor[]): ChangeLogRow {
  const logged = unpackChanges(row.changes);
  const clean = redacted(logged, redactors).map((change) => ({
    ...change,
    before: withoutTerms(change.before),
    after: withoutTerms(change.after),
  }));
  if (isSame(logged, clean)) return row;
  // The redaction of a row must still look like a change, or followers would keep the row with the secret.
  const asChange = (change: LoggedChange): LoggedChange =>
    row.kind === 'upkeep' && change.before && change.after ? { ...change, before: {} } : change;
  return { ...row, changes: packChanges(clean.map(asChange)) };
}

export function redactedRow(name: string, row: AnyRow, redactors: Redactor[]): AnyRow {
  if (name === 'changes') return { ...redactedLogRow(row as unknown as ChangeLogRow, redactors) };
  const only = ONLY_FIELDS[name];
  return only ? { ...row, ...redacted(withOnly(row, only), redactors) } : { ...redacted(row, redactors), _id: row._id };
}

function chunkIn(row: AnyRow | null): Chunk | undefined {
  try {
    return parseChunk(String(row?.payload));
  } catch {
    // Most rows have no payload, and a failure's may be any text.
    return undefined;
  }
}

/** A waiting or rejected record may be known by a link that held the secret. */
async function rekeyPayload(tx: Tx, { before, after }: RowChange): Promise<void> {
  const [was, is] = [chunkIn(before), chunkIn(after)];
  if (!was?.records || !is) return;
  const target = await loadTarget(was.mapping.target);
  const keyIn = ({ mapping, origin }: Chunk, record: ChunkRecord): string =>
    recordId(
      mapping,
      target.identify(fieldsOf(rawRecordOf(record, origin), mapping.settings), mapping),
      record.sharedLink,
    );
  const moves = was.records.flatMap((record, at) =>
    record.data && !record.problem
      ? [{ id: record.id, from: keyIn(was, record), to: keyIn(is, is.records?.[at] ?? record) }]
      : [],
  );
  await rekeyRecords(tx, moves);
}

/** Its message may still come, with the secret in it. Under a new id that message writes nothing, and sweep sends this. */
async function reissue({ store, session }: Tx, chunk: ChunkRow): Promise<void> {
  const _id = randomUUID();
  await store.chunks.deleteOne({ _id: chunk._id }, { session });
  const payload = chunk.payload?.replace(chunk._id, _id);
  await store.chunks.insertOne({ ...chunk, _id, payload, due_at: new Date() }, { session });
}

export async function redactRows(tx: Tx, name: string, ids: unknown[], redactors: Redactor[]): Promise<void> {
  const rows = (await readAnyRows(tx, name, ids)).values();
  const changes = [...rows]
    .map((before) => ({ before, after: redactedRow(name, before, redactors) }))
    .filter(({ before, after }) => !isSame(before, after));
  await saveRows(tx, name as keyof Rows, changes as RowChange[] as RowChange<never>[]);
  for (const change of changes) {
    await rekeyPayload(tx, change);
    if (name === 'chunks' && change.after.payload) await reissue(tx, change.after as unknown as ChunkRow);
  }
  for (const { collection, afterRedaction } of Object.values(TARGETS))
    if (collection === name) await afterRedaction?.(tx, changes);
}
