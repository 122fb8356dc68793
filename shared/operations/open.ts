import type { MongoClientOptions } from 'mongodb';
import { unique } from '../base/lists.ts';
import type { Collections, Store } from '../model/store.ts';
import { PIPELINE_COLLECTIONS } from '../store/collections.ts';
import { createStore } from '../store/connect.ts';
import { bringUpToDate, type Migration } from '../store/format.ts';
import { TARGETS } from '../targets/index.ts';

/** A target may add indexes to a collection that is described already. */
function allCollections(): Collections {
  const all: Collections = {};
  for (const collections of unique([
    PIPELINE_COLLECTIONS,
    ...Object.values(TARGETS).map((target) => target.collections),
  ])) {
    for (const [name, description] of Object.entries(collections))
      all[name] = { ...all[name], ...description, indexes: [...(all[name]?.indexes ?? []), ...description.indexes] };
  }
  return all;
}

export const COLLECTIONS: Collections = allCollections();

export const MIGRATIONS: Migration[] = [
  async (store) => (await import('./format-1.ts')).migrateFromFormat1(store),
  async (store) => (await import('./format-2.ts')).migrateFromFormat2(store),
];

/** Connects, and brings the database to today's format and indexes. */
export async function openStore(uri: string, options?: MongoClientOptions, database?: string): Promise<Store> {
  const store = createStore(uri, COLLECTIONS, options, database);
  try {
    await bringUpToDate(store, MIGRATIONS);
    return store;
  } catch (error) {
    await store.client.close();
    throw error;
  }
}
