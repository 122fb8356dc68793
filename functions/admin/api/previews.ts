import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import { failure, problemFor } from '../../../shared/base/errors.ts';
import { DAY, fromNow, MINUTE } from '../../../shared/base/limits.ts';
import { validSource } from '../../../shared/operations/sources/definition.ts';
import { route, sourceDefinition, uploadKey, withId } from './route.ts';

/** A little more than a Lambda may take. */
const LONGEST_DRY_RUN = 16 * MINUTE;

export const previewRoutes = [
  route('POST /previews', {
    summary: 'Start a dry run of a source that need not be saved',
    body: z.strictObject({
      source: sourceDefinition,
      upload_key: uploadKey,
      file_name: z.string().max(1000).optional().describe("If given, the file's name and content decide its type"),
    }),
    status: 202,
    async handle({ services, body }) {
      const source = await validSource(body.source);
      const previewId = randomUUID();
      await services.store.previews.insertOne({
        _id: previewId,
        due_at: fromNow(LONGEST_DRY_RUN),
        expires_at: fromNow(DAY),
      });
      await services.startFetch({ previewId, source, uploadKey: body.upload_key, fileName: body.file_name });
      return { id: previewId };
    },
  }),
  route('GET /previews/:id', {
    summary: 'A dry run; it has a result or an error once it is done',
    async handle({ services: { store }, id }) {
      const row = await store.previews.findOne({ _id: id }, { projection: { diff: 0, records: 0 } });
      if (!row) throw failure('no_such_preview');
      const { due_at, ...preview } = row;
      const hasDied = !preview.result && !preview.error && Number(due_at) < Date.now();
      return withId(hasDied ? { ...preview, error: problemFor('fetch_died') } : preview);
    },
  }),
  route('POST /previews/:id/compute', {
    summary: 'Try expressions on the first records of a dry run, without reading its source again',
    body: z.strictObject({
      source: sourceDefinition,
      compute: z.record(z.string(), z.string().max(20_000)).refine((all) => Object.keys(all).length <= 100),
    }),
    async handle({ services: { store }, id, body }) {
      const row = await store.previews.findOne({ _id: id }, { projection: { records: 1 } });
      if (!row) throw failure('no_such_preview');
      const { tryExpressions } = await import('../../../shared/pipeline/compute/trial.ts');
      return tryExpressions(await validSource(body.source), body.compute, JSON.parse(row.records ?? '[]'));
    },
  }),
];
