import { addressesOf } from '../model/source.ts';
import type { Store } from '../model/store.ts';
import { TARGETS } from '../targets/index.ts';

/** The secrets themselves may be out of reach here, so `redactStored` does the work later. */
async function listSecretsToRedact(store: Store): Promise<void> {
  const sources = [...(await store.sources.find().toArray()), ...(await store.removed_sources.find().toArray())];
  const users = [
    ...sources.map(({ config = {} }) => ({ secret: config.secret, url: addressesOf(config)[0] })),
    ...(await store.destinations.find().toArray()),
  ];
  const secrets = users.flatMap(({ secret, url }) =>
    secret && url ? [{ name: secret, origin: new URL(url).origin }] : [],
  );
  if (secrets.length === 0) return;
  await store.meta.updateOne({ _id: 'redaction' }, { $addToSet: { secrets: { $each: secrets } } }, { upsert: true });
  // Both are packed, and both are made again when they are needed.
  await store.previews.deleteMany({});
  await store.memos.deleteMany({});
}

export async function migrateFromFormat2(store: Store): Promise<void> {
  await listSecretsToRedact(store);
  // Removing a source left its rows as they were.
  await store.removed_sources.updateMany({ rows_to: { $exists: false } }, { $set: { rows_to: 'withdraw' } });
  for (const { fromFormat2 } of Object.values(TARGETS)) await fromFormat2?.(store);
}
