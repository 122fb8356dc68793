import { present, unique } from '../../base/lists.ts';
import type { AnyRow } from '../../model/change.ts';
import type { Grouping } from '../../model/store.ts';
import { idsWhere, rowsOf } from '../../search/any-rows.ts';
import { cheapestBy, groupOf, linkOfGroup } from '../../search/cheapest.ts';
import { batchesOfRows } from '../../search/find.ts';
import type { Selector } from './selector.ts';

/** The offers that compete in some groups, as they are stored now. */
export interface Comparison {
  rows: AnyRow[];
  winners: AnyRow[];
}

/** Finds the best offer of each group among those that the selection wants. */
export async function compareGroups(selector: Selector, grouping: Grouping, groups: string[]): Promise<Comparison> {
  const { scope } = selector;
  const [links, wanted] = [{ $in: unique(groups.map(linkOfGroup)) }, new Set(groups)];
  const linked = { $and: [scope.within, { $or: [{ [grouping.link]: links }, { _id: links }] }] };
  const ids = await idsWhere(rowsOf(scope.store, scope.collection), linked);
  const rows: AnyRow[] = [];
  for await (const batch of batchesOfRows(scope, ids))
    rows.push(...batch.filter((row) => wanted.has(groupOf(grouping, row))));

  const selected = (await selector.wantedAmong(rows)).keys();
  const cheapest = await cheapestBy(selected, (row) => groupOf(grouping, row), scope.money);
  return { rows, winners: rows.filter((row) => cheapest.get(groupOf(grouping, row))?._id === row._id) };
}

/**
 * Compares the groups that some changed offers bear on: those that they are in now, and those that the destination holds them
 * for. Another offer that it holds may have moved too, so its earlier groups are compared as well.
 */
export async function compareGroupsAround(
  selector: Selector,
  grouping: Grouping,
  changed: { id: string; row: AnyRow | null }[],
  groupsHeld: (ids: string[]) => Promise<Map<string, string[]>>,
): Promise<{ winners: AnyRow[]; held: Set<string> }> {
  const [winners, held, seen] = [new Map<unknown, AnyRow>(), new Set<string>(), new Set<string>()];
  let ids = changed.map(({ id }) => id);
  let groups = changed.map(({ row }) => row && groupOf(grouping, row)).filter(present);
  while (ids.length > 0) {
    const earlier = await groupsHeld(ids);
    for (const id of earlier.keys()) held.add(id);
    const fresh = unique([...groups, ...[...earlier.values()].flat()]).filter((group) => !seen.has(group));
    if (fresh.length === 0) break;
    for (const group of fresh) seen.add(group);
    const compared = await compareGroups(selector, grouping, fresh);
    for (const row of compared.winners) winners.set(row._id, row);
    [ids, groups] = [compared.rows.map(({ _id }) => String(_id)), []];
  }
  return { winners: [...winners.values()], held };
}
