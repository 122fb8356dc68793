import type { Db, IndexDescription, IndexDescriptionInfo } from 'mongodb';
import type { CollectionName, Store } from './store.ts';

const EXPIRY: IndexDescription = { key: { expires_at: 1 }, expireAfterSeconds: 0 };
const UNIQUE_SLUG: IndexDescription = { key: { 'article.slug': 1 }, unique: true };

function whereSet(field: string, key: Record<string, 1>): IndexDescription {
  return { key, name: `with_${field}`, partialFilterExpression: { [field]: { $exists: true } } };
}

/** `market_items` is shared with other programs, so the news target sees to it, and only when it is used. */
export const INDEXES: Partial<Record<CollectionName, IndexDescription[]>> = {
  documents: [
    { key: { source_id: 1, id: 1 } },
    // The words are stemmed already, each in its own language.
    {
      key: { source_id: 1, '_search.title': 'text', '_search.text': 'text' },
      name: 'text_search',
      weights: { '_search.title': 5 },
      default_language: 'none',
      language_override: '_language',
    },
  ],
  entities: [{ key: { match_keys: 1 } }, { key: { kind: 1, name: 1 } }, UNIQUE_SLUG],
  items: [{ key: { match_keys: 1 } }, { key: { artist_ids: 1 } }, UNIQUE_SLUG],
  offers: [
    { key: { source_id: 1, artist: 1, title: 1 } },
    { key: { artist: 1, title: 1 } },
    { key: { review_ids: 1, _id: 1 } },
    { key: { item_id: 1 } },
  ],
  offer_history: [{ key: { offer_id: 1, at: 1 } }],
  review_queue: [
    { key: { status: 1, created_at: -1, _id: -1 } },
    { key: { source_id: 1, status: 1 } },
    { key: { status: 1, conflict_type: 1, model_type: 1, source_id: 1 } },
    { key: { model_pk: 1 } },
    { key: { run_id: 1 } },
    { key: { unfinished: 1 }, sparse: true },
    { key: { unannounced: 1 }, sparse: true },
    whereSet('payload', { resolved_at: 1 }),
  ],
  runs: [{ key: { source_id: 1, started_at: -1 } }, { key: { status: 1, started_at: 1 } }, EXPIRY],
  ledger: [{ key: { held: 1 }, sparse: true }],
  chunks: [{ key: { run_id: 1, state: 1 } }, { key: { state: 1, due_at: 1 } }, EXPIRY],
  names: [{ key: { ids: 1 } }, { key: { link: 1 }, sparse: true }, { key: { review_id: 1 }, sparse: true }],
  previews: [EXPIRY],
  // This only makes the collection, so that two first transactions do not race to.
  locks: [{ key: { _id: 1 }, name: '_id_' }],
};

export function existingIndexes(db: Db, collection: string): Promise<IndexDescriptionInfo[]> {
  return db
    .collection(collection)
    .indexes()
    .catch((error) => (error.codeName === 'NamespaceNotFound' ? [] : Promise.reject(error)));
}

/** Looks at what is really there, since a restore or a dropped collection can lose an index that was once built. */
export async function ensureIndexes({ db }: Store): Promise<void> {
  const ensure = async ([collection, wanted]: [string, IndexDescription[]]): Promise<void> => {
    const names = (await existingIndexes(db, collection)).map(({ name }) => name);
    const missing = wanted.filter(({ name, key }) => !names.includes(name ?? Object.entries(key).flat().join('_')));
    if (missing.length > 0) await db.collection(collection).createIndexes(missing);
  };
  await Promise.all(Object.entries(INDEXES).map(ensure));
}
