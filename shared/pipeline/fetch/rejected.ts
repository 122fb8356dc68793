import { idsOf } from '../../base/lists.ts';
import { UPKEEP } from '../../model/change.ts';
import type { Store } from '../../model/store.ts';
import type { Batch } from '../../model/target.ts';
import { keyOf, readRejected } from '../../store/ledger.ts';
import { closeSuperseded, RECORD_IS_GONE } from '../../store/reviews.ts';
import { editRows } from '../../store/rows.ts';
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
  const places = new Map(stillRejected(plan).map(({ row, place }) => [row?.review_id, place]));
  await inTransactions(store, UPKEEP, [...places.keys()], { most: 500 }, (tx, ids) =>
    editRows(tx, 'review_queue', ids, (review) => {
      const place = places.get(review._id) ?? review.subject;
      return { ...review, subject: place, incoming_data: { ...review.incoming_data, place } };
    }),
  );

  if (rest) return;
  const accountedFor = new Set([...plan.records.map(({ id }) => id), ...idsOf(plan.remove)]);
  const left = rejected.filter((row) => !accountedFor.has(row._id) && !otherKeys?.has(keyOf(row)));
  await inTransactions(store, UPKEEP, left, { most: 500 }, async (tx, gone) => {
    await lease.update(tx);
    await closeSuperseded(
      tx,
      gone.map(({ review_id }) => review_id as string),
      RECORD_IS_GONE,
    );
    await editRows(tx, 'ledger', idsOf(gone), (row) =>
      row.stored ? { ...row, review_id: undefined, wanted: undefined, applied: undefined } : null,
    );
  });
}
