import type { AbstractCursor, AnyBulkWriteOperation, Collection, Filter, WithId } from 'mongodb';
import { differingKeys, withOnly } from '../base/compare.ts';
import { batches } from '../base/lists.ts';
import type { AnyRow, ChangeSet, RowChange } from '../model/change.ts';
import type { Rows, Store, Tx } from '../model/store.ts';

/** Fetches a whole result in one round trip, not the driver's first 101 rows and then the rest. */
export const IN_ONE_TRIP = 100_000;

export function isDuplicateKey(error: unknown): boolean {
  return (error as { code?: unknown }).code === 11000;
}

export type Stored<Name extends keyof Rows> = Rows[Name] extends { _id: string } ? Rows[Name] : WithId<Rows[Name]>;

/** For Sluice's own fields of a logged collection, such as the flag that a review has been announced. */
export function unlogged<Name extends keyof Rows>(store: Store, name: Name): Collection<Rows[Name]> {
  return store[name] as unknown as Collection<Rows[Name]>;
}

/** Only the fields that differ are written, so that those of other programs are left alone. */
function writeFor({ before, after }: RowChange, upsert: boolean): object | undefined {
  const filter = { _id: (before ?? after)?._id };
  if (!after) return before ? { deleteOne: { filter } } : undefined;
  if (!before)
    return upsert ? { replaceOne: { filter, replacement: after, upsert } } : { insertOne: { document: after } };
  const keys = differingKeys(before, after);
  if (keys.length === 0) return undefined;
  const $set = withOnly(after, keys);
  const $unset = Object.fromEntries(keys.filter((key) => !Object.hasOwn($set, key)).map((key) => [key, true]));
  return { updateOne: { filter, update: { $set, $unset } } };
}

function record(changes: ChangeSet, name: string, { before, after }: RowChange): void {
  const rows = changes.get(name) ?? new Map<string, RowChange>();
  const id = String((before ?? after)?._id);
  const earlier = rows.get(id);
  changes.set(name, rows.set(id, { before: earlier ? earlier.before : before, after }));
}

/**
 * The one way to change a row that can be followed or taken back. In a dry run it only notes the change.
 * With `upsert`, a row that was believed to be new replaces any that is there.
 */
export async function saveRows<Name extends keyof Rows>(
  { store, session, changes, dryRunChanges }: Tx,
  name: Name,
  rows: RowChange<Stored<Name>>[],
  { upsert = false } = {},
): Promise<void> {
  if (!changes) throw new Error(`${name} may only be changed in a transaction`);
  const writes: object[] = [];
  for (const change of rows as unknown as RowChange[]) {
    const write = writeFor(change, upsert);
    if (!write) continue;
    writes.push(write);
    record(changes, name, change);
    if (dryRunChanges && store.collections[name]?.shared) record(dryRunChanges, name, change);
  }
  if (session && writes.length > 0)
    await unlogged(store, name).bulkWrite(writes as AnyBulkWriteOperation<Rows[Name]>[], { session });
}

export function insertRows<Name extends keyof Rows>(tx: Tx, name: Name, rows: Stored<Name>[]): Promise<void> {
  return saveRows(
    tx,
    name,
    rows.map((after) => ({ before: null, after })),
  );
}

/** Runs a query for a long list of values in parts, since a query may have only 16 MB. */
export async function findInBatches<Value, Row>(
  values: Value[],
  find: (part: Value[]) => AbstractCursor<Row>,
): Promise<Row[]> {
  const found: Row[][] = [];
  for (const part of batches(values, 20_000)) found.push(await find(part).toArray());
  return found.flat();
}

/** By the id as text. */
export async function readRows<Name extends keyof Rows>(
  { store, session, dryRunChanges }: Tx,
  name: Name,
  ids: unknown[],
): Promise<Map<string, Stored<Name>>> {
  const found = await findInBatches(ids, ($in) =>
    unlogged(store, name).find({ _id: { $in } } as Filter<Rows[Name]>, { session, batchSize: IN_ONE_TRIP }),
  );
  const rows = new Map<string, unknown>(found.map((row) => [String(row._id), row]));
  for (const id of dryRunChanges?.has(name) ? ids.map(String) : []) {
    const change = dryRunChanges?.get(name)?.get(id);
    if (change?.after) rows.set(id, change.after);
    else if (change) rows.delete(id);
  }
  return rows as Map<string, Stored<Name>>;
}

/** The same, for a collection whose name is only known at run time. */
export function readAnyRows(tx: Tx, name: string, ids: unknown[]): Promise<Map<string, AnyRow>> {
  return readRows(tx, name as keyof Rows, ids) as Promise<Map<string, unknown>> as Promise<Map<string, AnyRow>>;
}

/** Those of the rows that exist, in no particular order. */
export async function listRows<Name extends keyof Rows>(tx: Tx, name: Name, ids: unknown[]): Promise<Stored<Name>[]> {
  return [...(await readRows(tx, name, ids)).values()];
}

/** `edit` gives each row as it should be, or null to delete it. Ids that name no row are passed over. */
export async function editRows<Name extends keyof Rows>(
  tx: Tx,
  name: Name,
  ids: unknown[],
  edit: (row: Stored<Name>) => Stored<Name> | null,
): Promise<void> {
  const rows = await listRows(tx, name, ids);
  await saveRows(
    tx,
    name,
    rows.map((before) => ({ before, after: edit(before) })),
  );
}

export function deleteRows<Name extends keyof Rows>(tx: Tx, name: Name, rows: Stored<Name>[]): Promise<void> {
  return saveRows(
    tx,
    name,
    rows.map((before) => ({ before, after: null })),
  );
}

/** What a transaction has done to a collection so far. */
export function changesTo<Name extends keyof Rows>(
  { changes }: Pick<Tx, 'changes'>,
  name: Name,
): RowChange<Rows[Name]>[] {
  return [...(changes?.get(name)?.values() ?? [])] as unknown as RowChange<Rows[Name]>[];
}

/** The range of the `_id` index that holds the ids which start with this prefix and a colon. */
export function idsUnder(prefix: string): { $gt: string; $lt: string } {
  return { $gt: `${prefix}:`, $lt: `${prefix};` };
}
