import { asList, unique } from '../../base/lists.ts';
import { type Destination, type Load, namesFields } from '../../model/destination.ts';
import type { Store } from '../../model/store.ts';
import { idsWhere, rowsOf } from '../../search/any-rows.ts';
import { searchableOf } from '../../search/declared.ts';
import { batchesOfRows, findIds } from '../../search/find.ts';
import { prepareSearch } from '../../search/search.ts';
import type { Change } from '../../store/follow.ts';
import { deleteOf, upsertOf } from './copy.ts';
import { Matches } from './matches.ts';
import type { Selector } from './selector.ts';

// An index or a webhook may hold a row wrongly although that row has not changed. These functions find such rows.

/** The collections whose names a destination's selection may show or go by. Whole rows have only their ids. */
export function linkedCollections(store: Store, destination: Destination): string[] {
  const { collection, text } = destination;
  if (!text && !namesFields(destination)) return [];
  return unique((searchableOf(store, collection).links ?? []).map(({ to }) => to));
}

async function* upserts({ scope }: Selector, ids: unknown[]): AsyncGenerator<Change[]> {
  for await (const rows of batchesOfRows(scope, ids)) yield rows.map(upsertOf);
}

/** The rows that link to a row of `linked` which these changes have renamed, or given another slug. */
export async function* linkingToRenamed(
  selector: Selector,
  linked: string,
  changes: Change[],
): AsyncGenerator<Change[]> {
  const { store, collection, searchable, within } = selector.scope;
  const links = asList(searchable.links).filter(({ to }) => to === linked);
  const brought = links.flatMap(({ brings = {} }) => Object.values(brings).map((path) => path.split('.')[0]));
  const shown = [...searchableOf(store, linked).title, ...brought];
  const renamed = changes.filter(({ before }) => Object.keys(before ?? {}).some((field) => shown.includes(field)));
  if (renamed.length === 0) return;
  const linking = links.map(({ field }) => ({ [field]: { $in: renamed.map(({ id }) => id) } }));
  yield* upserts(selector, await idsWhere(rowsOf(store, collection), { $and: [within, { $or: linking }] }));
}

/** The rows that have left or entered the selection as its relative dates have moved on. */
export async function* movedByTime(selector: Selector, load: Load): AsyncGenerator<Change[]> {
  const { scope, selection } = selector;
  const found = await findIds(await prepareSearch(scope, { ...selection, isExact: true }));
  const held = await new Matches(scope.store, load).all();
  const entered = found.filter((id) => !held.delete(String(id)));
  yield [...held].map((id) => deleteOf({ id, cursor: '' }));
  yield* upserts(selector, entered);
}
