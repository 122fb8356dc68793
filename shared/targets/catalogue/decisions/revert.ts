import { failure } from '../../../base/errors.ts';
import { idsOf, present } from '../../../base/lists.ts';
import type { ReviewRow } from '../../../model/rows/review.ts';
import type { Tx } from '../../../model/store.ts';
import { reopened } from '../../../store/reviews.ts';
import { deleteRows, editRows, readRows, saveRows } from '../../../store/rows.ts';
import { dropQuestions, dropUnused } from '../links/unused.ts';
import { namesMissingFrom } from '../names/key.ts';
import { incomingOf } from '../names/questions.ts';
import { isItem, knownName, type NamedRow, readNames } from '../names/rows.ts';
import { deleteName, orNone, saveNames } from '../names/write.ts';
import { type Article, MANUAL } from '../rows.ts';
import { allNames, joinEachOther, joinTwins } from './merge.ts';
import { moveBack } from './move.ts';
import { decisionsLeadingTo, effectOf, reviewsUnder } from './record.ts';
import { restoreRow } from './restore.ts';

function mergedSince({ _id: review, subject }: ReviewRow, name = ''): Error {
  return failure('merged_since', { subject, name, review });
}

/** Takes back decisions that only made sense after another, the last first. A question about a typed-in name is asked again. */
async function withdraw(tx: Tx, reviews: ReviewRow[]): Promise<void> {
  const lastFirst = reviews.toSorted((a, b) => Number(b.resolved_at) - Number(a.resolved_at));
  for (const { _id } of lastFirst) {
    const review = (await readRows(tx, 'review_queue', [_id])).get(_id);
    if (!review) continue;
    await revertDecision(tx, review);
    await editRows(tx, 'review_queue', [_id], (row) =>
      row.lookup?.stands_alone ? { ...reopened(row, 'artist_decision_undone'), effect: undefined } : null,
    );
  }
}

function decidedAfter(reviews: ReviewRow[], { resolved_at }: ReviewRow): ReviewRow[] {
  return reviews.filter((review) => review.status !== 'pending' && Number(review.resolved_at) >= Number(resolved_at));
}

/** The decisions on releases that were made for none but the offers which this merge of artists led there. */
async function withdrawConsequences(tx: Tx, merge: ReviewRow): Promise<void> {
  const { store, session } = tx;
  const later = decidedAfter(await reviewsUnder(tx, merge.model_pk ?? ''), merge).filter(
    ({ lookup }) => !lookup?.stands_alone,
  );
  if (later.length === 0) return;
  const neededBy = async (offers: object): Promise<Set<unknown>> =>
    new Set(await store.offers.distinct('review_ids', { review_ids: { $in: idsOf(later), ...offers } }, { session }));
  const [byTheirs, byOthers] = [await neededBy({ $eq: merge._id }), await neededBy({ $ne: merge._id })];
  const consequences = later.filter(({ _id }) => byTheirs.has(_id) && !byOthers.has(_id));
  await withdraw(tx, consequences);
  await dropUnused(tx, consequences.map((review) => effectOf(review).row?._id).filter(present));
}

/** A synonym that a later merge also brought stays, and becomes that merge's to take back. Returns the others. */
async function handOverSynonyms(tx: Tx, review: ReviewRow): Promise<string[]> {
  let ours = effectOf(review).added ?? [];
  const others = decidedAfter(await decisionsLeadingTo(tx, [review.model_pk ?? '']), review).filter(
    ({ _id, status }) => status === 'merged' && _id !== review._id,
  );
  for (const other of others) {
    const onlyOurs = namesMissingFrom(ours, allNames(incomingOf(other)));
    const added = [...(effectOf(other).added ?? []), ...namesMissingFrom(ours, onlyOurs)];
    await saveRows(tx, 'review_queue', [{ before: other, after: { ...other, effect: { ...other.effect, added } } }]);
    ours = onlyOurs;
  }
  return ours;
}

/** Takes from a row what a merge gave it. */
async function unmerge(tx: Tx, review: ReviewRow, row: NamedRow): Promise<void> {
  const synonyms = namesMissingFrom(row.synonyms, await handOverSynonyms(tx, review));
  const former_names = orNone((row.former_names ?? []).filter(({ review_ids }) => !review_ids?.includes(review._id)));
  const { filled = {}, barcodes = [] } = effectOf(review);
  const untouched = Object.entries(filled).filter(([field, value]) => row.article[field as keyof Article] === value);
  const blanks = Object.fromEntries(untouched.map(([field]) => [field, field === 'image_url' ? null : '']));
  const own = isItem(row) && { barcodes: orNone((row.barcodes ?? []).filter((code) => !barcodes.includes(code))) };
  const after = { ...row, ...own, synonyms, former_names, article: { ...row.article, ...blanks } };
  await saveNames(tx, [{ before: row, after }]);
}

/** Before a merge of artists is undone. Returns the releases that had been merged into one which now leaves. */
async function withdrawOnMovedReleases(tx: Tx, merge: ReviewRow): Promise<string[]> {
  const { item_ids = [], review_ids = [] } = effectOf(merge).moved ?? {};
  const movedIds = new Set([...item_ids, ...review_ids]);
  const involvesMoved = (later: ReviewRow): boolean =>
    [later._id, later.model_pk, effectOf(later).row?._id].some((id) => movedIds.has(id ?? ''));
  const later = decidedAfter(await reviewsUnder(tx, merge.model_pk ?? ''), merge).filter(involvesMoved);
  await withdraw(tx, later);
  await withdrawConsequences(tx, merge);
  return later
    .map((review) => effectOf(review).row?._id)
    .filter(present)
    .filter((id) => !movedIds.has(id));
}

async function undoManualMerge(tx: Tx, review: ReviewRow, into: NamedRow): Promise<void> {
  const { row: from, carried = [], moved } = effectOf(review);
  const fromId = (from as NamedRow)._id;
  const leftBehind = review.model_type === 'artist' ? await withdrawOnMovedReleases(tx, review) : [];
  await restoreRow(tx, review);
  await editRows(tx, 'review_queue', carried, (decision) => {
    const carried_by = orNone(decision.lookup?.carried_by?.filter((id) => id !== review._id) ?? []);
    return { ...decision, model_pk: fromId, lookup: { ...decision.lookup, carried_by } };
  });
  await unmerge(tx, review, into);
  if (moved) await moveBack(tx, moved, fromId, into._id);
  await joinEachOther(tx, leftBehind, review.resolved_by ?? '');
}

/** An artist's releases, and the reviews of them, go with the artist. */
async function deleteReleasesOf(tx: Tx, artistId: string): Promise<void> {
  const { store, session } = tx;
  const reviews = await reviewsUnder(tx, artistId);
  const typed = reviews.find(({ lookup }) => lookup?.stands_alone);
  if (typed) throw failure('edited_since', { name: typed.subject });
  const leadingHere = async (): Promise<ReviewRow[]> =>
    decisionsLeadingTo(tx, await store.items.distinct('_id', { artist_ids: artistId }, { session }));
  await withdraw(tx, [...reviews.filter(({ status }) => status !== 'pending'), ...(await leadingHere())]);
  // A release that was merged away is back now, and so are the decisions that led to it.
  for (let more = await leadingHere(); more.length > 0; more = await leadingHere()) await withdraw(tx, more);
  await dropQuestions(
    tx,
    reviews.filter(({ status }) => status === 'pending'),
  );
  const items = await store.items.find({ artist_ids: artistId }, { session }).toArray();
  const edited = items.find(({ edited_at }) => edited_at);
  if (edited) throw failure('edited_since', { name: edited.title });
  await deleteRows(tx, 'items', items);
}

async function uncreate(tx: Tx, review: ReviewRow, row: NamedRow): Promise<void> {
  const { name, kind } = knownName(row);
  const merged = (await decisionsLeadingTo(tx, [row._id])).find(({ _id }) => _id !== review._id);
  if (merged) throw mergedSince(merged, name);
  if (row.edited_at && row.edited_at > row.created_at) throw failure('edited_since', { name });
  if (kind === 'artist') await deleteReleasesOf(tx, row._id);
  await deleteName(tx, row);
}

/** Gives the row that was split its synonyms and releases back, if it is still there. */
async function unsplit(tx: Tx, review: ReviewRow, parted: NamedRow): Promise<void> {
  const { taken = [], moved } = effectOf(review);
  const [origin] = await readNames(
    tx,
    review.duplicates.map(({ id }) => id),
  );
  if (!origin) return;
  const synonyms = [...origin.synonyms, ...namesMissingFrom(taken, origin.synonyms)];
  await saveNames(tx, [{ before: origin, after: { ...origin, synonyms } }]);
  if (!moved) return;
  await withdraw(tx, decidedAfter(await reviewsUnder(tx, parted._id), review));
  const items = await moveBack(tx, moved, origin._id, parted._id);
  await joinTwins(tx, items, review.resolved_by ?? '', { storedAfter: review.created_at });
}

/** Removes a decision from the inputs, with all that only it gave. Links are not touched: they follow. */
export async function revertDecision(tx: Tx, review: ReviewRow): Promise<void> {
  if (review.admin_decision === 'skip') return;
  if (review.conflict_type === MANUAL.removal) return restoreRow(tx, review);
  const [carrier] = (await readRows(tx, 'review_queue', review.lookup?.carried_by?.slice(-1) ?? [])).values();
  if (carrier) throw mergedSince(carrier, carrier.duplicates[0]?.name);
  const [row] = await readNames(tx, [review.model_pk ?? '']);
  if (!row) {
    const removal = (await decisionsLeadingTo(tx, [review.model_pk ?? ''])).find(
      ({ conflict_type }) => conflict_type === MANUAL.removal,
    );
    if (removal) throw failure('removed_since', { subject: removal.subject, review: removal._id });
    return;
  }

  if (review.conflict_type === MANUAL.merge) return undoManualMerge(tx, review, row);
  if (review.conflict_type === MANUAL.split) await unsplit(tx, review, row);
  if (review.admin_decision === 'create_new') return uncreate(tx, review, row);
  if (review.model_type === 'artist') await withdrawConsequences(tx, review);
  await unmerge(tx, review, row);
}
