import { notice } from '../../base/notices.ts';
import type { Spool } from '../../base/spool.ts';
import { andThen } from '../../base/turns.ts';
import type { Feed, ReadOptions } from '../../model/format.ts';
import type { Mapping } from '../../model/mapping.ts';
import type { CategoryCount } from '../../model/rows/preview.ts';
import type { NextPage, ReadServices } from '../../model/services.ts';
import type { Source } from '../../model/source.ts';
import type { Target } from '../../model/target.ts';
import type { Joins } from '../../read/join/joins.ts';
import { pointerPathOf } from '../../read/next-page.ts';
import { type Opened, type Opening, openUpload } from '../../read/opening.ts';
import { loadTarget, mappingOf, warnOfIgnoredSettings } from '../../targets/lookup.ts';
import type { Computer } from '../compute/computer.ts';
import { computerFor } from '../compute/load.ts';
import { CategoryCounter } from './categories.ts';
import { Collector, type CollectRequest, type Keeper, type RecordSet } from './collect.ts';
import type { RecordFilter } from './filter.ts';

export interface Reading<Content> extends RecordSet<Content>, Pick<Feed, 'tables' | 'sheets'>, Omit<Opened, 'pages'> {
  mapping: Mapping;
  source: Source;
  target: Target;
  spool: Spool;
  skipped: number;
  /** The source is as `known` has it, and no record was read. */
  isUnchanged: boolean;
  /** The page to go on from, if time ran out. */
  rest?: NextPage | undefined;
  /** Given where there were several pages, between which a record may have slipped. It reads only the keys. */
  readAgain?: (() => Promise<Reading<unknown>>) | undefined;
  /** The keys that the run has read besides `records`, where it takes several fetches. */
  otherKeys?: Set<string> | undefined;
  /** Set if the source has expressions. */
  computer?: Computer | undefined;
  /** It is the rest of a second read, and has no `records` of its own. */
  isConfirming?: boolean;
  /** When a sale's start or end will make the filters choose other records from the same file. */
  filterChangesAt?: Date | undefined;
  /** With `showFiltered`: those that a news feed gives its articles. */
  categories?: CategoryCount[];
}

type Place = Pick<Opening, 'source' | 'spool' | 'from' | 'pagingDeadline' | 'interval'>;

export interface ReadRequest<Content> extends Place, Pick<Opening, 'known'>, CollectRequest {
  /** A file to read in place of the source's address. */
  uploadKey?: string | undefined;
  /** Asked for once there is something to keep. */
  keeper(): Keeper<Content> | Promise<Keeper<Content>>;
  /** Names the records that `include` and `exclude` drop, among the warnings. */
  showFiltered?: boolean;
  remembering?: ReadOptions['remembering'];
  showLayout?: ReadOptions['showLayout'];
}

export const keepNothing: Keeper<undefined> = (record, examine) =>
  andThen(examine(record), ({ traits }) => traits && { traits, content: undefined });

async function open(services: ReadServices, request: ReadRequest<unknown>, target: Target): Promise<Opened> {
  const { source, uploadKey, warn, showLayout, remembering } = request;
  const { hints, wantsLatestOnly } = target;
  const pointerPath = pointerPathOf(source.config.paging);
  const options = { settings: mappingOf(source).settings, hints, warn, showLayout, remembering, pointerPath };
  const opening = { ...request, options, wantsLatestOnly };
  if (uploadKey) return openUpload(services, uploadKey, opening);
  return (await import('../../read/download.ts')).download(services, opening);
}

/** The joined files are asked for first: if one has changed, the source's own file is needed although it is the same. */
async function openWithJoins(
  services: ReadServices,
  request: ReadRequest<unknown>,
  target: Target,
): Promise<Opened & { joins?: Joins }> {
  if (!request.source.config.join) return open(services, request, target);
  const joins = await (await import('../../read/join/joins.ts')).Joins.open(services, request);
  const known = request.known && (joins.haveChanged ? {} : request.known);
  const opened = await open(services, { ...request, known }, target);
  if (opened.pages) await joins.read();
  const isRemembered = opened.answer || !opened.pages;
  return { ...opened, joins, answer: isRemembered ? { ...opened.answer, joined: joins.answers } : undefined };
}

/** A source without `include` and `exclude` does not load search and its word forms. */
async function filterFor(
  { source, showFiltered }: ReadRequest<unknown>,
  target: Target,
  mapping: Mapping,
): Promise<RecordFilter | undefined> {
  if (!source.config.include?.length && !source.config.exclude?.length) return undefined;
  return new (await import('./filter.ts')).RecordFilter(source, target, mapping, showFiltered);
}

/** From an address or a file to identified records. Runs, dry runs and previews all start here. */
export async function readSource<Content>(
  services: ReadServices,
  request: ReadRequest<Content>,
): Promise<Reading<Content>> {
  const { source, warn } = request;
  const mapping = mappingOf(source);
  const target = await loadTarget(source.target);
  const filter = await filterFor(request, target, mapping);
  const categories = request.showFiltered && target.filterable ? new CategoryCounter() : undefined;
  const { pages, joins, ...opened } = await openWithJoins(services, request, target);
  if (pages) warnOfIgnoredSettings(source, warn);
  const about = { ...opened, mapping, source, target, spool: request.spool, skipped: 0, isUnchanged: !pages };
  if (!pages) return { ...about, records: [], repeated: 0, filtered: 0, complete: false };

  const keep = await request.keeper();
  const computer = await computerFor(target, mapping);
  const collector = new Collector({ ...request, target, mapping, filter, categories, keep, computer });
  let layout: Pick<Feed, 'tables' | 'sheets'> | undefined;
  let lacksRecords = request.from?.lacksRecords ?? false;
  for await (const page of pages) {
    const { tables, sheets, skipped = 0, partial = false } = page.feed;
    // The few records of a last page would be poor evidence.
    const keys = layout || request.from ? undefined : target.hints.judgeKeys?.(page.feed.records, mapping.settings);
    layout ??= { tables: keys ? [keys] : tables, sheets };
    about.skipped += skipped;
    lacksRecords ||= partial;
    await collector.addPage(
      joins ? { ...page, feed: { ...page.feed, records: joins.complete(page.feed.records) } } : page,
    );
    if (collector.isFull) break;
  }
  joins?.report(pages.isWhole && !request.from && !collector.isFull);
  const collected = collector.finish();
  computer?.report(collected.records.length + collected.repeated, !request.from, warn);
  filter?.report(warn);
  const filterChangesAt = filter?.changesAt;
  if (filterChangesAt && request.uploadKey)
    warn(notice('filter_follows_sale', { time: filterChangesAt.toISOString() }));

  lacksRecords ||= !collected.complete;
  const fromTheStart = { ...request, from: undefined, interval: pages.interval };
  return {
    ...about,
    ...layout,
    ...collected,
    computer,
    filterChangesAt,
    categories: categories?.counts ?? [],
    complete: pages.isWhole && !lacksRecords,
    rest: pages.rest && { ...pages.rest, lacksRecords },
    readAgain: pages.areSeveral ? readKeys.bind(undefined, services, fromTheStart) : undefined,
  };
}

/** Says nothing, and keeps of each record only which it is. */
export function readKeys(
  services: ReadServices,
  { source, spool, from, pagingDeadline, interval }: Place,
): Promise<Reading<undefined>> {
  const quietly = { ignoresClues: true, warn: () => {}, keeper: () => keepNothing };
  return readSource(services, { source, spool, from, pagingDeadline, interval, ...quietly });
}
