import type { Filter } from 'mongodb';
import { failure } from '../../base/errors.ts';
import { type AnyRow, BY_A_PERSON } from '../../model/change.ts';
import { isObject, type RawObject, withSafeKeys } from '../../model/records/raw.ts';
import type { Store } from '../../model/store.ts';
import { idsSpelt } from '../../search/any-rows.ts';
import { saveRows } from '../../store/rows.ts';
import { inTransaction } from '../../store/transaction.ts';
import type { MarketItem } from './rows.ts';

/**
 * Sets some keys of an article's `analytics` through the change log, so that destinations are told. The other keys stay,
 * since they may be another program's. `id` is the article's `_id` or `hash`.
 */
export function writeAnalytics(store: Store, id: string, values: AnyRow, by: string): Promise<AnyRow> {
  const filter = { $or: [{ _id: { $in: idsSpelt(id) } }, { hash: id }] } as Filter<MarketItem>;
  return inTransaction(store, { ...BY_A_PERSON, by }, async (tx) => {
    const before = await store.market_items.findOne(filter, { session: tx.session });
    if (!before) throw failure('no_such_row');
    const earlier = isObject(before.analytics) ? before.analytics : {};
    const analytics = { ...earlier, ...(withSafeKeys(values as RawObject) as RawObject) } as MarketItem['analytics'];
    await saveRows(tx, 'market_items', [{ before, after: { ...before, analytics } }]);
    return analytics;
  });
}
