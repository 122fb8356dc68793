import { countOf, mapped, matching } from '../../base/lists.ts';
import type { LedgerRow, SourceState } from '../../model/rows/pipeline.ts';
import type { Store } from '../../model/store.ts';
import { keyOf, type Ledger, readLedgerByKeys, readWholeLedger } from '../../store/ledger.ts';
import { describeTarget, prunes } from '../../targets/lookup.ts';
import type { Packed } from '../chunk.ts';
import { numberNewRecords, type Planned, pairByIdentity, pairByLikeness } from './assign.ts';
import type { Reading } from './read-source.ts';

const GUARDED_SHARE = 0.3;
const GUARDED_ROWS = 20;

export interface Plan {
  records: Planned[];
  send: Planned[];
  remove: LedgerRow[];
  /** Removals that the guard holds back, out of `live` rows. Undefined where this read may not prune. */
  hold: LedgerRow[] | undefined;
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

/** The rows that the run has met no record for. */
function unpairedRows({ records, otherKeys }: Reading<Packed>, ledger: Ledger): LedgerRow[] {
  if (countOf(matching(records, ({ row }) => row !== undefined)) === ledger.size) return [];
  const paired = new Set(mapped(records, ({ row }) => row));
  return [...matching(ledger.values(), (row) => !paired.has(row) && !otherKeys?.has(keyOf(row)))];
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

type Removals = Pick<Plan, 'remove' | 'hold' | 'live' | 'gone' | 'unfinished'>;

async function planRemovals(reading: Reading<Packed>, ledger: Ledger): Promise<Removals> {
  const unseen = unpairedRows(reading, ledger);
  const unapplied = unseen.filter((row) => row.wanted === null && row.applied !== null);
  const live = countOf(matching(ledger.values(), isLive));
  const missing = unseen.filter((row) => row.wanted !== null);
  const again = reading.complete && missing.length > 0 ? await reading.readAgain?.() : undefined;
  if (!(again ?? reading).complete)
    return { remove: unapplied, hold: undefined, live, gone: [], unfinished: again?.rest && again };

  const gone = again ? missingAgain(missing, reading, again) : missing;
  const lost = gone.filter(isLive);
  const isTooMany = lost.length === live || (lost.length > live * GUARDED_SHARE && lost.length > GUARDED_ROWS);
  return lost.length > 0 && isTooMany
    ? { remove: unapplied, hold: lost, live, gone }
    : { remove: [...unapplied, ...gone], hold: [], live, gone };
}

async function ledgerFor(store: Store, { mapping, records }: Reading<Packed>, needsAll: boolean): Promise<Ledger> {
  if (needsAll || records.some(({ variant }) => variant !== undefined)) return readWholeLedger({ store }, mapping);
  const ledger = await readLedgerByKeys(
    store,
    records.map(({ key }) => key),
  );
  // A new record whose key is another's id needs a free number, and only the whole ledger shows which those are.
  const taken = new Set(
    mapped(
      matching(ledger.values(), (row) => Boolean(row.key)),
      ({ _id }) => _id,
    ),
  );
  return taken.size > 0 && records.some(({ key }) => taken.has(key)) ? readWholeLedger({ store }, mapping) : ledger;
}

/** Pairs records with the rows that they had before an edit. Returns whether the rows that are left over must go. */
async function carryOver(
  store: Store,
  reading: Reading<Packed>,
  ledger: Ledger,
  remap: SourceState['remap'],
): Promise<boolean> {
  const { records } = reading;
  const strays = records.filter(({ row }) => !row);
  const isWholesale = strays.length > records.length / 2;
  const mayGuess = remap === 'identity' || (prunes(reading.source) && isWholesale);
  const leftOver = unpairedRows(reading, ledger).filter(({ stored }) => stored);
  const paired = await pairByLikeness(store, reading, strays, leftOver, mayGuess ? ['sure', 'likely'] : ['sure']);
  const identitiesChanged =
    remap === 'identity' && strays.length > 0 && (paired > 0 || strays.length === records.length);
  return identitiesChanged && describeTarget(reading.source.target).prunes !== 'never';
}

/** Compares what was read with the ledger, and gives each record its row. Writes nothing. */
export async function planRun(store: Store, reading: Reading<Packed>, remap: SourceState['remap']): Promise<Plan> {
  const { source, target, records } = reading;
  const mayCarryOver = remap === 'identity' || (remap && target.likeness !== undefined);
  const mayRemove = prunes(source) || reading.isConfirming;
  const ledger = await ledgerFor(store, reading, Boolean(mayRemove || mayCarryOver));
  pairByIdentity(records, ledger);
  const dropsLeftOvers = mayCarryOver && (await carryOver(store, reading, ledger, remap));
  numberNewRecords(records, ledger);

  const send = source.config.mode === 'full' ? records : records.filter(needsSending);
  const removals =
    mayRemove || dropsLeftOvers ? await planRemovals(reading, ledger) : { remove: [], hold: undefined, gone: [] };
  return { records, send, ledgerRows: ledger.size, ...removals };
}

/** The plan with none of its removals held back, as a person who is shown the whole run approves it. */
export function withAllRemovals(plan: Plan): Plan {
  return plan.hold?.length ? { ...plan, remove: [...plan.remove, ...plan.gone], hold: [] } : plan;
}
