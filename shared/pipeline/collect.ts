import { SluiceError } from '../errors.ts';
import type { Feed } from '../formats/types.ts';
import { shortHash } from '../hash.ts';
import { Fields } from '../records/fields.ts';
import { type Origin, type RawRecord, textOf } from '../records/raw.ts';
import { type Mapping, mappedFields } from '../sources/mapping.ts';
import type { Identity, Target } from '../targets/types.ts';
import { listSome, quote, type Warn } from '../warnings.ts';
import { ledgerId } from './ledger.ts';

export interface Collected<Kept> {
  id: string;
  /** Set where records with one id all stay. */
  variant?: string | undefined;
  origin: Origin;
  place: string;
  sharedLink: boolean;
  kept: Kept;
}

export interface Collection<Kept> {
  records: Collected<Kept>[];
  repeated: number;
  /** Every record of the source was seen and identified, so what is absent has really left. */
  complete: boolean;
}

export interface CollectOptions<Kept> {
  target: Target;
  mapping: Mapping;
  maxDocuments: number | undefined;
  warn: Warn;
  keep(record: RawRecord): Kept;
}

const ignore: Warn = () => {};

export function identify(target: Target, mapping: Mapping, record: RawRecord): Identity {
  if (record.problem) return { key: `unreadable:${JSON.stringify(record.data)}` };
  // Upsert reports the warnings, once, when it reads the same values.
  return target.identify(new Fields(record, mapping.settings, ignore), mapping);
}

/** A misspelt idField would give every record a new identity, so it is refused. Other fields may be empty for a while. */
function reportUnmatched(unmatched: ReturnType<typeof mappedFields>, sample: RawRecord, warn: Warn): void {
  for (const { key, field } of unmatched) {
    const cause = `No record has a value for ${quote(field)} (${key})`;
    if (key !== 'idField') warn(cause);
    else
      throw new SluiceError(
        'INVALID_CONFIG',
        cause,
        `The first record has ${listSome(Object.keys(sample.data).map(quote), 20)}.`,
      );
  }
}

/** Identifies every record of a feed, in source order, and drops the repeats. */
export function collect<Kept>(
  feed: Feed,
  { target, mapping, maxDocuments, warn, keep }: CollectOptions<Kept>,
): Collection<Kept> {
  const found = new Map<string, Collected<Kept> & { link: string | undefined; idIfLinkIsOwn: string | undefined }>();
  const repeats: string[] = [];
  let unmatched = mappedFields(mapping.settings);
  let sample: RawRecord | undefined;
  let complete = !feed.partial;

  for (const record of feed.records) {
    const { key, link, keyIfLinkIsOwn, copy } = identify(target, mapping, record);
    const id = ledgerId(mapping, key);
    const slot = copy ? id + shortHash(copy.fingerprint) : id;
    if (found.has(slot)) repeats.push(record.place);
    else if (found.size === maxDocuments) {
      warn(`stopped at maxDocuments (${maxDocuments}), with more to read`);
      complete = false;
      break;
    }
    if (record.problem) complete = false;
    else sample ??= record;
    if (unmatched.length > 0) {
      const fields = new Fields(record, mapping.settings, ignore);
      unmatched = unmatched.filter(({ key, field }) =>
        key === 'idField' ? !textOf(fields.cell(field).value) : fields.cell(field).value === undefined,
      );
    }
    found.set(slot, {
      id,
      variant: copy?.variant,
      origin: record.origin,
      place: record.place,
      sharedLink: false,
      kept: keep(record),
      // A copy, since a piece of the file's text would keep the whole of it in memory.
      link: link && Buffer.from(link).toString(),
      idIfLinkIsOwn: keyIfLinkIsOwn && ledgerId(mapping, keyIfLinkIsOwn),
    });
  }
  if (sample) reportUnmatched(unmatched, sample, warn);
  if (repeats.length > 0) warn(`stored once, being repeats of an earlier record: ${listSome(repeats, 5)}`);

  const records = [...found.values()];
  const holders = new Map<string | undefined, number>();
  for (const { link } of records) holders.set(link, (holders.get(link) ?? 0) + 1);
  for (const record of records) {
    const isOwn = holders.get(record.link) === 1 && !found.has(record.idIfLinkIsOwn ?? '');
    record.sharedLink = record.link !== undefined && !isOwn;
    if (isOwn) record.id = record.idIfLinkIsOwn ?? record.id;
  }
  return { records, repeated: repeats.length, complete };
}
