import { batches, groupBy, idsOf, matching } from '../../base/lists.ts';
import type { LedgerRow } from '../../model/rows/pipeline.ts';
import type { Rows, Store } from '../../model/store.ts';
import type { Likeness } from '../../model/target.ts';
import { keyOf, type Ledger } from '../../store/ledger.ts';
import { readRows } from '../../store/rows.ts';
import { describeTarget } from '../../targets/lookup.ts';
import type { Packed } from '../chunk.ts';
import type { Collected } from './collect.ts';
import type { Reading } from './read-source.ts';
import { rowOf } from './row-of.ts';

export type Planned = Collected<Packed>;

const mayBeCopy = ({ variant }: Planned): boolean => variant !== undefined;

function giveRow(record: Planned, row: LedgerRow): void {
  record.row = row;
  record.id = row._id;
  // An equal string need not be held twice.
  if (record.key === row._id) record.key = row._id;
}

/** Gives each record a free row with the same trait, if there is one. Returns the records that are left. */
function pairBy(
  records: Planned[],
  free: Set<LedgerRow>,
  ofRecord: (record: Planned) => unknown,
  ofRow: (row: LedgerRow) => unknown,
): Planned[] {
  // Reversed, so that the first row of each group can be taken from its end.
  const candidates = groupBy([...free].reverse(), ofRow);
  const unpaired: Planned[] = [];
  for (const record of records) {
    const trait = ofRecord(record);
    const row = trait ? candidates.get(trait)?.pop() : undefined;
    if (row) {
      free.delete(row);
      giveRow(record, row);
    } else unpaired.push(record);
  }
  return unpaired;
}

const isListed = (row: LedgerRow): boolean => row.wanted !== null;

/** Copies each take back the row that they had, so that selling one of two does not look like a change in the other's price. */
function pairCopies(copies: Planned[], rows: LedgerRow[]): void {
  const free = new Set(rows);
  const changed = pairBy(
    copies,
    free,
    ({ content }) => content.checksum,
    ({ wanted }) => wanted,
  );
  const repriced = pairBy(
    changed,
    free,
    ({ variant }) => variant,
    (row) => isListed(row) && row.variant,
  );
  const returning = pairBy(repriced, free, () => true, isListed);
  pairBy(
    returning,
    free,
    () => true,
    () => true,
  );
}

/** Finds each record's row by its identity. */
export function pairByIdentity(records: Planned[], ledger: Ledger): void {
  if (ledger.size === 0) return;
  // Most rows have their key as their id, and most keys have one record. Only the others are worth a list.
  const further = groupBy(
    matching(ledger.values(), (row) => keyOf(row) !== row._id),
    keyOf,
  );
  const rowsOf = (key: string): LedgerRow[] => {
    const own = ledger.get(key);
    return [...(own && keyOf(own) === key ? [own] : []), ...(further.get(key) ?? [])];
  };
  const pair = (copies: Planned[], key: string): void => {
    const rows = rowsOf(key);
    const [record, row] = [copies[0], rows[0]];
    if (record && row && copies.length === 1 && rows.length === 1) giveRow(record, row);
    else if (row) pairCopies(copies, rows);
  };
  for (const record of records) {
    if (mayBeCopy(record)) continue;
    const own = further.size === 0 ? ledger.get(record.key) : undefined;
    if (own) giveRow(record, own);
    else pair([record], record.key);
  }
  for (const [key, copies] of groupBy(matching(records, mayBeCopy), ({ key }) => key)) pair(copies, key);
}

/**
 * After an edit, gives the records that found no row the stored rows that they resemble, so that nothing is doubled and
 * history stays. Returns how many it paired.
 */
export async function pairByLikeness(
  store: Store,
  reading: Reading<Packed>,
  records: Planned[],
  rows: LedgerRow[],
  tiers: (keyof Likeness)[],
): Promise<number> {
  const { likeness } = reading.target;
  if (!likeness || records.length === 0 || rows.length === 0) return 0;
  const traitsOf = (row: object | undefined): string[] => (row ? tiers.flatMap((tier) => likeness(row)[tier]) : []);

  const ofRows = new Map<string, string[]>();
  const collection = describeTarget(reading.mapping.target).collection as keyof Rows;
  for (const ids of batches(idsOf(rows), 2000)) {
    for (const [id, stored] of await readRows({ store }, collection, ids)) ofRows.set(id, traitsOf(stored));
  }
  const ofRecords = new Map<Planned, string[]>();
  for (const record of records) ofRecords.set(record, traitsOf(rowOf(reading, record)));

  const free = new Set(rows);
  let unpaired = records;
  for (const index of (ofRows.values().next().value ?? []).keys())
    unpaired = pairBy(
      unpaired,
      free,
      (record) => ofRecords.get(record)?.[index],
      (row) => ofRows.get(row._id)?.[index],
    );
  return records.length - unpaired.length;
}

/** Gives each new record the first of `key`, `key#1`, `key#2`… that no row has. */
export function numberNewRecords(records: Planned[], ledger: Ledger): void {
  const taken = new Map<string, number>();
  for (const record of records) {
    if (record.row) continue;
    let number = taken.get(record.key) ?? 0;
    do record.id = number++ === 0 ? record.key : `${record.key}#${number - 1}`;
    while (ledger.has(record.id));
    if (mayBeCopy(record)) taken.set(record.key, number);
  }
}
