import { failure } from '../../../base/errors.ts';
import { present } from '../../../base/lists.ts';
import type { Applied, Resolver } from '../../../model/resolver.ts';
import type { Decision, Duplicate, ReviewRow } from '../../../model/rows/review.ts';
import type { Tx } from '../../../model/store.ts';
import { editRows } from '../../../store/rows.ts';
import { answer, merge, setApart, undo } from '../decisions/decide.ts';
import { exists, rootOf } from '../derive/groups.ts';
import { isOpen, namesakesOf } from '../derive/links.ts';
import { under } from '../facts/topics.ts';
import type { NameFact } from '../facts/types.ts';
import type { NameKind } from '../names/matcher.ts';
import { readNames } from '../names/rows.ts';
import { usageOf } from '../names/usage.ts';
import { openCatalogue, type StoredCatalogue } from '../store/catalogue.ts';
import { relinkLater, relinkOutdated } from '../store/relink.ts';
import { incomingOf } from '../store/review-rows.ts';

const candidateIdsOf = ({ duplicates }: ReviewRow): string[] => duplicates.map(({ id }) => id);

function relinkAfter(tx: Tx, { _id }: ReviewRow, ids: string[], rowIds: string[]): Promise<void> {
  return relinkLater(tx, _id, { ids, rowIds, cause: { kind: 'decision', review_id: _id } });
}

async function loadCandidate(catalogue: StoredCatalogue, { id, name }: Pick<Duplicate, 'id' | 'name'>): Promise<void> {
  await catalogue.load([id]);
  if (!exists(catalogue.facts, id)) throw failure('candidate_gone', { name });
}

/** Two releases share a barcode. Whatever is not a merge says that they are different. */
async function answerAboutBarcode(catalogue: StoredCatalogue, review: ReviewRow, into?: Duplicate): Promise<Applied> {
  const { facts, tx } = catalogue;
  const { id = '', name } = incomingOf(review);
  await loadCandidate(catalogue, { id, name });
  if (into) {
    await loadCandidate(catalogue, into);
    merge(facts, id, into.id, review._id);
  } else setApart(facts, 'item', id, candidateIdsOf(review), review._id);
  await relinkAfter(tx, review, into ? catalogue.idsRead('item') : [], [id]);
  return { model_pk: rootOf(facts, id) ?? id };
}

async function answerQuestion(
  catalogue: StoredCatalogue,
  review: ReviewRow,
  decision: Decision,
  into?: Duplicate,
): Promise<Applied> {
  const { facts, shown, tx } = catalogue;
  await catalogue.load([review._id]);
  const question = facts.get('question', review._id);
  if (!question || !isOpen(facts, question)) throw failure('artist_gone', { subject: review.subject });
  const isNew = decision === 'create_new';
  const ofReview = { topics: review._id, type: 'name' as const };
  const created = isNew
    ? ((await tx.store.facts.findOne<NameFact>(ofReview, { session: tx.session })) ?? undefined)
    : undefined;
  if (created) await catalogue.load([created._id]);
  // Taken before the candidate is read, since the candidate's own offers need no relinking.
  const ids = catalogue.idsRead(question.kind);
  if (into) await loadCandidate(catalogue, into);

  const name = incomingOf(review);
  await catalogue.load(name.style_ids ?? []);
  if (isNew) await catalogue.loadShown(namesakesOf(facts, question.kind, question.key));
  const candidateIds = candidateIdsOf(review);
  const isSkipped = decision === 'skip';
  const id = answer(facts, shown, question, { name, into: into?.id, isSkipped, candidateIds, created });
  await relinkAfter(tx, review, [...ids, created?._id].filter(present), [id].filter(present));
  await editRows(tx, 'review_queue', [review._id], (row) => ({ ...row, lookup: {} }));
  return id ? { model_pk: id } : {};
}

/** An undo takes away the name that its decision created. It is refused if a person has edited that name, or its releases. */
async function refuseIfEdited({ tx }: StoredCatalogue, name: NameFact): Promise<void> {
  if (Number(name.edited_at) > Number(name.created_at)) throw failure('edited_since', { name: name.name });
  if (name.kind !== 'artist') return;
  const byHand = [
    { edited_at: { $exists: true } },
    { stands_alone: true },
    { type: 'credit', review_id: { $exists: false } },
  ];
  const filter = { topics: under(name._id), undone: { $exists: false }, $or: byHand };
  const edited = await tx.store.facts.findOne(filter as object, { session: tx.session });
  if (edited) throw failure('edited_since', { name: edited.type === 'name' ? edited.name : name.name });
}

/** For the questions about names, and for what people do to names unasked. */
export const resolver: Resolver = {
  async apply(tx, review, decision, into) {
    const catalogue = await openCatalogue(tx);
    await catalogue.loadLastOrder();
    const applied = review.lookup?.barcode
      ? await answerAboutBarcode(catalogue, review, into)
      : await answerQuestion(catalogue, review, decision, into);
    await catalogue.saveFacts();
    return applied;
  },
  async revert(tx, review) {
    const catalogue = await openCatalogue(tx);
    await catalogue.load([review._id]);
    for (const name of catalogue.facts.about('name', review._id)) await refuseIfEdited(catalogue, name);
    const toldApart = catalogue.facts.about('apart', review._id).flatMap(({ ids }) => ids);
    await relinkAfter(tx, review, [review._id, ...catalogue.idsRead(review.model_type as NameKind)], toldApart);
    undo(catalogue.facts, review._id);
    await catalogue.saveFacts();
  },
  finish: ({ store }, { _id }, deadline) => relinkOutdated(store, deadline, _id),

  async dependents(store, { _id }, limit, skip) {
    const columns = ['artist', 'title', 'format', 'barcode', 'price', 'seller'];
    const projection = { _id: 0, currency: 1, ...Object.fromEntries(columns.map((column) => [column, 1])) };
    const rows = await store.offers
      .find<Record<string, unknown>>({ review_ids: _id }, { skip, limit, projection })
      .toArray();
    return { count: await store.offers.countDocuments({ review_ids: _id }), rows, columns };
  },
  async describeCandidate(store, id) {
    const [row] = await readNames({ store }, [id]);
    return row && usageOf(store, row);
  },
};
