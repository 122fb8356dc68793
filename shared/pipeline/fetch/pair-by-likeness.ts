import { bestPairs, type Lot } from '../../base/best-pairs.ts';
import { batches, idsOf } from '../../base/lists.ts';
import type { Likeness } from '../../model/likeness.ts';
import type { LedgerRow } from '../../model/rows/ledger.ts';
import type { Store } from '../../model/store.ts';
import { keyOf } from '../../store/ledger.ts';
import { readAnyRows } from '../../store/rows.ts';
import { describeTarget } from '../../targets/lookup.ts';
import type { Packed } from '../chunk.ts';
import { giveRow, isListed, type Planned } from './assign.ts';
import { ownIdsLast } from './own-ids.ts';
import type { Reading } from './read-source.ts';
import { fieldsOfRecord, rowOf } from './row-of.ts';

/** All that is compared of a record or a row. */
interface Description {
  traits: ReturnType<Likeness['traitsOf']>;
  key: string;
  ownId: string | undefined;
  isListed?: boolean;
}

/** Gathers the records or the rows that have one description. */
class Lots<Member> {
  private readonly byDescription = new Map<string, Lot<Member> & Description>();

  get all(): (Lot<Member> & Description)[] {
    return [...this.byDescription.values()];
  }

  add(member: Member, description: Description): void {
    const { traits, key, ownId } = description;
    const text = JSON.stringify(description);
    const signs = [...traits.signs, key, ...(ownId ? [`own id ${ownId}`] : [])];
    const lot = this.byDescription.get(text) ?? { ...description, signs, members: [] };
    this.byDescription.set(text, lot);
    lot.members.push(member);
  }
}

export interface Pairing {
  /** A record may take a row that has another key. */
  acrossKeys: boolean;
  isAfterEdit: boolean;
}

/**
 * Gives the records that have no row the free rows that they are, by all that both say. A row then keeps its id, its
 * history and its edits, and takes the record's key. Returns the rows that are leftovers of an earlier identity.
 */
export async function pairByLikeness(
  store: Store,
  reading: Reading<Packed>,
  freeRows: LedgerRow[],
  { acrossKeys, isAfterEdit }: Pairing,
): Promise<LedgerRow[]> {
  const { likeness } = reading.target;
  const strays = reading.records.filter(({ row }) => !row);
  if (!likeness || strays.length === 0 || freeRows.length === 0) return [];
  const keys = new Set(strays.map(({ key }) => key));
  const candidates = freeRows.filter(
    (row) => keys.has(keyOf(row)) || (acrossKeys && row.stored && !reading.otherKeys?.has(keyOf(row))),
  );
  if (candidates.length === 0) return [];
  const hasOwnIds = ownIdsLast(reading.records, candidates);

  const [rows, records] = [new Lots<LedgerRow>(), new Lots<Planned>()];
  const { collection } = describeTarget(reading.source.target);
  for (const part of batches(candidates, 2000)) {
    const stored = await readAnyRows({ store }, collection, idsOf(part));
    for (const row of part) {
      const found = stored.get(row._id);
      const known = { key: keyOf(row), ownId: hasOwnIds ? row.own_id : undefined, isListed: isListed(row) };
      if (found) rows.add(row, { traits: likeness.traitsOf(found), ...known });
    }
  }
  for (const record of strays) {
    const fields = fieldsOfRecord(reading, record);
    // A record whose expression has failed still keeps its row, by what the others give.
    fields.record.computed &&= { values: fields.computed?.values ?? {} };
    const row = rowOf(reading, fields);
    const known = { key: record.key, ownId: (hasOwnIds && record.ownId) || undefined };
    if (row) records.add(record, { traits: likeness.traitsOf(row, fields), ...known });
  }

  const fitting = new Set<Description>();
  const pairs = bestPairs(rows.all, records.all, (row, record) => {
    const hasSameKey = row.key === record.key;
    if (!hasSameKey && !(acrossKeys && row.isListed)) return undefined;
    const ownIds = row.ownId && record.ownId ? (row.ownId === record.ownId ? 'same' : 'different') : undefined;
    const circumstances = { hasSameKey, ownIds, isListed: Boolean(row.isListed), isAfterEdit } as const;
    const score = likeness.fit(row.traits, record.traits, circumstances);
    if (score === 0) return undefined;
    fitting.add(row);
    return { score, takesAny: hasSameKey || isAfterEdit };
  });
  for (const [row, record] of pairs) giveRow(record, row);
  return rows.all
    .filter((lot) => likeness.isLeftover?.(lot.traits, fitting.has(lot)))
    .flatMap(({ members }) => members);
}
