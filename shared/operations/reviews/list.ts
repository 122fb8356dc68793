import type { Document, Filter, FindCursor } from 'mongodb';
import { without } from '../../base/compare.ts';
import { type Decision, REVIEW_STATUSES, type ReviewRow, type ReviewStatus } from '../../model/rows/review.ts';
import type { Store } from '../../model/store.ts';
import { containing } from '../../search/filters.ts';
import { decisionsFor } from './conflicts.ts';

const NEWEST_FIRST = { created_at: -1, order: 1, _id: -1 } as const;
const HIDDEN = ['_id', 'payload', 'effect', 'unannounced', 'lookup', 'order'] as const;

/** What narrows the counts as well as the list. */
export interface ReviewScope {
  /** Words, each of which is a part of the subject or of a candidate's name. */
  text?: string | undefined;
  /** When the reviews were raised: from this instant on, and before that one. */
  from?: Date | undefined;
  before?: Date | undefined;
}

export interface ReviewFilter extends ReviewScope {
  status?: ReviewStatus | undefined;
  conflict_type?: string | undefined;
  model_type?: string | undefined;
  source_id?: string | undefined;
}

export type ReviewView = Omit<ReviewRow, (typeof HIDDEN)[number]> & { id: string; decisions: Decision[] };

export function viewOf(review: ReviewRow): ReviewView {
  return { id: review._id, ...without(review, [...HIDDEN]), decisions: decisionsFor(review) } as ReviewView;
}

function within({ text = '', from, before }: ReviewScope): Filter<ReviewRow> {
  const words = (text.match(/\S+/g) ?? []).map((word) => ({ $regex: containing(word).source, $options: 'i' }));
  return {
    ...((from || before) && { created_at: { $gte: from, $lt: before } }),
    ...(words.length > 0 && { $and: words.map((word) => ({ $or: [{ subject: word }, { 'duplicates.name': word }] })) }),
  };
}

/** Naming every status lets the index that starts with it give the order. */
function reviewsMatching({ status, conflict_type, model_type, source_id, ...scope }: ReviewFilter): Filter<ReviewRow> {
  return {
    status: status ?? { $in: [...REVIEW_STATUSES] },
    ...without({ conflict_type, model_type }, []),
    ...(source_id !== undefined && { $or: [{ source_id }, { also_from: source_id }] }),
    ...within(scope),
  };
}

function listedAfter({ _id, created_at, order }: Pick<ReviewRow, '_id' | 'created_at' | 'order'>): Document {
  const earlierInOrder = order === undefined ? [] : [{ created_at, order: { $not: { $gte: order } } }];
  return {
    created_at: { $lte: created_at },
    $nor: [...earlierInOrder, { created_at, order: order ?? null, _id: { $gte: _id } }],
  };
}

/** Newest first, and a file's bad rows from the top. Going on from a review, not from a count, keeps pages steady while others decide. */
export function findReviews(
  store: Store,
  filter: ReviewFilter,
  after?: Pick<ReviewRow, '_id' | 'created_at' | 'order'>,
): FindCursor<ReviewView> {
  const options = {
    projection: { payload: 0, effect: 0, lookup: 0 },
    sort: NEWEST_FIRST,
    hint: { status: 1, ...NEWEST_FIRST },
  };
  return store.review_queue
    .find({ $and: [reviewsMatching(filter), after ? listedAfter(after) : {}] }, options)
    .map(viewOf);
}

export type ReviewCount = Pick<ReviewRow, 'status' | 'conflict_type' | 'model_type' | 'source_id'> & {
  count: number;
  /** These are counted under another source too, so they add to no total but this source's. */
  shared?: true;
};

/** Enough to give the count beside every choice of every filter. With no scope, most of it is read from an index alone. */
export async function countReviews(store: Store, scope: ReviewScope = {}): Promise<ReviewCount[]> {
  const count = async (stages: Document[], source_id: string, hint?: Document): Promise<ReviewCount[]> => {
    const by = { status: '$status', conflict_type: '$conflict_type', model_type: '$model_type', source_id };
    const groups = await store.review_queue
      .aggregate([...stages, { $group: { _id: by, count: { $sum: 1 } } }], { hint })
      .toArray();
    return groups.map(({ _id, count }) => ({ ..._id, count }));
  };
  const own =
    scope.text || scope.from || scope.before
      ? await count([{ $match: reviewsMatching(scope) }], '$source_id')
      : await count([], '$source_id', { status: 1, conflict_type: 1, model_type: 1, source_id: 1 });
  const shared = await count(
    [{ $match: { also_from: { $gte: '' }, ...within(scope) } }, { $unwind: '$also_from' }],
    '$also_from',
  );
  return [...own, ...shared.map((group) => ({ ...group, shared: true as const }))];
}
