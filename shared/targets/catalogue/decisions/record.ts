import { present } from '../../../base/lists.ts';
import { inWords, type Words } from '../../../base/notices.ts';
import { type Decision, type ReviewLookup, type ReviewRow, STATUS_AFTER } from '../../../model/rows/review.ts';
import type { Tx } from '../../../model/store.ts';
import { subjectOf } from '../../../store/reviews.ts';
import { insertRows } from '../../../store/rows.ts';
import { displayName, knownName, type NamedRow, type NewName } from '../names/rows.ts';
import type { Article } from '../rows.ts';
import type { Moved } from './move.ts';

/** What a decision on names changed, for undoing it. */
export type Effect = {
  /** The synonyms that a merge gave its row, and those that a split took away. */
  added?: string[];
  taken?: string[];
  /** The row that was merged or removed, and the others that had its name then. */
  row?: NamedRow;
  namesakes?: string[];
  /** The blanks of an article that a merge filled, and the barcodes that it brought. */
  filled?: Partial<Article>;
  barcodes?: string[];
  /** The decisions that led to the merged row. */
  carried?: string[];
  moved?: Moved;
};

export function effectOf({ effect = {} }: ReviewRow): Effect {
  return effect;
}

export interface ManualChange {
  id: string;
  by: string;
  at: Date;
  conflict_type: string;
  decision: Decision;
  name: NewName;
  /** The row that it leads to. */
  model_pk: string;
  /** The row that it was merged into or split from. */
  other?: { row: NamedRow; reason: Words };
  lookup?: ReviewLookup;
  effect: Effect;
}

/** Keeps a merge, split or removal as a review that was decided as soon as it was raised. */
export function recordManualChange(
  tx: Tx,
  { id, by, at, decision, name, other, lookup = {}, ...rest }: ManualChange,
): Promise<void> {
  const duplicates = [other].filter(present).map(({ row, reason }) => {
    const known = knownName(row);
    return { id: row._id, name: known.name, synonyms: row.synonyms, conflict_type: rest.conflict_type, reason };
  });
  return insertRows(tx, 'review_queue', [
    {
      _id: id,
      source_id: null,
      run_id: null,
      ...rest,
      model_type: name.kind,
      subject: subjectOf(displayName(name)),
      reason: other?.reason ?? inWords('removed_by_hand'),
      incoming_data: { ...name },
      duplicates,
      lookup,
      status: STATUS_AFTER[decision],
      admin_decision: decision,
      admin_notes: null,
      created_at: at,
      resolved_at: at,
      resolved_by: by,
      history: [{ action: decision, by, at, note: null }],
    },
  ]);
}

/** The standing decisions that lead to one of these rows. */
export function decisionsLeadingTo({ store, session }: Tx, ids: string[]): Promise<ReviewRow[]> {
  return store.review_queue
    .find({ model_pk: { $in: ids }, status: { $in: ['approved', 'merged'] } }, { session })
    .toArray();
}

/** The reviews of an artist's releases, but for those that are over and decide nothing. */
export function reviewsUnder({ store, session }: Tx, artistId: string): Promise<ReviewRow[]> {
  return store.review_queue
    .find({ 'incoming_data.artist_ids': artistId, lookup: { $exists: true } }, { session })
    .toArray();
}
