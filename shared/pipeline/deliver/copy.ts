import { differingKeys, withOnly, without } from '../../base/compare.ts';
import type { Notice } from '../../base/notices.ts';
import type { AnyRow } from '../../model/change.ts';
import { type Destination, type Load, subscriptionOf } from '../../model/destination.ts';
import type { Grouping, Store } from '../../model/store.ts';
import { groupOf } from '../../search/cheapest.ts';
import { fieldCalled, valueAt } from '../../search/paths.ts';
import { groupingOf, knownFields } from '../../search/search.ts';
import { type Selected, selectedRows, wholeRow } from '../../search/selected.ts';
import { type Change, sampleOf } from '../../store/follow.ts';
import { compareGroupsAround } from './best-offers.ts';
import { Matches } from './matches.ts';
import { isSelective, Selector } from './selector.ts';

function rowsIn(changes: Change[]): AnyRow[] {
  return changes.flatMap(({ row }) => (row ? [row] : []));
}

/** For a row that is sent although the log has not brought it up, and so has no cursor. */
export function upsertOf(row: AnyRow): Change {
  return { op: 'upsert', id: String(row._id), row, cursor: '' };
}

export function deleteOf({ id, cursor }: Pick<Change, 'id' | 'cursor'>): Change {
  return { op: 'delete', id, row: null, cursor };
}

/** A change as a destination gets it. One with a `problem` cannot be given as its selection asks, and is not sent. */
export interface ShapedChange extends Change {
  problem?: Notice;
}

/** The earlier values of a row's fields, with those that the selection converts or computes as they then were. */
function shapedBefore(before: AnyRow, { changed: then }: Selected, { changed: now }: Selected): AnyRow {
  return { ...without(before, Object.keys(now)), ...withOnly(then, differingKeys(then, now)) };
}

/** What an index or a webhook holds of its collection: the rows in its selection, as that shapes them. */
export class Copy {
  private selector: Promise<Selector> | undefined;
  /** With `best`: the group of each row that was last shaped, which its columns may no longer tell. */
  private groups = new Map<string, string>();

  constructor(
    private readonly store: Store,
    private readonly destination: Destination,
  ) {}

  /** The changes that concern it. A row that it holds, and that no longer matches, becomes a `delete`. */
  async narrow(changes: Change[], load: Load): Promise<ShapedChange[]> {
    if (!isSelective(this.destination)) return this.shaped(changes);
    const selector = await this.select();
    const grouping = groupingOf(selector.scope);
    if (grouping) return this.shaped(await this.amongBest(changes, grouping, load));
    const wanted = await selector.wantedAmong(rowsIn(changes));
    const isWanted = ({ row }: Change): boolean => row !== null && wanted.has(row);
    const held = await new Matches(this.store, load).among(
      changes.filter((change) => !isWanted(change)).map(({ id }) => id),
    );
    const concerning = changes.filter((change) => isWanted(change) || held.has(change.id));
    return this.shaped(concerning.map((change) => (isWanted(change) ? change : deleteOf(change))));
  }

  /** Before the changes are sent, since a request whose answer is lost may have been taken. */
  async noteSending(changes: Change[], load: Load): Promise<void> {
    if (!isSelective(this.destination)) return;
    const [matches, ids] = [new Matches(this.store, load), changes.flatMap(({ id, row }) => (row ? [id] : []))];
    if (this.destination.best) await matches.addBest(ids.map((id) => ({ id, group: this.groups.get(id) ?? '' })));
    else await matches.add(ids);
  }

  async noteTaken(changes: Change[], load: Load): Promise<void> {
    if (!isSelective(this.destination)) return;
    await new Matches(this.store, load).remove(changes.flatMap(({ id, row }) => (row ? [] : [id])));
  }

  /** Some of its rows, about to be sent out of turn. */
  async trialRows(count: number, load: Load): Promise<Change[]> {
    const rows = isSelective(this.destination)
      ? await (await this.select()).sample(2 * count)
      : await sampleOf(this.store, subscriptionOf(this.destination), count);
    const sendable = (await this.shaped(rows.map(upsertOf))).filter(({ problem }) => !problem);
    await this.noteSending(sendable, load);
    return sendable;
  }

  select(): Promise<Selector> {
    this.selector ??= Selector.of(this.store, this.destination);
    return this.selector;
  }

  /** A change to one offer may make another the cheapest. So each group's cheapest is sent, and the others are deleted. */
  private async amongBest(changes: Change[], grouping: Grouping, load: Load): Promise<Change[]> {
    const matches = new Matches(this.store, load);
    const { winners, held } = await compareGroupsAround(await this.select(), grouping, changes, (ids) =>
      matches.groupsOf(ids),
    );
    const own = new Map(changes.map((change) => [change.id, change]));
    const { cursor = '', before: lastBefore } = changes.at(-1) ?? {};
    const upserts = winners.map((row): Change => {
      const id = String(row._id);
      const before = held.delete(id) ? (own.get(id)?.before ?? {}) : null;
      return { op: 'upsert', id, row, ...(lastBefore !== undefined && { before }), cursor };
    });
    return [...upserts, ...[...held].map((id) => deleteOf({ id, cursor }))];
  }

  /** Columns hold what a list or an export shows, so stored names for ids. */
  private async shaped(changes: Change[]): Promise<ShapedChange[]> {
    const { columns = [], currency, best, compute } = this.destination;
    if (columns.length === 0 && !currency && !best && !compute) return changes;
    const { scope } = await this.select();
    const selectedById = async (rows: AnyRow[]): Promise<Map<string, Selected>> =>
      new Map((await selectedRows(scope, rows)).map((one) => [String(one.stored._id), one]));
    const now = await selectedById(rowsIn(changes));
    const rewritten = currency || compute ? changes.filter(({ row, before }) => row && before) : [];
    const then = await selectedById(rewritten.map(({ row, before }) => ({ ...row, ...before })));
    const grouping = groupingOf(scope);
    if (grouping) this.groups = new Map([...now].map(([id, { stored }]) => [id, groupOf(grouping, stored)]));

    const fields = columns.map((name) => [name, fieldCalled(name, knownFields(scope))] as const);
    const picked = (row: AnyRow): AnyRow =>
      withOnly(Object.fromEntries(fields.map(([name, field]) => [name, valueAt(row, field)])), columns);
    return changes.map((change) => {
      const [selected, earlier] = [now.get(change.id), then.get(change.id)];
      if (!selected) return change;
      const before = change.before && earlier ? shapedBefore(change.before, earlier, selected) : change.before;
      const shape =
        columns.length > 0
          ? { row: { _id: selected.stored._id, ...picked(selected.row) }, before: before && picked(before) }
          : { row: wholeRow(selected), before };
      return { ...change, ...shape, ...(selected.problem && { problem: selected.problem }) };
    });
  }
}
