import * as z from 'zod';
import { failure } from '../../../shared/base/errors.ts';
import type { SourceRow } from '../../../shared/model/rows/source.ts';
import type { Store } from '../../../shared/model/store.ts';
import { wakeWorker } from '../../../shared/operations/jobs/worker.ts';
import { validSource } from '../../../shared/operations/sources/definition.ts';
import {
  editSource,
  getSource,
  removeSource,
  saveSource,
  setPaused,
  TIME_TO_REMOVE,
} from '../../../shared/operations/sources/registry.ts';
import { listRemoved } from '../../../shared/operations/sources/remove.ts';
import { type SourceView, sourceView } from '../../../shared/operations/sources/view.ts';
import { jobId } from '../../../shared/store/jobs.ts';
import { type Page, pageOf, paging, route, shortText, sourceDefinition } from './route.ts';
import { type RunInBrief, runsOf } from './runs.ts';

const RUNS_CHARTED = 24;

export interface SourceWithRuns extends SourceView {
  /** Newest first. */
  runs: RunInBrief[];
}

async function withRuns(store: Store, row: SourceRow): Promise<SourceWithRuns> {
  const runs = await (await runsOf(store, row.id)).limit(RUNS_CHARTED).toArray();
  return { ...sourceView(row), runs };
}

async function refuseManaged(store: Store, id: string): Promise<void> {
  if (!(await getSource(store, id)).managed) return;
  throw failure('source_from_file', { id });
}

export const sourceRoutes = [
  route('GET /sources', {
    summary: 'List sources with their health and latest runs',
    query: z.strictObject(paging),
    async handle({ services: { store }, query }): Promise<Page<SourceWithRuns>> {
      const { items, next } = await pageOf(store.sources.find().sort({ _id: 1 }), query);
      return { items: await Promise.all(items.map((row) => withRuns(store, row))), next };
    },
  }),
  route('POST /sources', {
    summary: 'Add a source',
    body: sourceDefinition,
    status: 201,
    async handle({ services, body }) {
      return sourceView(await saveSource(services, await validSource(body), { mustBeNew: true }));
    },
  }),
  route('GET /removed-sources', {
    summary: 'List the removed sources, whose ids stay theirs',
    handle: async ({ services: { store } }) => ({ items: await listRemoved(store) }),
  }),
  route('GET /source-names', {
    summary: 'The name of every source by its id, removed ones included',
    async handle({ services: { store } }): Promise<Record<string, string>> {
      const options = { projection: { name: 1 } };
      const removed = await store.removed_sources.find({}, options).toArray();
      const current = await store.sources.find({}, options).toArray();
      return Object.fromEntries([...removed, ...current].map(({ _id, name }) => [_id, name ?? _id]));
    },
  }),
  route('GET /sources/:id', {
    summary: 'One source',
    handle: async ({ services: { store }, id }) => withRuns(store, await getSource(store, id)),
  }),
  route('PUT /sources/:id', {
    summary: 'Replace a source that does not come from sources.yaml',
    body: sourceDefinition,
    async handle({ services, id, body }) {
      await refuseManaged(services.store, id);
      return sourceView(await saveSource(services, await validSource({ ...body, id })));
    },
  }),
  route('POST /sources/:id/edit', {
    summary: 'Change some of its keys, and leave the others as they are now',
    body: z.strictObject({
      set: z
        .looseObject({ config: z.record(z.string(), z.unknown()).optional() })
        .default({})
        .describe('Keys of a source. Those of config join the ones that it has'),
      forget: z.array(shortText).default([]).describe('Keys of its config to take out'),
    }),
    async handle({ services, id, body }) {
      await refuseManaged(services.store, id);
      return sourceView(await editSource(services, id, body));
    },
  }),
  route('DELETE /sources/:id', {
    summary: 'Remove a source: its offers leave the stock, and its documents the search',
    query: z.strictObject({
      purge: z.stringbool().default(false).describe('Delete its rows, also if it was removed before. News stays'),
    }),
    async handle({ services, id, query: { purge } }) {
      if (await services.store.sources.findOne({ _id: id })) await refuseManaged(services.store, id);
      const { source, finished } = await removeSource(services, id, { purge, deadline: Date.now() + TIME_TO_REMOVE });
      if (!finished) await wakeWorker(services);
      return { ...(source && sourceView(source)), id, finished, job: finished ? undefined : jobId('removal', id) };
    },
  }),
  route('POST /sources/:id/pause', {
    summary: 'Stop its scheduled runs',
    handle: async ({ services, id }) => sourceView(await setPaused(services, id, true)),
  }),
  route('POST /sources/:id/resume', {
    summary: 'Start them again',
    handle: async ({ services, id }) => sourceView(await setPaused(services, id, false)),
  }),
];
