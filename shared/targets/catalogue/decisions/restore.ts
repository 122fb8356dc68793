import { failure } from '../../../base/errors.ts';
import { idsOf } from '../../../base/lists.ts';
import type { ReviewRow } from '../../../model/rows/review.ts';
import type { Tx } from '../../../model/store.ts';
import { editRows, readRows } from '../../../store/rows.ts';
import { spellingId } from '../names/matcher.ts';
import { incomingOf } from '../names/questions.ts';
import { findBearers, isItem, knownName, type NamedRow, presentName } from '../names/rows.ts';
import { saveNames } from '../names/write.ts';
import { type Moved, withRestored } from './move.ts';
import { decisionsLeadingTo, effectOf, mergedSince } from './record.ts';

type Move = ReviewRow & { effect: { moved: Moved } };

/** The merges and splits that have brought releases to its artists while the row was away. */
async function movesSince(tx: Tx, review: ReviewRow): Promise<Move[]> {
  return (await decisionsLeadingTo(tx, incomingOf(review).artist_ids ?? [])).filter(
    (later): later is Move => later.created_at > review.created_at && effectOf(later).moved !== undefined,
  );
}

/** A namesake that came while the row was away, or that was under another artist then, is one that nobody has approved. */
async function refuseNewNamesakes(tx: Tx, review: ReviewRow, row: NamedRow, moves: Move[]): Promise<void> {
  const spelling = spellingId(knownName(row));
  const namesakes = (await findBearers(tx, [spelling])).filter((other) => spellingId(knownName(other)) === spelling);
  if (namesakes.some((other) => presentName(other).since > review.created_at))
    throw failure('stored_again', { name: review.subject });
  const joining = moves.find(({ effect: { moved } }) =>
    namesakes.some(({ _id }) => moved.item_ids.includes(_id) !== moved.review_ids.includes(review._id)),
  );
  if (joining) throw mergedSince(joining, joining.duplicates[0]?.name);
}

/** Puts a merged or removed row back under its own id. A release goes where its artist has gone, and comes back with them. */
export async function restoreRow(tx: Tx, review: ReviewRow): Promise<void> {
  const kept = effectOf(review).row as NamedRow;
  const { artist_ids = [] } = incomingOf(review);
  const linked = await readRows(tx, 'entities', isItem(kept) ? [...artist_ids, ...kept.style_ids] : []);
  if (artist_ids.some((id) => !linked.has(id))) throw failure('artist_gone', { subject: review.subject });
  const row = isItem(kept) ? { ...kept, artist_ids, style_ids: kept.style_ids.filter((id) => linked.has(id)) } : kept;

  const moves = await movesSince(tx, review);
  await refuseNewNamesakes(tx, review, row, moves);
  await saveNames(tx, [{ before: null, after: row }]);
  const carriers = moves.filter(({ effect }) => effect.moved.review_ids.includes(review._id));
  await editRows(tx, 'review_queue', idsOf(carriers), (carrier) => {
    const { effect } = carrier as Move;
    return { ...carrier, effect: { ...effect, moved: withRestored(effect.moved, review._id, row._id) } };
  });
}
