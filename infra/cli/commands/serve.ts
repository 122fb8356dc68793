import { SECOND } from '../../../shared/base/limits.ts';
import type { RunRow } from '../../../shared/model/rows/run.ts';
import type { Store } from '../../../shared/model/store.ts';
import { findReviews } from '../../../shared/operations/reviews/list.ts';
import { listSources } from '../../../shared/operations/sources/registry.ts';
import { sourceView } from '../../../shared/operations/sources/view.ts';
import { asText } from '../../../shared/pipeline/deliver/alerts/markup.ts';
import { TARGETS } from '../../../shared/targets/index.ts';
import { loadDemo } from '../../local/demo.ts';
import { demoDigest } from '../../local/demo-digest.ts';
import { servePage } from '../../local/page-server.ts';
import { dataFolder } from '../../local/settings.ts';
import type { LocalStack } from '../../local/stack.ts';
import { type ConfigPaths, WatchedConfig } from '../../local/watched-config.ts';
import { type Options, stackOn, storeFor } from '../context.ts';
import { resources } from '../opened.ts';
import { LOGGING, pickKeys, print, printRows, printTable, say } from '../output.ts';
import { rowSummary, runSummary } from '../summaries.ts';

const ROWS_SHOWN = 8;

interface ServeOptions extends Options {
  port?: number;
}

async function serve(stack: LocalStack, { port, json }: ServeOptions): Promise<never> {
  const url = await servePage(resources, stack.services, port, process.env.SLUICE_TOKEN);
  await stack.keepTime();
  await print(json ? JSON.stringify({ url }) : `\nOpen ${url}`);
  say('Ctrl-C stops everything; the data stays.');
  return new Promise(() => {});
}

export async function start(options: ServeOptions & ConfigPaths): Promise<void> {
  const config = await WatchedConfig.read(options);
  const store = await storeFor(options);
  const stack = await stackOn(store, LOGGING);
  await config.applyFirst(stack.services, dataFolder());
  stack.every(SECOND, () => config.applyEdits(stack.services, say));
  const views = (await listSources(store)).map(sourceView);
  await printRows(views, options, (source) =>
    pickKeys(source, ['id', 'name', 'target', 'schedule', 'health', 'next_run_at']),
  );
  await serve(stack, options);
}

async function showStored(store: Store, runs: RunRow[]): Promise<void> {
  const reviews = await findReviews(store, { status: 'pending' }).toArray();
  const stories = await store.stories.find({ 'hashes.1': { $exists: true } }, { limit: ROWS_SHOWN }).toArray();
  const stored: Record<string, object[]> = {};
  for (const [name, { collection }] of Object.entries(TARGETS))
    stored[collection] = (await store.db.collection(collection).find().limit(ROWS_SHOWN).toArray()).map(
      rowSummary(name),
    );
  const sections: Record<string, object[]> = {
    Runs: runs.map(runSummary),
    ...stored,
    stories: stories.map((story) => pickKeys(story, ['title', 'source_names'])),
    review_queue: reviews.map((review) => ({
      ...pickKeys(review, ['id', 'conflict_type', 'subject']),
      like: review.duplicates.map(({ name }) => name),
    })),
  };
  for (const [title, rows] of Object.entries(sections)) {
    await print(`\n${title}`);
    await printTable(rows);
  }
}

async function showDigest(stack: LocalStack): Promise<void> {
  const digest = await demoDigest(stack);
  if (digest) await print(`\nA digest, as Telegram or mail would bring it\n\n${asText(digest.paragraphs)}`);
}

export async function demo(options: ServeOptions & { once?: boolean }): Promise<void> {
  const store = await storeFor({ demo: true });
  const stack = await stackOn(store);
  say('Reading the samples…');
  const runs = await loadDemo(resources, stack);
  await (options.json ? printRows(runs, options, runSummary) : showStored(store, runs).then(() => showDigest(stack)));
  if (!options.once) await serve(stack, options);
}
