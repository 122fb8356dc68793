import { randomUUID } from 'node:crypto';
import type { FindCursor } from 'mongodb';
import * as z from 'zod';
import type { RunRow } from '../../../shared/model/rows/run.ts';
import type { Store } from '../../../shared/model/store.ts';
import { newUploadKey } from '../../../shared/model/uploads.ts';
import { rejectedRowsCsv } from '../../../shared/operations/export/rejected.ts';
import { getSource } from '../../../shared/operations/sources/registry.ts';
import { latestRuns } from '../../../shared/operations/sources/runs.ts';
import { uploadFor } from '../../../shared/operations/sources/uploads.ts';
import { pageOf, paging, route, shortText, uploadKey, type WithId, withId } from './route.ts';

export type RunInBrief = WithId<Omit<RunRow, 'read' | 'warnings' | 'notices'>>;

export async function runsOf(store: Store, sourceId: string | undefined): Promise<FindCursor<RunInBrief>> {
  const projection = { read: 0, warnings: 0, notices: 0, state_before: 0, 'undo.kept': 0 };
  return (await latestRuns(store, sourceId)).project<RunRow>(projection).map(withId);
}

export const runRoutes = [
  route('GET /sources/:id/runs', {
    summary: 'Its runs, newest first',
    query: z.strictObject(paging),
    handle: async ({ services: { store }, id, query }) => pageOf(await runsOf(store, id), query),
  }),
  route('GET /runs', {
    summary: 'The runs of all sources or of one, newest first',
    query: z.strictObject({ ...paging, source_id: shortText.optional() }),
    handle: async ({ services: { store }, query }) => pageOf(await runsOf(store, query.source_id), query),
  }),
  route('POST /sources/:id/run', {
    summary: 'Start a run, from its address or an uploaded file',
    body: z.strictObject({
      upload_key: uploadKey,
      type: shortText.optional().describe("The uploaded file's, if that is not the source's"),
      choices: z.record(z.string(), z.unknown()).optional().describe('Settings to read the uploaded file with'),
      forget: z.array(shortText).optional().describe("The source's settings to read it without"),
      force: z.boolean().optional().describe('Write it even if it would be held'),
    }),
    status: 202,
    async handle({ services, id, body: { upload_key: key, force, ...chosen } }) {
      const source = await getSource(services.store, id);
      const runId = randomUUID();
      const upload = key ? await uploadFor(source, { key, ...chosen }) : undefined;
      await services.startFetch({ sourceId: id, runId, trigger: upload ? 'upload' : 'manual', upload, force });
      return { run_id: runId };
    },
  }),
  route('GET /sources/:id/rejected', {
    summary: 'Its rejected rows, as CSV',
    produces: 'text/csv',
    handle: ({ services, id }) => rejectedRowsCsv(services.store, id),
  }),
  route('POST /uploads', {
    summary: 'Get a form through which to upload one file',
    status: 201,
    async handle({ services }) {
      const key = newUploadKey();
      return { key, ...(await services.files.ticket(key)) };
    },
  }),
];
