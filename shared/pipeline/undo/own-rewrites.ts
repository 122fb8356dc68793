import type { ObjectId } from 'mongodb';
import { isSame, withOnly, without, withoutChange } from '../../base/compare.ts';
import { addTo } from '../../base/lists.ts';
import type { AnyRow, LoggedChange } from '../../model/change.ts';
import type { RunRow } from '../../model/rows/run.ts';
import type { CollectionDescription, Tx } from '../../model/store.ts';
import { fingerprintOf, incidentalFields, unpackChanges } from '../../store/change-log.ts';

function isAsLeftBy(row: AnyRow, change: LoggedChange, description: CollectionDescription): boolean {
  const { before, after, fingerprint } = change;
  if (!after) return fingerprintOf(row, description) === fingerprint;
  const changed = Object.keys(without({ ...before, ...after }, incidentalFields(description)));
  return isSame(withOnly(row, changed), withOnly(after, changed));
}

/** What Sluice itself has rewritten since a run, such as the seller's name after a rename. That is nobody's edit. */
export class OwnRewrites {
  private readonly logRowsRead = new Map<string, ObjectId[]>();
  /** By collection and id, oldest first. */
  private readonly rewrites = new Map<string, LoggedChange[]>();

  constructor(private readonly run: RunRow) {}

  /** The ids of the rows that a person or another program has changed since these changes were made. */
  async touchedAmong(
    tx: Tx,
    collection: string,
    description: CollectionDescription,
    rows: { current: AnyRow; change: LoggedChange }[],
  ): Promise<Set<string>> {
    const differing = rows.filter(({ current, change }) => !isAsLeftBy(current, change, description));
    if (differing.length > 0) await this.readLog(tx, collection);
    const touched = differing.filter(({ current, change }) => {
      let row = current;
      for (const rewrite of this.rewrites.get(`${collection}/${change.id}`)?.toReversed() ?? []) {
        const [unredacted, redacted] = rewrite.fingerprints ?? [];
        if (unredacted === change.fingerprint && redacted === fingerprintOf(row, description)) return false;
        row = withoutChange(row, rewrite);
        if (isAsLeftBy(row, change, description)) return false;
      }
      return true;
    });
    return new Set(touched.map(({ change }) => String(change.id)));
  }

  /** Reads only what is new, so that a rename that is still at work is seen too. */
  private async readLog({ store, session }: Tx, collection: string): Promise<void> {
    const { source_id, started_at } = this.run;
    const filter = {
      _id: { $nin: this.logRowsRead.get(collection) ?? [] },
      at: { $gte: started_at },
      collections: collection,
      rewrites: true,
      // A person's change bears a source's id only where Sluice carries an edit of that source over to its rows.
      $or: [{ kind: 'upkeep' as const }, { kind: 'person' as const, source_id }],
    };
    for await (const row of store.changes.find(filter, { session, sort: { at: 1, _id: 1 } })) {
      addTo(this.logRowsRead, collection, row._id);
      for (const change of unpackChanges(row.changes))
        if (change.collection === collection && change.after)
          addTo(this.rewrites, `${collection}/${change.id}`, change);
    }
  }
}
