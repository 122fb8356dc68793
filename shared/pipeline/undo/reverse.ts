import { withOnly, without } from '../../base/compare.ts';
import { lookUp } from '../../base/errors.ts';
import { groupBy } from '../../base/lists.ts';
import { type AnyRow, type LoggedChange, type RowChange, titleOf } from '../../model/change.ts';
import type { LedgerRow } from '../../model/rows/ledger.ts';
import type { KeptRow } from '../../model/rows/run.ts';
import type { Source } from '../../model/source.ts';
import type { CollectionDescription, Rows, Tx } from '../../model/store.ts';
import { editRows, readAnyRows, saveRows } from '../../store/rows.ts';
import { describeTarget, loadTarget } from '../../targets/lookup.ts';
import type { OwnRewrites } from './own-rewrites.ts';

export interface Reversal {
  restored: number;
  deleted: number;
  kept: KeptRow[];
}

/** A review with no `lookup`, such as a bad row's, is its source's alone, and no target works anything out for it. */
function isShared({ shared }: CollectionDescription, name: string, row: AnyRow | undefined): boolean {
  return Boolean(shared) && (name !== 'review_queue' || row?.lookup !== undefined);
}

/** The row as it was. Where a shared row's derived fields stand is for its target to work out. */
function rowBefore(
  current: AnyRow | undefined,
  { before, after }: LoggedChange,
  leftToTarget: string[],
): AnyRow | null {
  if (!before || !after) return before ?? null;
  if (!current) return null;
  const fields = Object.keys({ ...before, ...after }).filter((field) => !leftToTarget.includes(field));
  return { ...without(current, fields), ...withOnly(before, fields) };
}

/** Nothing is on its way any more, so the ledger wants what the store has; and a record that was new is forgotten. */
export function settledLedgerRow(row: LedgerRow | null): LedgerRow | null {
  return row && (row.applied !== undefined || row.stored !== undefined) ? { ...row, wanted: row.applied } : null;
}

/** Deletes the shared rows that a run added, for a target that has no more to say about them. */
async function deleteAdded(tx: Tx, changes: LoggedChange[]): Promise<void> {
  const added = changes.filter(({ change }) => change === 'added');
  for (const [name, rows] of groupBy(added, ({ collection }) => collection))
    await editRows(
      tx,
      name as keyof Rows,
      rows.map(({ id }) => id),
      () => null,
    );
}

/** Takes logged changes back, but for the rows that someone has touched since, and what belongs to those. */
export async function reverseChanges(
  tx: Tx,
  changes: LoggedChange[],
  { target: targetName }: Source,
  rewrites: OwnRewrites,
): Promise<Reversal> {
  const { collections } = tx.store;
  const kept = new Map<string, KeptRow>();
  const forTarget: LoggedChange[] = [];
  const isFollowed = ([name]: [string, unknown]): number => Number(collections[name]?.followed ?? false);
  // Followed rows come first, since it is they that decide which parts stay.
  const byCollection = [...groupBy(changes, ({ collection }) => collection)].sort(
    (a, b) => isFollowed(b) - isFollowed(a),
  );

  for (const [name, logged] of byCollection) {
    const description = lookUp(collections, name, 'collection');
    const { followed, derived = [], partOf = '_id' } = description;
    const ids = logged.map(({ id }) => id);
    const rows = await readAnyRows(tx, name, ids);
    const stored = logged.flatMap((change) => {
      const current = rows.get(String(change.id));
      return followed && current && (change.after || !change.before) ? { current, change } : [];
    });
    const touched = await rewrites.touchedAmong(tx, name, description, stored);
    const reversals: RowChange[] = [];
    for (const change of logged) {
      const id = String(change.id);
      const current = rows.get(id);
      const wasDeleted = change.before !== undefined && change.after === undefined;
      if (wasDeleted ? current : !current) continue;
      const shared = isShared(description, name, current ?? change.before);
      if (current && touched.has(id)) kept.set(id, { collection: name, id, title: titleOf(current) });
      else if (shared && !change.after) forTarget.push(change);
      else if (followed || !kept.has(String((current ?? change.before)?.[partOf]))) {
        const earlier = rowBefore(current, change, shared ? derived : []);
        reversals.push({
          before: current ?? null,
          after: name === 'ledger' ? (settledLedgerRow(earlier as LedgerRow | null) as AnyRow | null) : earlier,
        });
      }
    }
    await saveRows(tx, name as keyof Rows, reversals as RowChange<never>[]);
  }

  const target = await loadTarget(targetName);
  await (target.afterUndo ?? deleteAdded)(tx, forTarget);
  const { collection } = describeTarget(targetName);
  const own = [...(tx.changes?.get(collection)?.values() ?? [])];
  const deleted = own.filter(({ after }) => !after).length;
  // A shared row that had changed only by following others may have gone with them after all.
  const stayed = [...kept.values()].filter(
    ({ collection, id }) => tx.changes?.get(collection)?.get(id)?.after !== null,
  );
  return { restored: own.length - deleted, deleted, kept: stayed };
}
