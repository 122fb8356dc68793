import { idsOf, present } from '../../base/lists.ts';
import type { Notice } from '../../base/notices.ts';
import type { AnyRow, RowChange } from '../../model/change.ts';
import type { LedgerRow } from '../../model/rows/ledger.ts';
import type { Store } from '../../model/store.ts';
import { countStored } from '../../store/ledger.ts';
import { readAnyRows } from '../../store/rows.ts';
import { describeTarget, prunes } from '../../targets/lookup.ts';
import { legibilityOf } from '../../values/garbled.ts';
import type { Packed } from '../chunk.ts';
import type { Planned } from '../fetch/assign.ts';
import { isLive, type Plan } from '../fetch/plan.ts';
import type { Reading } from '../fetch/read-source.ts';
import { fieldsOfRecord, rowOf } from '../fetch/row-of.ts';
import { type Comparison, doubtsAbout, FEW, type Vitals } from './doubts.ts';

/** Enough to tell a share to within a few percent, however large the source. */
const SAMPLE_SIZE = 1000;
/** A run that touches a smaller share of its records is ordinary without a look at the store. */
const LITTLE = 0.02;
const TEXT_JUDGED = 300;
const JUDGED_FIELDS = ['title', 'artist', 'content', 'url', 'price', 'currency', 'quantity', 'available'];

export function vitalsOf({ title, artist, content, url, price, currency, quantity, available }: AnyRow): Vitals {
  return {
    title: Boolean(title),
    artist: Boolean(artist),
    link: Boolean(url),
    price: typeof price === 'number' ? price : undefined,
    currency: typeof currency === 'string' ? currency : undefined,
    inStock: typeof available === 'boolean' ? available : Number(quantity) > 0,
    quantity: present(quantity) ? Number(quantity) : undefined,
    text: legibilityOf([artist, title, content].filter(Boolean).join(' ').slice(0, TEXT_JUDGED)),
  };
}

function spreadOver<T>(values: T[], step: number): T[] {
  return Array.from({ length: Math.ceil(values.length / step) }, (_, index) => values[Math.floor(index * step)]).filter(
    present,
  );
}

function isNew({ row }: Planned): boolean {
  return !row || !isLive(row);
}

/** What the ledger wants already was judged when it was first read. */
function isChanged({ row, content }: Planned): boolean {
  return row?.wanted !== content.checksum;
}

async function compare(
  store: Store,
  reading: Reading<Packed>,
  records: Planned[],
  leaving: LedgerRow[],
): Promise<Comparison[]> {
  const ids = [...records.filter((record) => !isNew(record)).map(({ id }) => id), ...idsOf(leaving)];
  const stored = new Map<string, Vitals>();
  const rows = store.db
    .collection<AnyRow & { _id: string }>(describeTarget(reading.source.target).collection)
    .find({ _id: { $in: ids } }, { projection: JUDGED_FIELDS, batchSize: SAMPLE_SIZE + 1 });
  for await (const row of rows) stored.set(row._id, vitalsOf(row));

  const ofRecord = (record: Planned): Comparison => {
    const before = stored.get(record.id);
    if (!isChanged(record)) return { before, after: before };
    // A record that is rejected leaves its row as it is.
    const row = rowOf(reading, fieldsOfRecord(reading, record));
    return { before, after: row ? vitalsOf(row) : before };
  };
  return [...records.map(ofRecord), ...leaving.map(({ _id }) => ({ before: stored.get(_id) }))];
}

/** Each record's whole row, as it is stored and as the run would write it. */
async function changesOf(store: Store, reading: Reading<Packed>, records: Planned[]): Promise<RowChange<object>[]> {
  const { collection } = describeTarget(reading.source.target);
  const ids = records.filter((record) => !isNew(record)).map(({ id }) => id);
  const stored = await readAnyRows({ store }, collection, ids);
  return records.map((record) => ({
    before: stored.get(record.id) ?? null,
    after: rowOf(reading, fieldsOfRecord(reading, record)) ?? null,
  }));
}

/** Compares what a run would write with what is stored, and says why that is not ordinary, if it is not. */
export async function judgeRun(
  store: Store,
  reading: Reading<Packed>,
  { records, send, gone, live }: Plan,
  editedSettings: string[] = [],
): Promise<Notice[]> {
  const { source, target, mapping } = reading;
  const touched = send.filter(isChanged);
  if (target.doubts) return target.doubts(await changesOf(store, reading, touched), editedSettings);
  if (!target.holdsSuspiciousRuns || touched.length === 0 || touched.length < records.length * LITTLE) return [];
  const leaving = gone.filter(isLive);
  if (touched.length + leaving.length < FEW) return [];
  const added = touched.filter(isNew).length;
  // The plan of a source that does not prune knows only the stored rows that this read lists.
  const known = live ?? (records.length - added || (await countStored(store, mapping, 1)));
  if (known === 0) return [];

  const weight = Math.max(1, (records.length + leaving.length) / SAMPLE_SIZE);
  const sample = await compare(store, reading, spreadOver(records, weight), spreadOver(leaving, weight));
  // While pages are left, it is not known which rows leave. If none so far is stored, all are taken to.
  const isAllNew = prunes(source) && reading.rest && !reading.otherKeys && added === records.length;
  const doubtsGiven = (stored: number): Notice[] => {
    const effect = {
      sample,
      weight,
      records: records.length,
      added,
      leaving: isAllNew && stored >= added ? stored : leaving.length,
      stored,
      isExcerpt: !prunes(source) && stored > 2 * records.length,
    };
    return stored === 0 ? [] : doubtsAbout(effect, editedSettings);
  };
  const doubts = doubtsGiven(known);
  // Counting the other rows is slow, and can only dispel a doubt.
  if (live !== undefined || doubts.length === 0) return doubts;
  return doubtsGiven(await countStored(store, mapping, 2 * records.length + 1));
}
