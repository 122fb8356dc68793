import { abridged } from '../../base/abridge.ts';
import { failure, problemOf } from '../../base/errors.ts';
import { fromNow, HOUR, MAX_FILE_BYTES } from '../../base/limits.ts';
import { batches, firstOf, idsOf } from '../../base/lists.ts';
import { at, notice } from '../../base/notices.ts';
import { type Spool, withSpool } from '../../base/spool.ts';
import { type Warn, Warnings } from '../../base/warnings.ts';
import type { Layout } from '../../model/format.ts';
import { typeOfFileName } from '../../model/format.ts';
import type { RawRecord } from '../../model/records/raw.ts';
import type { DryRun, PreviewRow } from '../../model/rows/preview.ts';
import { rejectedRow } from '../../model/rows/rejection.ts';
import type { DryRunRequest, FetchServices, ReadServices } from '../../model/services.ts';
import { nameSettlesType, typeOfFile, typeOfUpload } from '../../read/file-type.ts';
import { FORMATS } from '../../read/formats/index.ts';
import { packChanges } from '../../store/change-log.ts';
import { type DiffRow, shortDiffRow } from '../../store/diff.ts';
import { describeTarget, editedAfter, loadTarget, mappingOf, remapAfter } from '../../targets/lookup.ts';
import type { Packed } from '../chunk.ts';
import { judgeRun } from '../hold/judge.ts';
import { timedRecords } from '../timers.ts';
import { withType } from '../upload-choices.ts';
import { DryRunWriter } from './dry-run-writer.ts';
import { rowsToRemove, waitingAmong, warnOfRemovals } from './guard.ts';
import { packingKeeper } from './packing.ts';
import { planRun, withAllRemovals } from './plan.ts';
import { foundTables } from './preview.ts';
import { type Reading, type ReadRequest, readSource } from './read-source.ts';
import { reviewsOfStillRejected } from './rejected.ts';
import { pagingDeadline } from './relay.ts';
import { fieldsOfRecord, rowOf } from './row-of.ts';
import { withBoundSecrets } from './secrets.ts';
import { Supplements } from './supplements.ts';

const SAMPLE_ROWS = 8;
const TRIAL_RECORDS = 20;
/** In characters of JSON: some ten thousand rows. */
const KEPT_OF_EACH_KIND = 2_500_000;
const KEPT_OF_EACH_LIST = 500_000;

/** The rows that would be stored, made only as far as they are asked for. */
function* rowsOf(reading: Reading<Packed>): Generator<object> {
  for (const record of reading.records) {
    const row = rowOf(reading, fieldsOfRecord(reading, record));
    if (row) yield row;
  }
}

function sampleOf(reading: Reading<Packed>): DryRun['sample'] {
  const annotate = reading.target.previewer?.().annotate ?? ((row) => row);
  return firstOf(rowsOf(reading), SAMPLE_ROWS).map((row) => abridged(annotate(row)));
}

/** A row has a null price where one was looked for, and no such field where its kind has none. */
function warnOfEmptyRows(rows: Iterable<object>, warn: Warn): void {
  let isEmpty = true;
  for (const row of rows) {
    if (!('price' in row) || row.price) return;
    isEmpty = false;
  }
  warn(notice(isEmpty ? 'nothing_to_store' : 'no_prices'));
}

type DryRunServices = ReadServices & Pick<FetchServices, 'store' | 'relay'>;
type Asked = Pick<ReadRequest<Packed>, 'source' | 'uploadKey' | 'showLayout' | 'showRecord'>;

/** What a run of this source would do, which need not be saved as it is given. Each row of the diff goes to `onChange`. */
export function dryRun(
  services: DryRunServices,
  asked: Asked,
  onChange: (row: DiffRow) => void,
): Promise<Omit<DryRun, 'grids'>> {
  return withSpool((spool) => runWithoutWriting(withBoundSecrets(services), { ...asked, spool }, onChange));
}

async function runWithoutWriting(
  services: DryRunServices,
  asked: Asked & { spool: Spool },
  onChange: (row: DiffRow) => void,
): Promise<Omit<DryRun, 'grids'>> {
  const { source, spool } = asked;
  const { store } = services;
  const warnings = new Warnings();
  const reading = await readSource(services, {
    ...asked,
    showFiltered: true,
    pagingDeadline: pagingDeadline(services.relay),
    warn: warnings.add,
    keeper: () => packingKeeper(source, spool),
  });
  const saved = await store.sources.findOne({ _id: source.id });
  const guarded = await planRun(store, reading, saved ? remapAfter(saved, source, saved.state.remap) : undefined);
  // What is chosen for an upload is no edit of the source, and excuses nothing.
  const edited = saved && !asked.uploadKey ? editedAfter(saved, source) : saved?.state.edited;
  const doubts = await judgeRun(store, reading, guarded, edited);
  const plan = doubts.length > 0 ? withAllRemovals(guarded) : guarded;
  const held = waitingAmong(idsOf(plan.withheld ?? []), saved?.state.held);
  warnOfRemovals(source, plan, held, warnings.add);
  warnOfEmptyRows(rowsOf(reading), warnings.add);

  const { mapping } = reading;
  const supplements = await Supplements.for(services, reading, warnings.add);
  await supplements.addTo(plan.send);
  const timed = await timedRecords(store, mapping, [...plan.send.map(({ id }) => id), ...idsOf(plan.remove)]);
  const send = [...plan.send, ...(await supplements.retried()), ...timed];

  const writer = new DryRunWriter(store, reading, { ...plan, send }, warnings.add);
  for (const chunk of writer.chunks({ mapping, runId: 'dry-run', fetchedAt: new Date().toISOString() }))
    for (const row of await writer.apply(chunk)) onChange(row);
  const still = await reviewsOfStillRejected(store, plan);
  for (const { place, notice: problem, reason } of still.map(rejectedRow))
    warnings.add(at(place, notice('would_be_rejected', { reason: problem ?? reason })));
  const rejected = [...writer.rejected, ...still].sort((a, b) => (String(a.order) < String(b.order) ? -1 : 1));
  const counts = { ...writer.counts, rejected: writer.counts.rejected + still.length };
  const { records, repeated, filtered, skipped } = reading;
  const unchanged = Math.max(0, records.length - counts.added - counts.changed - counts.rejected - counts.in_review);
  return {
    tables: foundTables(reading),
    sheets: reading.sheets ?? [],
    sample: sampleOf(reading),
    counts: {
      ...counts,
      unchanged,
      held,
      filtered,
      conflicts: writer.conflicts,
      sent: send.length + plan.remove.length,
    },
    read: { records: records.length, repeated, skipped, filtered: filtered || undefined },
    doubts,
    categories: reading.categories,
    rejected_rows: rejected.map(rejectedRow),
    held_rows: held > 0 ? (await rowsToRemove(store, source.target, plan.withheld ?? [])).map(abridged) : [],
    ...warnings.report,
  };
}

/** Keeps of each kind of change as much as a page can use, and one document can hold. */
class KeptDiff {
  readonly rows: DiffRow[] = [];
  private readonly sizes = { added: 0, changed: 0, removed: 0 };

  constructor(private readonly columns: string[]) {}

  readonly add = (row: DiffRow): void => {
    if (this.sizes[row.change] > KEPT_OF_EACH_KIND) return;
    const short = shortDiffRow(row, this.columns);
    this.sizes[row.change] += JSON.stringify(short).length;
    this.rows.push(short);
  };
}

/** As many as an answer of the API has room for. */
function asManyAsFit<Row>(rows: Row[]): Row[] {
  const [first = []] = batches(rows, Infinity, KEPT_OF_EACH_LIST, (row) => JSON.stringify(row).length);
  return first;
}

async function typeToRead(services: FetchServices, { source, uploadKey, fileName }: DryRunRequest): Promise<string> {
  if (!uploadKey) return source.type;
  if (!fileName) return typeOfUpload(services, uploadKey, source.type);
  if (nameSettlesType(fileName)) return typeOfFileName(fileName, FORMATS) ?? source.type;
  const { maxBytes = MAX_FILE_BYTES } = source.config;
  const type = await withSpool(async (spool) =>
    typeOfFile(fileName, await spool.take(await services.files.read(uploadKey), maxBytes), maxBytes),
  );
  if (!type && !source.config.url) throw failure('unknown_file_type', { name: fileName });
  return type ?? source.type;
}

/** Says what a run would do and leaves the answer in `previews`, since reading a large file outlasts an HTTP request. */
export async function performDryRun(services: FetchServices, request: DryRunRequest): Promise<void> {
  const { previewId, uploadKey } = request;
  let { source } = request;
  const outcome: Partial<PreviewRow> = {};
  let layout: Layout | undefined;
  const records: RawRecord[] = [];
  const showRecord = (record: RawRecord): void => {
    if (records.length < TRIAL_RECORDS && !record.problem) records.push(record);
  };
  try {
    source = withType(source, await typeToRead(services, request));
    outcome.type = source.type;
    const diff = new KeptDiff(describeTarget(source.target).columns);
    const showLayout = (found: Layout): void => {
      layout = found;
    };
    const result = await dryRun(services, { source, uploadKey, showLayout, showRecord }, diff.add);
    const lists = { rejected_rows: asManyAsFit(result.rejected_rows), held_rows: asManyAsFit(result.held_rows) };
    outcome.result = { ...result, ...lists, grids: layout?.grids ?? [] };
    outcome.diff = packChanges(diff.rows);
  } catch (error) {
    outcome.error = problemOf(error);
    if (layout) {
      const target = await loadTarget(source.target);
      outcome.layout = {
        ...layout,
        tables: foundTables({ tables: layout.tables, target, mapping: mappingOf(source) }),
      };
    }
  }
  outcome.records = JSON.stringify(asManyAsFit(records));
  await services.store.previews.updateOne(
    { _id: previewId },
    { $set: { ...outcome, expires_at: fromNow(2 * HOUR) } },
    { upsert: true },
  );
}
