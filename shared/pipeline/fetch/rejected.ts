import { byId, idsOf } from '../../base/lists.ts';
import type { ReviewRow } from '../../model/rows/review.ts';
import type { Store } from '../../model/store.ts';
import { type Batch, causeOf } from '../../model/target.ts';
import { keyOf, readRejected } from '../../store/ledger.ts';
import { saveRejections } from '../../store/rejections.ts';
import { closeSuperseded, orderOf } from '../../store/reviews.ts';
import { editRows, readRows } from '../../store/rows.ts';
import { inTransactions } from '../../store/transaction.ts';
import type { Planned } from './assign.ts';
import type { SourceLease } from './lease.ts';
import type { Plan } from './plan.ts';
import type { Reading } from './read-source.ts';

/** The rows that an earlier run rejected and this read gives unchanged, by where they now stand. */
export function stillRejected({ records, send }: Plan): Planned[] {
  const wasRejected = ({ row }: Planned): boolean => Boolean(row?.review_id);
  const sending = new Set(send.filter(wasRejected));
  return records.filter((record) => wasRejected(record) && !sending.has(record));
}

function movedTo(review: ReviewRow, place: string): ReviewRow {
  return { ...review, subject: place, order: orderOf(place), incoming_data: { ...review.incoming_data, place } };
}

/** The reviews of those rows, with the places that this read gives them. */
export async function reviewsOfStillRejected(store: Store, plan: Plan): Promise<ReviewRow[]> {
  const places = new Map(stillRejected(plan).map(({ row, place }) => [row?.review_id, place]));
  const reviews = await readRows({ store }, 'review_queue', [...places.keys()]);
  return [...reviews.values()].map((review) => movedTo(review, places.get(review._id) ?? review.subject));
}

/** Moves the reviews of bad rows to where the rows now stand, and closes those whose rows are no longer in the source. */
export async function followRejected(
  store: Store,
  lease: SourceLease,
  batch: Batch,
  plan: Plan,
  { rest, otherKeys }: Reading<unknown>,
): Promise<void> {
  const rejected = await readRejected(store, batch.mapping);
  if (rejected.length === 0) return;
  const still = await reviewsOfStillRejected(store, plan);
  await saveRejections({ store }, batch.mapping.sourceId, batch.runId, still);
  const moved = byId(still);
  await inTransactions(store, causeOf(batch), idsOf(still), { most: 500 }, (tx, ids) =>
    editRows(tx, 'review_queue', ids, (review) => movedTo(review, moved.get(review._id)?.subject ?? review.subject)),
  );

  if (rest) return;
  const accountedFor = new Set([...plan.records.map(({ id }) => id), ...idsOf(plan.remove)]);
  const left = rejected.filter((row) => !accountedFor.has(row._id) && !otherKeys?.has(keyOf(row)));
  await inTransactions(store, causeOf(batch), left, { most: 500 }, async (tx, gone) => {
    await lease.update(tx);
    await closeSuperseded(
      tx,
      gone.map(({ review_id }) => review_id as string),
      'record_is_gone',
    );
    await editRows(tx, 'ledger', idsOf(gone), (row) =>
      row.stored ? { ...row, review_id: undefined, wanted: undefined, applied: undefined } : null,
    );
  });
}
