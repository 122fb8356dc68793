import { failure, SluiceError } from '../../base/errors.ts';
import { type Destination, type DestinationRow, namesFields, subscriptionOf } from '../../model/destination.ts';
import type { Store } from '../../model/store.ts';
import { isKeptBeside } from '../../search/declared.ts';
import { refuseUnknownNames, shownField, storedField } from '../../search/fields.ts';
import { prepareSearch, type Scope } from '../../search/search.ts';
import { parseSelection } from '../../search/selection.ts';
import { sampleOf } from '../../store/follow.ts';
import type { Lease } from '../../store/lease.ts';
import { openFeed } from '../feeds/feed.ts';
import { isBeingImported } from './imports.ts';
import { Selector } from './selector.ts';

/** A release's stock and price change with no entry in the log of releases, which is all that a follower of them reads. */
function refuseStockFields({ collection, searchable, computed }: Scope, named: string[]): void {
  const computedFrom = computed?.neededNames().map(({ name }) => name) ?? [];
  const field = [...named, ...computedFrom].find((name) => isKeptBeside(searchable, name));
  if (field && searchable.keptBeside?.isStock) throw failure('stock_not_followed', { collection, field });
}

/** Throws for a selection that cannot be used and, with `checksFields`, for a field that no row has, which would never match. */
export async function checkSelection(
  store: Store,
  destination: Destination,
  { checksFields = true } = {},
): Promise<void> {
  const { filters = [], columns = [], currency, best, compute } = destination;
  if (!namesFields(destination) && !currency && !best) return;
  const { scope } = await Selector.of(store, destination);
  const filtered = parseSelection(scope, { filters }).filters.map(({ field }) => field);
  if (destination.type !== 'feed')
    refuseStockFields(scope, [...filtered, ...columns, ...(currency ? ['currency'] : [])]);
  if (!checksFields) return;
  const search = await prepareSearch(scope, { currency, compute });
  const check = (name: string, find: typeof storedField): Promise<string> =>
    find(search, name).catch((error) => {
      // Another program may have yet to write what is inside a field.
      if (error instanceof SluiceError && name.includes('.')) return find(search, name.split('.')[0] ?? name);
      throw error;
    });
  for (const name of filtered) await check(name, storedField);
  if (destination.type === 'feed') await openFeed(store, destination);
  else for (const name of columns) await check(name, shownField);
  await refuseUnknownNames(search);
}

/**
 * A destination may be saved before the rows that it is for, and then nothing shows that a field is misspelt. So it is checked
 * again once there are rows, and no import is midway.
 */
export async function checkAgainstRows(store: Store, lease: Lease<DestinationRow>): Promise<void> {
  const { collection, load } = lease.row;
  const rows = await sampleOf(store, subscriptionOf(lease.row), 1);
  if (rows.length === 0 || (await isBeingImported(store, [collection], load.started_at))) return;
  await checkSelection(store, lease.row);
  await lease.update({ store }, { $unset: { unchecked: true } });
}
