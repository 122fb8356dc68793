import { BSON, type Collection, type Document } from 'mongodb';
import { isSame, withOnly } from '../base/compare.ts';
import { lookUp, SluiceError } from '../base/errors.ts';
import { MEGABYTE, RETENTION_DAYS } from '../base/limits.ts';
import type { AnyRow, LoggedChange } from '../model/change.ts';
import type { LogPosition } from '../model/rows/pipeline.ts';
import type { Collections, Store } from '../model/store.ts';
import { concernsReaders, unpackChanges } from './change-log.ts';
import { type Cursor, cursorText, parseCursor } from './cursor.ts';
import { logPosition, numberChanges } from './log-numbers.ts';
import { IN_ONE_TRIP } from './rows.ts';

/** A page fits in a Lambda's answer. */
const BYTES_IN_A_PAGE = 3 * MEGABYTE;

export interface Change {
  op: 'upsert' | 'delete';
  id: string;
  /** As it is now, which may be later than the change that brought it up. Null for a delete. */
  row: AnyRow | null;
  cursor: string;
}

export interface ChangesRequest {
  collection: string;
  since?: string | undefined;
  sourceId?: string | undefined;
  limit: number;
}

export interface ChangesPage {
  items: Change[];
  /** Where to go on from, now or later. It may be past the last item, over changes that were of no concern. */
  cursor: string;
  more: boolean;
}

interface Followed {
  store: Store;
  name: string;
  rows: Collection<AnyRow & { _id: never }>;
  filter: Document;
  projection: Document;
  sourceId: string | undefined;
}

export function followedCollections({ collections }: Pick<Store, 'collections'>): string[] {
  return Object.keys(collections).filter((name) => collections[name]?.followed);
}

export async function rowsOfSource(store: Store, name: string, sourceId: string | undefined): Promise<Document> {
  if (sourceId === undefined) return {};
  return (await store.collections[name]?.ofSource?.(store, sourceId)) ?? { source_id: sourceId };
}

/** Every row that exists, in the order of the `_id` index, which unlike `$gt` goes across ids of different types. */
async function listExisting(
  { rows, filter, projection }: Followed,
  { number, listedTo }: Cursor,
  limit: number,
): Promise<ChangesPage> {
  const items: Change[] = [];
  let bytes = 0;
  const options = {
    projection,
    hint: { _id: 1 },
    sort: { _id: 1 as const },
    min: listedTo,
    limit: limit + 2,
    batchSize: limit + 2,
  };
  for await (const row of rows.find({ ...filter, deleted_at: { $exists: false } }, options)) {
    if (listedTo && isSame(row._id, listedTo._id)) continue;
    const last = items.at(-1);
    if (last && (items.length === limit || bytes > BYTES_IN_A_PAGE)) return { items, cursor: last.cursor, more: true };
    bytes += BSON.calculateObjectSize(row);
    items.push({ op: 'upsert', id: String(row._id), row, cursor: cursorText({ number, listedTo: { _id: row._id } }) });
  }
  const cursor = cursorText({ number });
  Object.assign(items.at(-1) ?? {}, { cursor });
  return { items, cursor, more: true };
}

interface Mention {
  id: unknown;
  sourceId: unknown;
  cursor: string;
}

/** The rows that the log mentions after the cursor, each at its last mention. */
async function mentionsAfter(
  { store, name }: Followed,
  from: Cursor,
  upTo: number,
  limit: number,
): Promise<{ mentions: Mention[]; more: boolean }> {
  const mentions = new Map<string, Mention>();
  const numbers = { $gte: from.within === undefined ? from.number + 1 : from.number, $lte: upTo };
  for await (const row of store.changes.find(
    { number: numbers, collections: name },
    { sort: { number: 1 }, batchSize: 100 },
  )) {
    const changes = unpackChanges(row.changes).filter(
      (change) => change.collection === name && concernsReaders(store, change),
    );
    for (let index = row.number === from.number ? (from.within ?? 0) : 0; index < changes.length; index++) {
      if (mentions.size === limit) return { mentions: [...mentions.values()], more: true };
      const { id, before } = changes[index] as LoggedChange;
      const cursor = cursorText({ number: row.number, within: index + 1 < changes.length ? index + 1 : undefined });
      mentions.delete(String(id));
      mentions.set(String(id), { id, sourceId: before?.source_id ?? row.source_id, cursor });
    }
  }
  return { mentions: [...mentions.values()], more: false };
}

async function listChanged(followed: Followed, from: Cursor, upTo: number, limit: number): Promise<ChangesPage> {
  const { rows, filter, projection, sourceId } = followed;
  const { mentions, more } = await mentionsAfter(followed, from, upTo, limit);
  const mentioned = { _id: { $in: mentions.map(({ id }) => id as never) } };
  const found =
    mentions.length > 0
      ? await rows.find({ $and: [mentioned, filter] }, { projection, batchSize: IN_ONE_TRIP }).toArray()
      : [];
  const now = new Map(found.map((row) => [String(row._id), row]));
  const isFiltered = sourceId !== undefined && now.size < mentions.length;
  const ofOthers = new Set(
    isFiltered ? (await rows.distinct('_id', mentioned)).map(String).filter((id) => !now.has(id)) : [],
  );

  const items: Change[] = [];
  let bytes = 0;
  for (const mention of mentions) {
    const id = String(mention.id);
    const row = now.get(id);
    if (!row && (ofOthers.has(id) || (sourceId ?? mention.sourceId) !== mention.sourceId)) continue;
    const { cursor } = mention;
    items.push(row && !row.deleted_at ? { op: 'upsert', id, row, cursor } : { op: 'delete', id, row: null, cursor });
    bytes += row ? BSON.calculateObjectSize(row) : 0;
    if (bytes > BYTES_IN_A_PAGE) return { items, cursor, more: true };
  }
  return { items, cursor: (more && mentions.at(-1)?.cursor) || cursorText({ number: upTo }), more };
}

function refuseExpired(name: string, { number, within }: Cursor, { numbered, expired }: LogPosition): void {
  const complete = within === undefined ? number : number - 1;
  if (complete >= (expired?.[name] ?? 0) && number <= numbered) return;
  const cause =
    number > numbered
      ? 'The cursor is from another database'
      : `Changes after the cursor are over ${RETENTION_DAYS} days old, and gone`;
  throw new SluiceError('CURSOR_EXPIRED', cause, 'Start again without a cursor, which gives every existing row.');
}

/** The next page for a reader. One that keeps the cursor misses nothing, though it may be given a row twice. */
export async function readChanges(
  store: Store,
  { collection: name, since, sourceId, limit }: ChangesRequest,
): Promise<ChangesPage> {
  const { internal = [] } = lookUp(
    withOnly(store.collections, followedCollections(store)) as Collections,
    name,
    'followed collection',
  );
  const projection = Object.fromEntries(internal.map((field) => [field, 0]));
  await numberChanges(store);
  const position = await logPosition({ store });
  // A source's filter may list rows, so it must know of every change up to that position.
  const followed: Followed = {
    store,
    name,
    rows: store.db.collection(name),
    filter: await rowsOfSource(store, name, sourceId),
    projection,
    sourceId,
  };

  const from: Cursor = since === undefined ? { number: position.numbered } : parseCursor(since);
  refuseExpired(name, from, position);
  if (since === undefined || from.listedTo) {
    const page = await listExisting(followed, from, limit);
    return page.items.length > 0 ? page : listChanged(followed, { number: from.number }, position.numbered, limit);
  }
  const page = await listChanged(followed, from, position.numbered, limit);
  // Sweep may have deleted some of the log while it was being read.
  refuseExpired(name, from, await logPosition({ store }));
  return page;
}

/** Until the reader has caught up. */
export async function* allChanges(store: Store, request: Omit<ChangesRequest, 'limit'>): AsyncGenerator<Change> {
  for (let page: Partial<ChangesPage> = { cursor: request.since, more: true }; page.more; ) {
    page = await readChanges(store, { ...request, since: page.cursor, limit: 1000 });
    yield* page.items ?? [];
  }
}
