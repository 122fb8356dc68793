import { type Collection, type Document, ObjectId } from 'mongodb';
import { canonicalJson } from '../base/compare.ts';
import type { Store } from '../model/store.ts';
import { IN_ONE_TRIP } from '../store/rows.ts';

/** Another program's rows may have ids of any type. */
export type AnyId = never;
export type Rows = Collection<Document & { _id: AnyId }>;

export function rowsOf({ db }: Store, collection: string): Rows {
  return db.collection(collection);
}

export function keyOf(id: unknown): string {
  return typeof id + canonicalJson(id);
}

/** What an id that is given as text may be. */
export function idsSpelt(text: string): unknown[] {
  if (/^[\da-f]{24}$/.test(text)) return [text, new ObjectId(text)];
  return /^\d+$/.test(text) ? [text, Number(text)] : [text];
}

/** A projection of these fields alone. */
export function onlyFields(fields: string[]): Document {
  return Object.fromEntries(fields.map((field) => [field, 1]));
}

/** The id that each matching row has in `field`. Unlike `distinct`, it can give more than 16 MB of them. */
export function idsWhere(rows: Rows, filter: Document, field = '_id'): Promise<AnyId[]> {
  return rows
    .find(filter, { projection: { [field]: 1 }, batchSize: IN_ONE_TRIP })
    .map((row) => row[field] as AnyId)
    .toArray();
}
