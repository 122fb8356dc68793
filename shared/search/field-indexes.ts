import { unique } from '../lists.ts';
import type { Store } from '../store/store.ts';
import { storedName } from '../targets/documents/typed.ts';

const PREFIX = 'field:';
/** A collection may have 64 indexes. A field past this many is still filtered, through the index on its source. */
const MOST_INDEXES = 40;

/** One index for each field that any source's `schema` names, and none for a field that no source names any more. */
export async function syncFieldIndexes(store: Store): Promise<void> {
  const sources = await store.sources
    .find({ target: 'documents' }, { projection: { 'config.schema': 1 } })
    .sort({ _id: 1 })
    .toArray();
  const fields = unique(sources.flatMap(({ config }) => Object.keys(config?.schema ?? {}).map(storedName)))
    .filter((field) => !['_id', 'id', 'source_id', 'content'].includes(field))
    .slice(0, MOST_INDEXES);
  const existing = (await store.documents.indexes()).flatMap(({ name }) =>
    name?.startsWith(PREFIX) ? [name.slice(PREFIX.length)] : [],
  );

  for (const field of existing.filter((name) => !fields.includes(name)))
    await store.documents.dropIndex(PREFIX + field);
  for (const field of fields.filter((name) => !existing.includes(name))) {
    // A Map, since an object would move a field such as "2024" to the front.
    const key = new Map<string, 1>([['source_id', 1]]).set(field, 1);
    await store.documents.createIndex(key, {
      name: PREFIX + field,
      partialFilterExpression: { [field]: { $exists: true } },
    });
  }
}
