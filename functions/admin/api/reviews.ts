import * as z from 'zod';
import type { Problem } from '../../../shared/base/errors.ts';
import { SECOND } from '../../../shared/base/limits.ts';
import type { Dependents, Usage } from '../../../shared/model/resolver.ts';
import type { Suspicion } from '../../../shared/model/rows/hold.ts';
import { type Decision, REVIEW_STATUSES, type ReviewRow, STATUS_AFTER } from '../../../shared/model/rows/review.ts';
import type { Store } from '../../../shared/model/store.ts';
import { type BulkResult, recordDecisions, verdictsToRecord } from '../../../shared/operations/reviews/bulk.ts';
import { CONFLICTS, resolverFor } from '../../../shared/operations/reviews/conflicts.ts';
import {
  getReview,
  isDecidedSo,
  readOutcome,
  recordDecision,
  recordUndo,
} from '../../../shared/operations/reviews/decide.ts';
import { countReviews, findReviews, type ReviewView, viewOf } from '../../../shared/operations/reviews/list.ts';
import { type Accepted, leaveToWorker, nowOrLater, type Postponed, withJobsDone } from './jobs.ts';
import { cursorAt, instant, type Page, pageSize, paging, route, shortText } from './route.ts';

const TIME_FOR_BULK = 8 * SECOND;
const WAITING_SHOWN = 10;

export interface ReviewDetail extends ReviewView {
  waiting: Dependents;
  /** By candidate id. */
  usage: Record<string, Usage | undefined>;
  /** A retry's outcome is not known yet. */
  at_work: boolean;
  /** The `incoming_data` of a `failure`. */
  problem?: Problem;
  /** The `incoming_data` of a `suspicious_run`. */
  suspicion?: Suspicion;
}

const decision = z.enum(Object.keys(STATUS_AFTER) as [Decision, ...Decision[]]);

const scope = {
  text: shortText.optional().describe("A part of the review's subject, or of a candidate's name, in any case"),
  from: instant.optional(),
  before: instant.optional(),
};
const note = z.string().max(2000).optional();

async function detail(store: Store, id: string): Promise<ReviewDetail> {
  const { review, isAtWork } = await readOutcome(store, id);
  const resolver = await resolverFor(review);
  const waiting = await resolver.dependents?.(store, review, WAITING_SHOWN);
  const usage = await Promise.all(
    review.duplicates.map(async ({ id }) => [id, await resolver.describeCandidate?.(store, id)]),
  );
  return {
    ...viewOf(review),
    waiting: waiting ?? { count: 0, rows: [], columns: [] },
    usage: Object.fromEntries(usage),
    at_work: isAtWork,
    ...(review.conflict_type === 'failure' && { problem: review.incoming_data as unknown as Problem }),
    ...(review.conflict_type === 'suspicious_run' && { suspicion: review.incoming_data as unknown as Suspicion }),
  };
}

/** A cursor is a review's time and id. Its place among those of that time is looked up. */
async function positionOf(store: Store, cursor: string): Promise<Pick<ReviewRow, '_id' | 'created_at' | 'order'>> {
  const _id = cursor.slice(cursor.indexOf('.') + 1);
  const review = await store.review_queue.findOne({ _id }, { projection: { order: 1 } });
  return { _id, created_at: new Date(Number.parseInt(cursor, 10)), order: review?.order };
}

export const reviewRoutes = [
  route('GET /reviews', {
    summary: 'List reviews, newest first',
    query: z.strictObject({
      status: z.enum([...REVIEW_STATUSES, 'all']).default('pending'),
      conflict_type: z.enum(Object.keys(CONFLICTS)).optional(),
      model_type: shortText.optional(),
      source_id: shortText.optional(),
      ...scope,
      limit: pageSize,
      cursor: shortText.regex(/^\d{1,15}\./).optional(),
    }),
    async handle({ services, query: { status, limit, cursor, ...filter } }): Promise<Page<ReviewView>> {
      const after = cursor ? await positionOf(services.store, cursor) : undefined;
      const rows = await findReviews(
        services.store,
        { ...filter, status: status === 'all' ? undefined : status },
        after,
      )
        .limit(limit + 1)
        .toArray();
      const last = rows.length > limit ? rows[limit - 1] : undefined;
      // A rejected record can be large, and a list does not show it.
      const items = rows
        .slice(0, limit)
        .map((row) => ({ ...row, incoming_data: { ...row.incoming_data, record: undefined, raw_text: undefined } }));
      return { items, next: last ? `${last.created_at.getTime()}.${last.id}` : null };
    },
  }),
  route('GET /reviews/counts', {
    summary: 'Count reviews by status, conflict type, model and source',
    query: z.strictObject(scope),
    handle: async ({ services, query }) => ({ items: await countReviews(services.store, query) }),
  }),
  route('GET /reviews/pending', {
    summary: 'Count the pending reviews',
    handle: async ({ services }) => ({
      count: await services.store.review_queue.countDocuments({ status: 'pending' }),
    }),
  }),
  route('POST /reviews/bulk', {
    summary: 'Make one decision on several reviews; each succeeds or fails alone',
    body: z.strictObject({ ids: z.array(shortText).min(1).max(1000), decision, note }),
    async handle({
      services,
      user,
      body: { ids, ...verdict },
    }): Promise<{ items: BulkResult[] } & (Accepted | Postponed)> {
      const asked = { ids, verdict: { ...verdict, by: user } };
      const items = await recordDecisions(services.store, asked, Date.now() + TIME_FOR_BULK);
      if (items.length === ids.length) return withJobsDone(services, ids, () => ({ items }));
      return { items, ...(await leaveToWorker(services, verdictsToRecord(asked, items.length))) };
    },
  }),
  route('GET /reviews/:id', {
    summary: 'One review, with the rows that wait on it',
    handle: ({ services, id }) => detail(services.store, id),
  }),
  route('GET /reviews/:id/rows', {
    summary: 'All the rows that wait on a review, or that it would remove',
    query: z.strictObject(paging),
    async handle({ services: { store }, id, query: { limit, cursor } }): Promise<Page<Record<string, unknown>>> {
      const review = await getReview({ store }, id);
      const { rows = [], count = 0 } =
        (await (await resolverFor(review)).dependents?.(store, review, limit, cursor)) ?? {};
      return { items: rows, next: cursorAt(cursor + limit, count) };
    },
  }),
  route('POST /reviews/:id/resolve', {
    summary: 'Decide a review; 409 if someone else already has',
    body: z.strictObject({ decision, into: shortText.optional(), note }),
    handle({ services, user, id, body }) {
      const { store } = services;
      const verdict = { ...body, by: user };
      return nowOrLater(services, verdictsToRecord({ ids: [id], verdict }, 0), async () => {
        if (!isDecidedSo(await getReview({ store }, id), verdict)) await recordDecision(store, id, verdict);
        return withJobsDone(services, [id], () => detail(store, id));
      });
    },
  }),
  route('POST /reviews/:id/undo', {
    summary: 'Take a decision, a merge, a split or a removal back',
    body: z.strictObject({
      step: z.int().min(0).optional().describe("The length of the review's history as you saw it; 409 if it has grown"),
    }),
    async handle({ services, user, id, body }) {
      const { store } = services;
      const { history } = await getReview({ store }, id);
      const last = history.at(-1);
      const isRepeat = last?.action === 'undo' && last.by === user && history.length === (body.step ?? Number.NaN) + 1;
      if (!isRepeat) await recordUndo(store, id, user, body.step);
      return withJobsDone(services, [id], () => detail(store, id));
    },
  }),
];
