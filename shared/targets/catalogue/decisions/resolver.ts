import { failure } from '../../../base/errors.ts';
import type { Applied, Resolver } from '../../../model/resolver.ts';
import type { Duplicate, ReviewRow } from '../../../model/rows/review.ts';
import type { Tx } from '../../../model/store.ts';
import { editRows, readRows } from '../../../store/rows.ts';
import { takeLocks } from '../../../store/transaction.ts';
import { followChanges } from '../links/outdated.ts';
import { relinkOutdated } from '../links/relink.ts';
import { namesMissingFrom } from '../names/key.ts';
import { incomingOf } from '../names/questions.ts';
import { knownName, NAMES_LOCK, newId, readNames } from '../names/rows.ts';
import { usageOf } from '../names/usage.ts';
import { insertName, saveNames } from '../names/write.ts';
import { allNames } from './merge.ts';
import { revertDecision } from './revert.ts';

async function create(tx: Tx, review: ReviewRow): Promise<Applied> {
  const incoming = incomingOf(review);
  const { artist_ids = [], style_ids = [] } = incoming;
  const linked = await readRows(tx, 'entities', [...artist_ids, ...style_ids]);
  if (artist_ids.some((id) => !linked.has(id))) throw failure('artist_gone', { subject: review.subject });
  // An imported release gets its styles from its offers.
  const styles = review.lookup?.stands_alone ? style_ids.filter((id) => linked.has(id)) : [];
  const id = newId();
  await insertName(tx, { ...incoming, id, style_ids: styles });
  return { model_pk: id };
}

async function merge(tx: Tx, review: ReviewRow, into: Duplicate): Promise<Applied> {
  const [row] = await readNames(tx, [into.id]);
  if (!row) throw failure('candidate_gone', { name: into.name });
  const added = namesMissingFrom(allNames(incomingOf(review)), allNames(knownName(row)));
  await saveNames(tx, [{ before: row, after: { ...row, synonyms: [...row.synonyms, ...added] } }]);
  return { model_pk: into.id, effect: { added } };
}

/** For the conflicts of names, and for the merges, splits and removals that people make unasked. */
export const resolver: Resolver = {
  async apply(tx, review, decision, into) {
    await takeLocks(tx, NAMES_LOCK);
    await editRows(tx, 'review_queue', [review._id], (row) => ({ ...row, lookup: { ...row.lookup, keys: undefined } }));
    if (into) return merge(tx, review, into);
    return decision === 'create_new' ? create(tx, review) : {};
  },
  async revert(tx, review) {
    await takeLocks(tx, NAMES_LOCK);
    await revertDecision(tx, review);
  },
  conclude: (tx) => followChanges(tx),
  finish: ({ store }, { _id }, deadline) => relinkOutdated(store, deadline, { kind: 'decision', review_id: _id }),

  async dependents(store, { _id }, limit, skip) {
    const columns = ['artist', 'title', 'format', 'barcode', 'price', 'seller'];
    const projection = { _id: 0, currency: 1, ...Object.fromEntries(columns.map((column) => [column, 1])) };
    const rows = await store.offers
      .find<Record<string, unknown>>({ review_ids: _id }, { skip, limit, projection })
      .toArray();
    return { count: await store.offers.countDocuments({ review_ids: _id }), rows, columns };
  },
  describeCandidate: usageOf,
};
