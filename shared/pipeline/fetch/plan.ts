import { countOf, mapped, matching } from '../../base/lists.ts';
import type { LedgerRow } from '../../model/rows/ledger.ts';
import type { SourceState } from '../../model/rows/source.ts';
import type { Store } from '../../model/store.ts';
import { keyOf, type Ledger, readLedgerByKeys, readWholeLedger } from '../../store/ledger.ts';
import { describeTarget, prunes } from '../../targets/lookup.ts';
import type { Packed } from '../chunk.ts';
import { numberNewRecords, type Planned, pairByIdentity, pairInOrder } from './assign.ts';
import { computeRecalled } from './late-compute.ts';
import { pairByLikeness } from './pair-by-likeness.ts';
import type { Reading } from './read-source.ts';

const GUARDED_SHARE = 0.3;
const GUARDED_ROWS = 20;

export interface Plan {
  records: Planned[];
  send: Planned[];
  remove: LedgerRow[];
  /** Removals that the guard holds back, out of `live` rows. Undefined where this read may not prune. */
  withheld: LedgerRow[] | undefined;
  live?: number | undefined;
  /** The rows that have left the source, whether they are removed or held back. */
  gone: LedgerRow[];
  /** The second read, if time ran out in it. */
  unfinished?: Reading<unknown> | undefined;
  /** How many it had to hold. */
  ledgerRows: number;
}

/** A record that was only ever rejected has no row to lose. */
export function isLive(row: LedgerRow): boolean {
  return row.wanted !== null && (row.stored === true || row.wanted !== row.applied);
}

/** The ledger wants this version already. Not writing that again lets a fetch that timed out get further next time. */
export function isWanted({ row, key, content }: Planned): boolean {
  return row?.wanted === content.checksum && row.held === undefined && keyOf(row) === key;
}

/** Whenever `wanted` changes the record is sent, even if it equals `applied`: an upsert may be changing that right now. */
export function needsSending(record: Planned): boolean {
  return !isWanted(record) || record.row?.applied !== record.row?.wanted;
}

/** The rows that no record of this fetch has. */
function freeRows({ records }: Reading<Packed>, ledger: Ledger): LedgerRow[] {
  if (countOf(records, ({ row }) => row !== undefined) === ledger.size) return [];
  const paired = new Set(mapped(records, ({ row }) => row));
  return [...matching(ledger.values(), (row) => !paired.has(row))];
}

/**
 * When a record goes while pages are being read, the later ones move up, and one lands on a page that was read already.
 * So a row is gone only if a second read lacks it too.
 */
function missingAgain(missing: LedgerRow[], { records }: Reading<Packed>, again: Reading<unknown>): LedgerRow[] {
  const surplus = new Map(missing.map((row) => [keyOf(row), 0]));
  const count = (key: string, step: number): void => {
    const before = surplus.get(key);
    if (before !== undefined) surplus.set(key, before + step);
  };
  for (const { key } of again.records) count(key, 1);
  for (const { key } of records) count(key, -1);
  return missing.filter((row) => {
    count(keyOf(row), -1);
    return (surplus.get(keyOf(row)) ?? 0) < 0;
  });
}

type Removals = Pick<Plan, 'remove' | 'withheld' | 'live' | 'gone' | 'unfinished'>;

async function planRemovals(
  reading: Reading<Packed>,
  ledger: Ledger,
  mayGo: (row: LedgerRow) => boolean,
): Promise<Removals> {
  const unseen = freeRows(reading, ledger).filter((row) => mayGo(row) && !reading.otherKeys?.has(keyOf(row)));
  const unapplied = unseen.filter((row) => row.wanted === null && row.applied !== null);
  const live = countOf(ledger.values(), isLive);
  const missing = unseen.filter((row) => row.wanted !== null);
  const again = reading.complete && missing.length > 0 ? await reading.readAgain?.() : undefined;
  if (!(again ?? reading).complete)
    return { remove: unapplied, withheld: undefined, live, gone: [], unfinished: again?.rest && again };

  const gone = again ? missingAgain(missing, reading, again) : missing;
  const lost = gone.filter(isLive);
  const isTooMany = lost.length === live || (lost.length > live * GUARDED_SHARE && lost.length > GUARDED_ROWS);
  return lost.length > 0 && isTooMany
    ? { remove: unapplied, withheld: lost, live, gone }
    : { remove: [...unapplied, ...gone], withheld: [], live, gone };
}

async function ledgerFor(store: Store, { mapping, records }: Reading<Packed>, needsAll: boolean): Promise<Ledger> {
  if (needsAll || records.some(({ ownId }) => ownId !== undefined)) return readWholeLedger({ store }, mapping);
  const ledger = await readLedgerByKeys(
    store,
    records.map(({ key }) => key),
  );
  // A new record whose key is another's id needs a free number, and only the whole ledger shows which those are.
  const taken = new Set<string>();
  for (const { _id, key } of ledger.values()) if (key) taken.add(_id);
  return taken.size > 0 && records.some(({ key }) => taken.has(key)) ? readWholeLedger({ store }, mapping) : ledger;
}

/**
 * Finds the rows of the records whose key did not settle it. Returns which of the rows that stay free must go although the
 * source does not prune, since they are stored under an identity that no longer holds.
 */
async function pairTheRest(
  store: Store,
  reading: Reading<Packed>,
  ledger: Ledger,
  remap: SourceState['remap'],
): Promise<((row: LedgerRow) => boolean) | undefined> {
  const { records, source, mapping, complete } = reading;
  const { likeness } = reading.target;
  const countStrays = (): number => countOf(records, ({ row }) => !row);
  const strays = countStrays();
  if (strays === 0 || ledger.size === 0) return undefined;

  const leftovers = await pairByLikeness(store, reading, freeRows(reading, ledger), {
    // In a part of the source, a row that seems gone may be on another page.
    acrossKeys: remap !== undefined || (complete && Boolean(likeness?.keysDrift(mapping))),
    isAfterEdit: remap === 'identity' || (remap !== undefined && prunes(source) && strays > records.length / 2),
  });
  const identitiesChanged = remap === 'identity' && (countStrays() < strays || strays === records.length);
  // A copy that is not guessed becomes a new row. That would double it, unless this read also removes the old one.
  const mayStartAfresh = likeness !== undefined && prunes(source) && complete && !reading.otherKeys;
  pairInOrder(
    records,
    freeRows(reading, ledger).filter(({ stored }) => !mayStartAfresh || stored === undefined),
  );
  if (identitiesChanged && describeTarget(source.target).prunes !== 'never') return () => true;
  const outdated = new Set(leftovers);
  return outdated.size > 0 ? (row) => outdated.has(row) : undefined;
}

/** Compares what was read with the ledger, and gives each record its row. Writes nothing. */
export async function planRun(store: Store, reading: Reading<Packed>, remap: SourceState['remap']): Promise<Plan> {
  const { source, target, records } = reading;
  const mayCarryOver = remap === 'identity' || (remap && target.likeness !== undefined);
  const mayRemove = prunes(source) || reading.isConfirming;
  const ledger = await ledgerFor(store, reading, Boolean(mayRemove || mayCarryOver));
  pairByIdentity(records, ledger);
  await computeRecalled(reading, matching(records, needsSending));
  const mustGo = await pairTheRest(store, reading, ledger, remap);
  numberNewRecords(records, ledger);

  const send = source.config.mode === 'full' ? records : records.filter(needsSending);
  const mayGo = mayRemove ? () => true : mustGo;
  const removals = mayGo ? await planRemovals(reading, ledger, mayGo) : { remove: [], withheld: undefined, gone: [] };
  return { records, send, ledgerRows: ledger.size, ...removals };
}

/** The plan with none of its removals held back, as a person who is shown the whole run approves it. */
export function withAllRemovals(plan: Plan): Plan {
  return plan.withheld?.length ? { ...plan, remove: [...plan.remove, ...plan.gone], withheld: [] } : plan;
}
