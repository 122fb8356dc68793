import type { Store } from '../model/store.ts';
import { TARGETS } from '../targets/index.ts';

export async function migrateFromFormat2(store: Store): Promise<void> {
  for (const { fromFormat2 } of Object.values(TARGETS)) await fromFormat2?.(store);
}
