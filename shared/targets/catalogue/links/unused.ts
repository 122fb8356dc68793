import { idsOf, present, unique } from '../../../base/lists.ts';
import type { ReviewRow } from '../../../model/rows/review.ts';
import type { Tx } from '../../../model/store.ts';
import { deleteRows, readRows, type Stored, saveRows } from '../../../store/rows.ts';
import { closeQuestions } from '../names/questions.ts';
import type { NamedRow } from '../names/rows.ts';
import { orNone } from '../names/write.ts';
import { LINK_FIELDS } from '../rows.ts';
import { excludeLinkers } from './locks.ts';
import { offersRestingOn } from './outdated.ts';

/** A question that nobody has touched leaves no trace. */
export async function dropQuestions(tx: Tx, reviews: ReviewRow[]): Promise<void> {
  await deleteRows(
    tx,
    'review_queue',
    reviews.filter(({ history }) => history.length === 0),
  );
  await closeQuestions(tx, idsOf(reviews.filter(({ history }) => history.length > 0)), 'No offer waits on it any more');
}

/** The sources whose offers depend on each review. Null stands for typed-in offers. */
async function sourcesWaiting({ store, session }: Tx, ids: string[]): Promise<Map<string, (string | null)[]>> {
  const among = { $match: { review_ids: { $in: ids } } };
  const grouped = { $group: { _id: '$review_ids', sources: { $addToSet: '$source_id' } } };
  const groups = await store.offers
    .aggregate([among, { $unwind: '$review_ids' }, among, grouped], { session })
    .toArray();
  return new Map(groups.map(({ _id, sources }) => [_id, sources.toSorted()]));
}

/** After offers have joined or left these reviews: lists each under the sources that wait on it, and drops the unasked. */
export async function settleWaiting(
  tx: Tx,
  ids: string[],
  standsAlone = (review: ReviewRow): unknown => review.lookup?.stands_alone,
): Promise<void> {
  const open = [...(await readRows(tx, 'review_queue', ids)).values()].filter(({ status }) => status === 'pending');
  if (open.length === 0) return;
  const waiting = await sourcesWaiting(tx, idsOf(open));
  const unasked = open.filter((review) => !waiting.has(review._id) && !standsAlone(review));
  const changes = open
    .filter((review) => !unasked.includes(review))
    .map((before) => {
      const sources = waiting.get(before._id) ?? [];
      const staysOwn = standsAlone(before) || sources.includes(before.source_id);
      const source_id = staysOwn ? before.source_id : (sources[0] ?? null);
      const also_from = orNone(sources.filter(present).filter((id) => id !== source_id));
      return { before, after: { ...before, source_id, also_from } };
    });
  await saveRows(tx, 'review_queue', changes);
  if (unasked.length > 0) await excludeLinkers(tx);
  await dropQuestions(tx, unasked);
}

async function usedAmong({ store, session }: Tx, ids: string[]): Promise<Set<unknown>> {
  const among = { $in: ids };
  const used: unknown[][] = [];
  for (const field of LINK_FIELDS) used.push(await store.offers.distinct(field, { [field]: among }, { session }));
  for (const field of ['artist_ids', 'style_ids'])
    used.push(await store.items.distinct(field, { [field]: among }, { session }));
  used.push(await store.ledger.distinct('note.entity_id', { 'note.entity_id': among }, { session }));
  used.push(
    await store.review_queue.distinct(
      'model_pk',
      { model_pk: among, status: { $in: ['approved', 'merged'] } },
      { session },
    ),
  );
  const releases = { 'incoming_data.artist_ids': among, status: { $in: ['pending' as const, 'skipped' as const] } };
  used.push(
    await store.review_queue.distinct(
      'incoming_data.artist_ids',
      { ...releases, 'lookup.stands_alone': true },
      { session },
    ),
  );
  return new Set(used.flat());
}

/**
 * The row that a person merges into. If nothing rests on it yet, it counts as touched: undoing the merge would
 * otherwise leave it unused, and drop it.
 */
export async function outlastingUndo<Row extends NamedRow>(tx: Tx, row: Row): Promise<Row> {
  const { store, session } = tx;
  const stays =
    row.edited_at ||
    (await store.offers.findOne(offersRestingOn([row._id]), { session, projection: { _id: 1 } })) ||
    (await usedAmong(tx, [row._id])).has(row._id);
  return stays ? row : { ...row, edited_at: new Date() };
}

async function dropUnusedRows<Name extends 'items' | 'entities'>(
  tx: Tx,
  collection: Name,
  ids: string[],
): Promise<Stored<Name>[]> {
  const untouched = [...(await readRows(tx, collection, ids)).values()].filter(({ edited_at }) => !edited_at);
  if (untouched.length === 0) return [];
  const used = await usedAmong(tx, idsOf<string>(untouched));
  const unused = untouched.filter(({ _id }) => !used.has(_id));
  if (unused.length === 0) return [];
  await excludeLinkers(tx);
  await deleteRows(tx, collection, unused);
  return unused;
}

/**
 * A name or release that Sluice created exists while something rests on it, or a person has touched it. Deletes those of
 * the given rows that nothing does, and then whatever only they held on to.
 */
export async function dropUnused(tx: Tx, ids: string[]): Promise<void> {
  const items = await dropUnusedRows(tx, 'items', ids);
  await dropUnusedRows(
    tx,
    'entities',
    unique([...ids, ...items.flatMap((item) => [...item.artist_ids, ...item.style_ids])]),
  );
}
