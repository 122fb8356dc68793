import { byId, present } from '../../base/lists.ts';
import type { LoggedChange, RowChange } from '../../model/change.ts';
import type { ReviewRow } from '../../model/rows/review.ts';
import type { Tx } from '../../model/store.ts';
import { editRows, readRows } from '../../store/rows.ts';
import { takeLocks } from '../../store/transaction.ts';
import { rewriteLinks, settleLinks } from './links/relink.ts';
import { settleWaiting } from './links/unused.ts';
import { wasTypedIn } from './names/questions.ts';
import { borneNames, findBearers, isItem, NAMES_LOCK, type NamedRow, withKeys } from './names/rows.ts';
import { saveNames } from './names/write.ts';
import type { OfferRow } from './rows.ts';

/** Brings back, under their own ids, the names that the run left unused, unless they have been created anew. */
async function reviveNames(tx: Tx, undone: LoggedChange[]): Promise<string[]> {
  const deleted = undone.filter(({ collection, change }) => change === 'removed' && collection !== 'review_queue');
  if (deleted.length > 0) await takeLocks(tx, NAMES_LOCK);
  const rows = deleted.map(({ before }) => before as unknown as NamedRow);
  for (const row of [...rows.filter((each) => !isItem(each)), ...rows.filter(isItem)]) {
    const artistIds = isItem(row) ? row.artist_ids : [];
    const lacksArtist = (await readRows(tx, 'entities', artistIds)).size < artistIds.length;
    const successors = await findBearers(
      tx,
      borneNames(row).map(({ spelling }) => spelling),
    );
    // Its styles come back with its offers.
    if (!lacksArtist && successors.length === 0)
      await saveNames(tx, [{ before: null, after: isItem(row) ? { ...row, style_ids: [] } : row }]);
  }
  return deleted.map(({ id }) => String(id));
}

/** A question that the run made needless has just been asked again. It is the old one, with its date and its run. */
async function backdateQuestions(tx: Tx, undone: LoggedChange[]): Promise<void> {
  const dropped = undone.filter(({ collection, change }) => change === 'removed' && collection === 'review_queue');
  const earlier = byId(dropped.map(({ before }) => before as unknown as ReviewRow));
  await editRows(tx, 'review_queue', [...earlier.keys()], (review) => {
    const { created_at, run_id, unannounced } = earlier.get(review._id) ?? review;
    return { ...review, created_at, run_id, unannounced };
  });
}

/** Offers that were restored are linked afresh, and names and questions that only the run brought go. */
export async function settleAfterUndo(tx: Tx, undone: LoggedChange[]): Promise<void> {
  await editRows(tx, 'entities', [...(tx.changes?.get('entities')?.keys() ?? [])], withKeys);
  const revived = await reviveNames(tx, undone);
  const restored = (): RowChange<OfferRow>[] =>
    [...(tx.changes?.get('offers')?.values() ?? [])] as unknown as RowChange<OfferRow>[];
  await rewriteLinks(
    tx,
    restored()
      .map(({ after }) => after)
      .filter(present),
  );

  await backdateQuestions(tx, undone);

  const addedTo = (...collections: string[]): string[] =>
    undone
      .filter(({ collection, change }) => change === 'added' && collections.includes(collection))
      .map(({ id }) => String(id));
  // A question that a list of names raised goes with the run, unless a person has since typed that name in.
  await settleWaiting(tx, addedTo('review_queue'), wasTypedIn);
  await settleLinks(tx, restored(), [...revived, ...addedTo('items', 'entities')]);
}
