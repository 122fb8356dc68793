import { isSame } from '../../../base/compare.ts';
import { byId, present, unique } from '../../../base/lists.ts';
import type { RowChange } from '../../../model/change.ts';
import type { ReviewRow } from '../../../model/rows/review.ts';
import type { Tx } from '../../../model/store.ts';
import { changesTo, findInBatches, IN_ONE_TRIP, listRows } from '../../../store/rows.ts';
import { topicsAround } from '../derive/groups.ts';
import type { Facts } from '../facts/facts.ts';
import { subjectsOf } from '../facts/topics.ts';
import type { Fact } from '../facts/types.ts';
import { barcodeKeys } from '../names/matcher.ts';
import { knownName, type NamedRow } from '../names/rows.ts';
import type { ItemRow, OfferRow } from '../rows.ts';
import { deriveBarcodeQuestions } from './barcodes.ts';
import type { StoredCatalogue } from './catalogue.ts';
import { deriveEntities, deriveReleases, namesLinkedBy } from './names.ts';
import { deriveQuestions, type QuestionOptions } from './questions.ts';

export interface Changed {
  /** The names and the reviews to derive again, beside those that the changed facts and offers name. */
  ids?: string[];
  offers?: RowChange<OfferRow>[];
  closesQuestions?: boolean;
}

/** A fact bears on its own names, and on the names, questions and decisions of its spellings. */
export function idsAround(facts: Facts, fact: Fact): string[] {
  const alike = topicsAround(facts, fact).flatMap((topic) => facts.allAbout(topic));
  return [fact, ...alike].flatMap((each) => (each.type === 'question' ? [each._id] : subjectsOf(each)));
}

function beforeAndAfter<Row>(changes: RowChange<Row>[]): Row[] {
  return changes.flatMap(({ before, after }) => [before, after]).filter(present);
}

/** The pending reviews whose candidates may be among the rows with these match keys. */
function reviewsNear({ store, session }: Tx, keys: string[]): Promise<ReviewRow[]> {
  const options = { session, batchSize: IN_ONE_TRIP, hint: { 'lookup.keys': 1 } };
  return findInBatches(unique(keys), ($in) =>
    store.review_queue.find({ 'lookup.keys': { $in }, status: 'pending' }, options),
  );
}

/** Derives the releases and then the entities of these ids, whose facts have been read. Returns the releases. */
export async function deriveNames(
  catalogue: StoredCatalogue,
  ids: string[],
  saved: OfferRow[] = [],
): Promise<RowChange<ItemRow>[]> {
  const { facts } = catalogue;
  const isReview = (id: string): boolean =>
    Boolean(facts.get('question', id)) || facts.allAbout(id).some(({ review_id }) => review_id === id);
  // An id with no fact may be that of an undone name of any kind.
  const mayBe = (isRelease: boolean): string[] =>
    ids.filter((id) => (facts.get('name', id) ? (facts.name(id).kind === 'item') === isRelease : !isReview(id)));

  const releases = await deriveReleases(catalogue, mayBe(true), saved);
  const credited = beforeAndAfter(releases).flatMap(namesLinkedBy);
  await catalogue.load(credited);
  const linked = [...saved, ...releases.map(({ after }) => after)].flatMap(namesLinkedBy);
  await deriveEntities(catalogue, unique([...mayBe(false), ...credited]), linked);
  return releases;
}

/** Derives the reviews of these ids, those about these releases' barcodes, and those whose candidates may have changed. */
async function deriveReviews(
  catalogue: StoredCatalogue,
  ids: string[],
  releases: RowChange<ItemRow>[],
  options: QuestionOptions,
): Promise<string[]> {
  const { tx } = catalogue;
  const renamed = ([...changesTo(tx, 'items'), ...changesTo(tx, 'entities')] as RowChange<NamedRow>[]).filter(
    ({ before, after }) => !isSame(before && knownName(before), after && knownName(after)),
  );
  const own = await listRows(tx, 'review_queue', ids);
  const barcodes = new Set([
    ...beforeAndAfter([...releases, ...changesTo(tx, 'items')]).flatMap((release) => release.barcodes ?? []),
    ...own.flatMap(({ lookup }) => lookup?.barcode ?? []),
  ]);
  const keys = [
    ...beforeAndAfter(renamed).flatMap(({ match_keys }) => match_keys),
    ...barcodeKeys({ barcodes: [...barcodes] }),
  ];
  const reviews = byId([...own, ...(await reviewsNear(tx, keys))]);

  const aboutBarcodes = [...reviews.values()].filter(({ status, lookup }) => status === 'pending' && lookup?.barcode);
  await deriveBarcodeQuestions(catalogue, [...barcodes], {
    pending: aboutBarcodes.filter(({ lookup }) => barcodes.has(lookup?.barcode ?? '')),
    derived: releases.map(({ after }) => after).filter(present),
    saved: options.saved,
  });
  const others = new Set([...ids, ...reviews.keys()]);
  for (const { _id } of aboutBarcodes) others.delete(_id);
  await catalogue.load([...others]);
  return deriveQuestions(catalogue, [...others], reviews, options);
}

/**
 * Stores the facts that have changed, and derives the rows that they and the changed offers bear on: releases, then
 * entities, then reviews. Returns the ids of the questions that closed, whose offers must be linked again.
 */
export async function deriveRows(
  catalogue: StoredCatalogue,
  { ids = [], offers = [], closesQuestions = false }: Changed,
): Promise<string[]> {
  const { facts } = catalogue;
  const saved = offers.map(({ after }) => after).filter(present);
  const named = [...ids, ...beforeAndAfter(offers).flatMap((offer) => [...namesLinkedBy(offer), ...offer.review_ids])];
  // A name whose facts have not been read would be taken for one that is gone.
  await catalogue.load([...named, ...[...facts.changed.values()].flatMap(subjectsOf)]);
  const changedFacts = await catalogue.saveFacts();
  const all = unique([...named, ...changedFacts.flatMap((fact) => idsAround(facts, fact))]);

  const releases = await deriveNames(catalogue, all, saved);
  const reviewIds = all.filter((id) => !facts.get('name', id));
  const closed = await deriveReviews(catalogue, reviewIds, releases, { saved, closesQuestions });
  await catalogue.saveFacts();
  return closed;
}
