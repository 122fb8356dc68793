import type { Collection } from 'mongodb';
import { idsOf, present, unique } from '../../../base/lists.ts';
import type { ReviewRow } from '../../../model/rows/review.ts';
import type { Tx } from '../../../model/store.ts';
import { deleteRows, editRows, readRows, type Stored, saveRows } from '../../../store/rows.ts';
import { closeQuestions } from '../names/questions.ts';
import { orNone } from '../names/write.ts';
import { type ItemRow, LINK_FIELDS } from '../rows.ts';
import { excludeLinkers } from './locks.ts';

/** A question that nobody has touched leaves no trace. */
export async function dropQuestions(tx: Tx, reviews: ReviewRow[]): Promise<void> {
  await deleteRows(
    tx,
    'review_queue',
    reviews.filter(({ history }) => history.length === 0),
  );
  await closeQuestions(tx, idsOf(reviews.filter(({ history }) => history.length > 0)), 'no_offer_waits');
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

/** Where a row's id may stand: the collection, the field, and which of its rows count. */
const USES = [
  ...LINK_FIELDS.map((field) => ['offers', field, {}] as const),
  ['items', 'artist_ids', {}],
  ['items', 'style_ids', {}],
  ['ledger', 'note.entity_id', {}],
  ['review_queue', 'model_pk', { status: { $in: ['approved', 'merged'] } }],
  [
    'review_queue',
    'incoming_data.artist_ids',
    { status: { $in: ['pending', 'skipped'] }, 'lookup.stands_alone': true },
  ],
] as const;

export function namesHeldBy(item: ItemRow | null): string[] {
  return item ? [...item.artist_ids, ...item.style_ids] : [];
}

/** Those of these rows that Sluice created, no person has touched, and nothing rests on. */
async function unusedAmong<Name extends 'items' | 'entities'>(
  tx: Tx,
  collection: Name,
  ids: string[],
): Promise<Stored<Name>[]> {
  let unused = [...(await readRows(tx, collection, ids)).values()].filter((row) => !row.edited_at && !row.stays_unused);
  for (const [holders, field, filter] of USES) {
    if (unused.length === 0) break;
    const among = { [field]: { $in: idsOf<string>(unused) }, ...filter };
    const used = new Set(
      await (tx.store[holders] as unknown as Collection).distinct(field, among, { session: tx.session }),
    );
    unused = unused.filter(({ _id }) => !used.has(_id));
  }
  return unused;
}

/**
 * Of the rows that a person's change bears on, those that it leaves unused stay. If they went, now or with the next
 * offer to come and go, an undo could not give back what was there.
 */
export async function keepUnused(tx: Tx, ids: string[]): Promise<void> {
  for (const collection of ['items', 'entities'] as const) {
    const unused = await unusedAmong(tx, collection, ids);
    await editRows(tx, collection, idsOf(unused), (row) => ({ ...row, stays_unused: true as const }));
  }
}

async function dropUnusedRows<Name extends 'items' | 'entities'>(
  tx: Tx,
  collection: Name,
  ids: string[],
): Promise<Stored<Name>[]> {
  const unused = await unusedAmong(tx, collection, ids);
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
  await dropUnusedRows(tx, 'entities', unique([...ids, ...items.flatMap(namesHeldBy)]));
}
