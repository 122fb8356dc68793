import { failureOf } from '../../../shared/base/errors.ts';
import { DEFAULT_URL_BYTES } from '../../../shared/base/limits.ts';
import { inEnglish } from '../../../shared/base/notices.ts';
import { memorySpool } from '../../../shared/base/spool.ts';
import type { SourceRow } from '../../../shared/model/rows/source.ts';
import type { SourceServices } from '../../../shared/model/services.ts';
import { writeSourcesFile } from '../../../shared/operations/sources/file.ts';
import {
  getSource,
  listSources,
  removeSource,
  saveSource,
  setPaused,
} from '../../../shared/operations/sources/registry.ts';
import { latestRuns } from '../../../shared/operations/sources/runs.ts';
import { type SourceView, sourceView } from '../../../shared/operations/sources/view.ts';
import { warnOfIgnoredSettings } from '../../../shared/targets/lookup.ts';
import { sourcesAt } from '../../config-files.ts';
import { openUserFile } from '../../local/files.ts';
import { awaitFollowers } from '../../local/followers.ts';
import { Ticker } from '../../local/ticker.ts';
import { type Options, storeFor } from '../context.ts';
import { parseConfig } from '../file-options.ts';
import { CLI_MESSAGES } from '../messages.ts';
import { pickKeys, printRows, QUIET, say, warn, write } from '../output.ts';
import { runSummary } from '../summaries.ts';

interface AddOptions extends Options {
  folder?: string[];
  config?: string;
}

/** A running stack, local or deployed, notices the change in `sources` and moves the schedule itself. */
async function servicesFor(options: Options): Promise<SourceServices> {
  return { store: await storeFor(options), telemetry: QUIET, schedules: new Ticker() };
}

function summary(source: SourceView): object {
  const columns = pickKeys(source, [
    'id',
    'name',
    'type',
    'target',
    'schedule',
    'health',
    'last_run_at',
    'next_run_at',
    'last_article_at',
  ]);
  return { ...columns, error: source.error?.code };
}

function printSources(rows: SourceRow[], options: Options): Promise<void> {
  return printRows(rows.map(sourceView), options, summary);
}

async function addSubscriptions(opml: Buffer, options: AddOptions): Promise<void> {
  const { subscribe } = await import('../../../shared/operations/sources/subscriptions.ts');
  const choices = { folders: options.folder, config: parseConfig(options.config) };
  const { added, known, refused } = await subscribe(await servicesFor(options), opml, choices);
  for (const refusal of refused) warn(inEnglish(refusal));
  await printSources([...added, ...known], options);
  say(
    `${added.length} added, ${known.length} there already${refused.length > 0 ? `, ${refused.length} refused` : ''}.`,
  );
}

export async function exportSources(options: Options & { format: string }): Promise<void> {
  const { writeOpml } = await import('../../../shared/operations/sources/opml.ts');
  const sources = await listSources(await storeFor(options));
  await write(options.format === 'yaml' ? writeSourcesFile(sources) : writeOpml(sources));
}

export async function runs(options: Options & { source?: string; limit: number }): Promise<void> {
  const store = await storeFor(options);
  const found = await (await latestRuns(store, options.source)).limit(options.limit).toArray();
  if (found.length === 0 && options.source !== undefined) await getSource(store, options.source);
  await printRows(
    found.map(({ _id, expires_at: _expiry, ...run }) => ({ id: _id, ...run })),
    options,
    (run) => ({
      started: run.started_at,
      trigger: run.trigger,
      ...runSummary({ ...run, _id: run.id }),
      undone: run.undo && 'yes',
      error: run.error?.code,
    }),
  );
}

export async function add(file: string, options: AddOptions): Promise<void> {
  // Some readers export OPML as .xml, which no file of sources is.
  if (/\.(?:opml|xml)$/i.test(file))
    return addSubscriptions((await memorySpool().take(await openUserFile(file), DEFAULT_URL_BYTES)).whole(), options);
  if (options.folder ?? options.config) throw failureOf(CLI_MESSAGES.options_need_opml);
  const sources = await sourcesAt(file);
  const services = await servicesFor(options);
  const rows: SourceRow[] = [];
  for (const source of sources) rows.push(await saveSource(services, source));
  for (const source of sources)
    warnOfIgnoredSettings(source, (warning) => warn(`"${source.id}": ${inEnglish(warning)}`));
  for (const { id } of rows.filter(({ managed }) => managed))
    warn(`"${id}" is in sources.yaml, which the next start or deploy applies again`);
  await awaitFollowers(services.store);
  await printSources(rows, options);
}

export async function list(options: Options): Promise<void> {
  await printSources(await listSources(await storeFor(options)), options);
}

export async function pause(id: string, options: Options): Promise<void> {
  await printSources([await setPaused(await servicesFor(options), id, true)], options);
}

export async function resume(id: string, options: Options): Promise<void> {
  await printSources([await setPaused(await servicesFor(options), id, false)], options);
}

export async function remove(id: string, options: Options & { purge?: boolean }): Promise<void> {
  const services = await servicesFor(options);
  const { source } = await removeSource(services, id, { purge: options.purge });
  const rows = options.purge
    ? 'What it stored is deleted, but for news.'
    : 'Its offers, documents or rates no longer count, until it is added again. --purge deletes them.';
  say(`Removed "${id}". ${rows}${source?.managed ? ' Take it out of sources.yaml too, or it will come back.' : ''}`);
}
