import type { Filter } from 'mongodb';
import { abridged } from '../../base/abridge.ts';
import { shortHash } from '../../base/hash.ts';
import type { NoteKey } from '../../base/notices.ts';
import { type AnyRow, titleOf } from '../../model/change.ts';
import { type Destination, NOT_DELIVERED } from '../../model/destination.ts';
import type { ReviewRow } from '../../model/rows/review.ts';
import type { Store, Tx } from '../../model/store.ts';
import type { Change } from '../../store/follow.ts';
import { closeSuperseded, type ReviewDraft } from '../../store/reviews.ts';
import type { Refusal } from './receiver.ts';

function reviewId({ id }: Destination, change: Change): string {
  return shortHash(NOT_DELIVERED, id, change.id);
}

function isRefusalReview({ collection }: Destination, row: AnyRow | null): boolean {
  return collection === 'review_queue' && row?.conflict_type === NOT_DELIVERED;
}

export function isOwnRefusal(destination: Destination, { row }: Change): boolean {
  const about = row?.incoming_data as AnyRow | undefined;
  return isRefusalReview(destination, row) && about?.destination === destination.id;
}

/** A refused refusal raises none, or two destinations on the review queue could feed each other for ever. */
export function reviewsFor(destination: Destination, refusals: Refusal[]): ReviewDraft[] {
  return refusals
    .filter(({ change }) => !isRefusalReview(destination, change.row))
    .map(({ change, change: { id, row }, reason, notice }) => ({
      _id: reviewId(destination, change),
      source_id: typeof row?.source_id === 'string' ? row.source_id : (destination.source ?? null),
      run_id: null,
      conflict_type: NOT_DELIVERED,
      model_type: destination.collection,
      subject: `${destination.id} refused ${(row && titleOf(row)) || id}`,
      reason,
      incoming_data: {
        destination: destination.id,
        row_id: row?._id ?? id,
        record: row ? abridged(row) : undefined,
        ...(notice && { notice }),
      },
    }));
}

/** The pending reviews of rows that the destination has now taken. */
export function reviewsSettledBy(store: Store, destination: Destination, taken: Change[]): Promise<string[]> {
  const ids = taken.map((change) => reviewId(destination, change));
  return store.review_queue.distinct('_id', { _id: { $in: ids }, status: 'pending' });
}

export function pendingRefusalsOf(destinationId: string): Filter<ReviewRow> {
  return { status: 'pending', conflict_type: NOT_DELIVERED, 'incoming_data.destination': destinationId };
}

/** Those whose rows are refused again are reopened. */
export async function closeRefusals(tx: Tx, destinationId: string, note: NoteKey): Promise<void> {
  const ids = await tx.store.review_queue.distinct('_id', pendingRefusalsOf(destinationId), { session: tx.session });
  await closeSuperseded(tx, ids, note);
}
