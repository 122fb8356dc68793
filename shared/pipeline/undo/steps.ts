import type { WithId } from 'mongodb';
import { groupBy } from '../../base/lists.ts';
import type { ChangeLogRow, LoggedChange } from '../../model/change.ts';
import type { Store } from '../../model/store.ts';
import { unpackChanges } from '../../store/change-log.ts';
import { readAnyRows } from '../../store/rows.ts';

export type NumberedChange = LoggedChange & { position: number };

/** The changes that are taken back together or not at all: a row, and its ledger row, history, notes and timer. */
export interface Step {
  rowId: string;
  changes: NumberedChange[];
}

/** The id of the row that each part, such as a row of price history, belongs to. */
async function ownersOf(store: Store, changes: LoggedChange[]): Promise<Map<LoggedChange, unknown>> {
  const owners = new Map<LoggedChange, unknown>();
  for (const [name, logged] of groupBy(changes, ({ collection }) => collection)) {
    const field = store.collections[name]?.partOf;
    if (!field) continue;
    const ids = logged.map(({ id }) => id);
    const rows = await readAnyRows({ store }, name, ids);
    for (const change of logged) owners.set(change, (rows.get(String(change.id)) ?? change.before)?.[field]);
  }
  return owners;
}

/** What is left to take back of a log row, in an order in which it may be cut into several transactions. */
export async function stepsOf(store: Store, row: WithId<ChangeLogRow>): Promise<Step[]> {
  const done = new Set(row.partly_undone);
  const left = unpackChanges(row.changes)
    .map((change, position) => ({ ...change, position }))
    .filter(({ position }) => !done.has(position));
  const owners = await ownersOf(store, left);
  // Last first, since a row may rest on an earlier one, as when its name is a question because that one's is alike.
  const steps = [...groupBy(left, (change) => String(owners.get(change) ?? change.id))].reverse();
  // Shared rows, such as names, are restored before the rows that rest on them, and deleted after those.
  const turnOf = ({ changes }: Step): number => {
    const shared = changes.find(({ collection }) => store.collections[collection]?.shared);
    if (!shared) return 1;
    return shared.after ? 0 : 2;
  };
  return steps.map(([rowId, changes]) => ({ rowId, changes })).sort((a, b) => turnOf(a) - turnOf(b));
}
