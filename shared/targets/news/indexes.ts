import { MongoServerError } from 'mongodb';
import { failure, type SluiceError } from '../../base/errors.ts';
import { someOf } from '../../base/notices.ts';
import { listSome, quote } from '../../base/warnings.ts';
import type { Store } from '../../model/store.ts';
import { awaitBuilds, existingIndexes } from '../../store/indexes.ts';

const DUPLICATE_KEY = 11000;
const UNIQUE_HASH = 'hash_unique';

async function duplicatesError(store: Store): Promise<SluiceError> {
  const groups = await store.market_items
    .aggregate<{ _id: string | null; ids: unknown[]; title: string }>(
      [
        { $group: { _id: '$hash', ids: { $push: '$_id' }, title: { $first: '$title' } } },
        { $match: { 'ids.1': { $exists: true } } },
      ],
      { allowDiskUse: true },
    )
    .toArray();
  const which = groups.map(
    ({ _id, ids, title }) => `${_id ? `hash ${_id}` : 'no hash'} ${quote(title)} (_id ${listSome(ids.map(String), 5)})`,
  );
  return failure('duplicate_articles', { groups: someOf(which, 20) });
}

/** Respects indexes that the collection's other users made, under whatever name. */
export async function ensureArticleIndexes(store: Store): Promise<void> {
  const existing = await existingIndexes(store.db, 'market_items');
  const isUnique = existing.some(({ key, unique }) => unique && Object.keys(key).join() === 'hash');
  const own = existing.filter(({ name }) => name === UNIQUE_HASH);
  const built = isUnique
    ? awaitBuilds(store.db, 'market_items', own)
    : store.market_items.createIndex({ hash: 1 }, { unique: true, name: UNIQUE_HASH });
  await built.catch(async (error) => {
    throw error instanceof MongoServerError && error.code === DUPLICATE_KEY ? await duplicatesError(store) : error;
  });
  for (const field of ['url', 'published_at']) {
    if (!existing.some(({ key }) => Object.keys(key)[0] === field))
      await store.market_items.createIndex({ [field]: 1 });
  }
}
