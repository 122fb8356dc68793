import { countOf } from '../../base/lists.ts';
import type { LedgerRow } from '../../model/rows/ledger.ts';
import type { Planned } from './assign.ts';

const NEARLY_ALL = 0.9;

function onlyNumbersRows(ids: string[]): boolean {
  const numbers = ids.map(Number);
  const inTurn = countOf(numbers.keys(), (at) => numbers[at] === (numbers[at - 1] ?? 0) + 1);
  return inTurn >= NEARLY_ALL * ids.length - Number(numbers[0] === 0);
}

/**
 * Whether a list's own ids are evidence of which row a record is. They must be unique, do more than number the rows,
 * and have stayed with their records since the last read.
 */
export function ownIdsLast(records: Planned[], freeRows: LedgerRow[]): boolean {
  const ids = records.flatMap(({ ownId }) => ownId || []);
  const distinct = new Set(ids);
  if (ids.length === 0 || distinct.size < NEARLY_ALL * ids.length || onlyNumbersRows(ids)) return false;
  const known = records.filter(({ ownId, row }) => ownId && row?.own_id);
  if (known.length > 0) return countOf(known, ({ ownId, row }) => ownId === row?.own_id) > known.length / 2;
  return freeRows.some(({ own_id }) => own_id !== undefined && distinct.has(own_id));
}
