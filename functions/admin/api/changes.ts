import * as z from 'zod';
import { failure, type Problem, problemOf } from '../../../shared/base/errors.ts';
import { SECOND } from '../../../shared/base/limits.ts';
import { type RejectedRow, rejectedRow } from '../../../shared/model/rows/rejection.ts';
import type { RunRow } from '../../../shared/model/rows/run.ts';
import type { Store } from '../../../shared/model/store.ts';
import { diffOf, unpackDiff } from '../../../shared/operations/changes/diff.ts';
import { getRun, undoRun, whyNotUndoable } from '../../../shared/operations/changes/undo.ts';
import { rejectionsOf } from '../../../shared/operations/export/rejected.ts';
import { wakeWorker } from '../../../shared/operations/jobs/worker.ts';
import { type DiffRow, shortDiffRow } from '../../../shared/store/diff.ts';
import { readChanges } from '../../../shared/store/follow.ts';
import { jobId } from '../../../shared/store/jobs.ts';
import { cursorAt, type Page, pageOf, paging, route, shortText, type WithId, withId } from './route.ts';

const TIME_TO_UNDO = 15 * SECOND;

export interface RunDetail extends WithId<RunRow> {
  /** Why it cannot be taken back now, if it cannot. */
  undo_refusal: Problem | null;
}

export interface DiffPage extends Page<DiffRow> {
  total: number;
}

const diffQuery = z.strictObject({
  ...paging,
  limit: z.coerce.number().int().min(1).max(1000).default(50),
  change: z.enum(['added', 'changed', 'removed']).optional(),
});

function diffPage(items: DiffRow[], total: number, from: number): DiffPage {
  return { items, total, next: cursorAt(from + items.length, total) };
}

async function runDetail(store: Store, run: RunRow): Promise<RunDetail> {
  const isOver = run.status !== 'fetching' && run.status !== 'applying';
  const refusal = isOver ? await whyNotUndoable(store, run) : failure('run_not_over');
  return { ...withId(run), undo_refusal: refusal ? problemOf(refusal) : null };
}

export const changeRoutes = [
  route('GET /runs/:id', {
    summary: "A run's report and progress; 404 until it has started",
    handle: async ({ services: { store }, id }) => runDetail(store, await getRun(store, id)),
  }),
  route('GET /runs/:id/diff', {
    summary: 'The rows that a run added, changed and removed, or that a held one would, with long texts cut short',
    query: diffQuery,
    async handle({ services: { store }, id, query: { cursor, limit, change } }) {
      const diff = await diffOf(store, await getRun(store, id), change);
      const rows = await diff.rows(cursor, limit);
      return diffPage(
        rows.map((row) => shortDiffRow(row, diff.columns)),
        diff.count,
        cursor,
      );
    },
  }),
  route('GET /runs/:id/rejected', {
    summary: 'The rows that a run rejected, with long texts cut short',
    query: z.strictObject(paging),
    async handle({ services: { store }, id, query }): Promise<Page<RejectedRow>> {
      return pageOf(rejectionsOf(store, await getRun(store, id)).map(rejectedRow), query);
    },
  }),
  route('POST /runs/:id/undo', {
    summary: 'Take a run back; poll the run until undo.finished',
    async handle({ services, id, user }) {
      const known = await getRun(services.store, id);
      const isRepeat = known.undo?.finished && known.undo.by === user;
      const run = isRepeat ? known : await undoRun(services, id, user, Date.now() + TIME_TO_UNDO);
      if (!run.undo?.finished) await wakeWorker(services);
      const job = run.undo?.finished ? undefined : jobId('undo', run.source_id);
      return { ...(await runDetail(services.store, run)), job };
    },
  }),
  route('GET /previews/:id/diff', {
    summary: 'The same for a dry run: about the first 10,000 rows of each kind',
    query: diffQuery,
    async handle({ services: { store }, id, query: { cursor, limit, change } }) {
      const packed = (await store.previews.findOne({ _id: id }))?.diff;
      if (!packed) throw failure('no_such_dry_run');
      const rows = unpackDiff(packed, change);
      return diffPage(rows.slice(cursor, cursor + limit), rows.length, cursor);
    },
  }),
  route('GET /changes', {
    summary: 'Follow a collection: every existing row, then each change. Keep `cursor`, and pass it as `since`',
    query: z.strictObject({
      collection: shortText,
      since: z.string().max(2000).optional(),
      cursor: z.string().max(2000).optional().describe('The same as since, as in other lists'),
      source_id: shortText.optional(),
      limit: z.coerce.number().int().min(1).max(1000).default(200),
    }),
    async handle({ services, query: { source_id: sourceId, cursor: given, since = given, ...query } }) {
      const { items, cursor, more } = await readChanges(services.store, { ...query, since, sourceId });
      return { items, cursor, next: more ? cursor : null };
    },
  }),
];
