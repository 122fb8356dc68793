import type { Collection } from 'mongodb';
import { without } from '../../../base/compare.ts';
import { addTo, idsOf, present, unique } from '../../../base/lists.ts';
import type { Store, Tx } from '../../../model/store.ts';
import { dropIndex } from '../../../store/indexes.ts';
import { sourceIdOf } from '../../../store/ledger.ts';
import { editRows, listRows } from '../../../store/rows.ts';
import { Facts } from '../facts/facts.ts';
import type { Fact } from '../facts/types.ts';
import { isCompilation } from '../names/compilations.ts';
import { nameKey } from '../names/key.ts';
import { barcodeKeys, matchKeys } from '../names/matcher.ts';
import { knownName, type NameCollection } from '../names/rows.ts';
import { moveMarksToNotes } from '../offers/format-1.ts';
import { withNewFields } from '../offers/format-2.ts';
import { MANUAL, NAME_CONFLICTS } from '../rows.ts';
import { factRow, openCatalogue } from '../store/catalogue.ts';
import { deriveRows } from '../store/derive.ts';
import { namesLinkedBy } from '../store/names.ts';
import { relink, relinkLater } from '../store/relink.ts';
import { incomingOf } from '../store/review-rows.ts';
import { factsFromReview, type Targets } from './facts-from-reviews.ts';
import { keepLinks, keepSynonyms } from './keep-links.ts';
import { linkingNamesOf, namesFromRow, namesShownBy, type Survey } from './names-from-rows.ts';
import { OldHistory } from './old-history.ts';
import { OLD_FIELDS, type OldReview, type OldRow } from './old-rows.ts';
import { ensureCatalogueIndexes, inBatches } from './steps.ts';

const FACTS_AT_A_TIME = 1000;

/** The stored rows, and then those that a person removed. */
async function* oldRows(store: Store, history: OldHistory): AsyncGenerator<OldRow> {
  for (const name of ['entities', 'items'])
    yield* (store.db.collection(name) as unknown as Collection<OldRow>).find({}, { projection: { match_keys: 0 } });
  const removals = history.decided.filter(({ conflict_type }) => conflict_type === MANUAL.removal);
  yield* removals.map(({ effect }) => effect?.row).filter(present);
}

async function surveyRows(store: Store, history: OldHistory): Promise<Survey & { targets: Targets }> {
  const survey: Survey = { history, firstHolders: new Map(), used: new Set(), offeredStyles: new Map() };
  const targets: Targets = new Map();
  const decidedOn = new Set(history.decided.map(({ model_pk }) => model_pk));
  const removed = new Set(history.decided.map(({ effect }) => effect?.row?._id));
  for await (const row of oldRows(store, history)) {
    for (const { spelling, since } of linkingNamesOf(row, history)) {
      const holder = survey.firstHolders.get(spelling);
      if (!holder || (since < holder.since && !removed.has(row._id)))
        survey.firstHolders.set(spelling, { id: row._id, since });
    }
    if (decidedOn.has(row._id)) targets.set(row._id, { ...knownName(row), names: namesShownBy(row, history) });
    if (!('title' in row) || removed.has(row._id)) continue;
    for (const id of namesLinkedBy(row)) survey.used.add(id);
    if (row.edited_at) survey.offeredStyles.set(row._id, []);
  }
  for await (const offer of store.offers.find()) {
    for (const id of namesLinkedBy(offer)) survey.used.add(id);
    if (survey.offeredStyles.has(offer.item_id ?? ''))
      for (const id of offer.style_ids) addTo(survey.offeredStyles, offer.item_id ?? '', id);
  }
  for (const [id, styles] of survey.offeredStyles) survey.offeredStyles.set(id, unique(styles));
  return { ...survey, targets };
}

async function* factsOf(store: Store, reviews: OldReview[]): AsyncGenerator<Fact[]> {
  const history = new OldHistory(reviews);
  const survey = await surveyRows(store, history);
  const listed = new Map<string, { _id: string; found?: true | undefined }[]>();
  for await (const { _id, note } of store.ledger.find({ 'note.entity_id': { $exists: true } })) {
    addTo(listed, note?.entity_id ?? '', { _id, ...note });
    survey.used.add(note?.entity_id ?? '');
  }
  for await (const row of oldRows(store, history)) {
    const facts = namesFromRow(row, survey);
    const removed_at = 'deleted_at' in row ? row.deleted_at : undefined;
    const names = facts.filter((fact) => fact.type === 'name');
    const listings = names.flatMap((name) =>
      (listed.get(name._id) ?? []).map(({ _id, found }): Fact => {
        const key = { spelling: nameKey(name.name) };
        const own = {
          name_id: found ? undefined : name._id,
          removed_at: found || name._id !== row._id ? undefined : removed_at,
        };
        return {
          _id,
          type: 'listing',
          kind: name.kind,
          key,
          source_id: sourceIdOf(_id),
          synonyms: [],
          ...own,
        };
      }),
    );
    yield [...facts, ...listings];
  }
  for (const review of reviews) yield factsFromReview(review, survey, survey.targets);
}

/** A fact that is there is left alone: a second try reads rows that the first has already rewritten. */
async function storeFacts(store: Store, groups: AsyncIterable<Fact[]>): Promise<void> {
  let facts = new Facts();
  const flush = async (): Promise<void> => {
    const writes = facts.all().map((fact) => {
      const $setOnInsert = without(factRow(facts, fact), ['_id']);
      return { updateOne: { filter: { _id: fact._id }, update: { $setOnInsert }, upsert: true } };
    });
    if (writes.length > 0) await store.facts.bulkWrite(writes, { ordered: false });
    facts = new Facts();
  };
  for await (const group of groups) {
    for (const fact of group) facts.put(fact);
    if (facts.changed.size >= FACTS_AT_A_TIME) await flush();
  }
  await flush();
}

/** The ids on which offers rest that format 2 had yet to relink. */
async function unfinishedIds(store: Store): Promise<string[]> {
  const relinks = await store.db.collection<{ ids: string[] }>('relinks').find().toArray();
  return [...relinks.flatMap(({ ids }) => ids), ...(await store.jobs.distinct('subject', { kind: 'decision' }))];
}

/** Readers never saw the old fields or the match keys, so those are changed outside the log. */
async function deriveAgain(tx: Tx, collection: NameCollection, ids: string[]): Promise<void> {
  const $unset = Object.fromEntries(OLD_FIELDS.map((field) => [field, true as const]));
  const rows = await listRows(tx, collection, ids);
  const writes = rows.map((row) => {
    const update = { $set: { match_keys: matchKeys(knownName(row), 'stored') }, $unset };
    return { updateOne: { filter: { _id: row._id }, update } };
  });
  if (writes.length > 0)
    await tx.store.db.collection<{ _id: string }>(collection).bulkWrite(writes, { session: tx.session });
  const catalogue = await openCatalogue(tx);
  await catalogue.load(ids);
  for (const row of rows) keepSynonyms(catalogue.facts, row);
  await deriveRows(catalogue, { ids });
}

/** Offers used to wait on a barcode that another release has. They link by their title now, and the review suggests a merge. */
async function askAboutReleases(tx: Tx, [id = '']: string[]): Promise<void> {
  const catalogue = await openCatalogue(tx);
  await catalogue.load([id]);
  const question = catalogue.facts.get('question', id);
  if (!question) return;
  catalogue.facts.put({ ...question, undone: true });
  await catalogue.saveFacts();
  const barcode = question.key.detail?.replace('barcode:', '') ?? '';
  const lookup = { barcode, keys: barcodeKeys({ barcodes: [barcode] }) };
  await editRows(tx, 'review_queue', [id], (review) => ({ ...review, lookup }));
  await relink(catalogue, await tx.store.offers.find({ review_ids: id }, { session: tx.session }).toArray(), {
    closesQuestions: false,
  });
}

/** Makes the facts from what format 2 stored, binds any offer that would then move, and derives all rows again. */
export async function migrateCatalogue(store: Store): Promise<void> {
  await moveMarksToNotes({ store });
  await ensureCatalogueIndexes(store);
  const ofNames = { conflict_type: { $in: [...NAME_CONFLICTS, ...Object.values(MANUAL)] }, lookup: { $exists: true } };
  const all = (await store.review_queue
    .find({ ...ofNames, 'lookup.barcode': { $exists: false } })
    .toArray()) as OldReview[];
  const reviews = all.filter(({ status, admin_decision }) => status === 'pending' || admin_decision);
  await storeFacts(store, factsOf(store, reviews));

  const outdated = new Set(await unfinishedIds(store));
  const unfinished = new Set(outdated);
  await inBatches(store, store.offers, async (tx, ids) => {
    await editRows(tx, 'offers', ids, withNewFields);
    const offers = await listRows(tx, 'offers', ids);
    for (const id of await keepLinks(tx, offers, unfinished)) outdated.add(id);
  });
  if (outdated.size > 0) await relinkLater({ store }, 'upgrade', { ids: [...outdated] });
  await store.db.collection('relinks').drop();

  for (const name of ['entities', 'items'] as const)
    await inBatches(store, store[name], (tx, ids) => deriveAgain(tx, name, ids));
  const pending = reviews.filter(({ status }) => status === 'pending');
  await inBatches(store, idsOf(pending), async (tx, ids) => deriveRows(await openCatalogue(tx), { ids }));
  const aboutBarcodes = pending.filter(
    (review) => review.lookup?.spellings?.[0]?.includes('\n') && !isCompilation(incomingOf(review).artist),
  );
  for (const { _id } of aboutBarcodes) await inBatches(store, [_id], askAboutReleases);
  await dropIndex(store.db, 'items', 'former_names.artist_ids_1');
  await dropIndex(store.db, 'review_queue', 'lookup.spellings_1');
  await dropIndex(store.db, 'ledger', 'note.entity_id_1');
}
