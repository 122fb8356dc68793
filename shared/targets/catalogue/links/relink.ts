import { isSame } from '../../../base/compare.ts';
import { asList, idsOf, unique } from '../../../base/lists.ts';
import { BY_A_PERSON, type Cause, type RowChange } from '../../../model/change.ts';
import type { JobHandler, JobRow } from '../../../model/rows/job.ts';
import type { ReviewRow } from '../../../model/rows/review.ts';
import type { Store, Tx } from '../../../model/store.ts';
import { endJob, noteProgress, runJobs } from '../../../store/jobs.ts';
import { IN_ONE_TRIP, readRows, saveRows } from '../../../store/rows.ts';
import { inTransaction, inTransactions } from '../../../store/transaction.ts';
import { NameBook } from '../names/book.ts';
import { type BroughtBy, BY_HAND } from '../names/questions.ts';
import { LINK_FIELDS, type OfferLinks, type OfferRow } from '../rows.ts';
import { gatherBarcodes } from './evidence.ts';
import { type Linked, linkOffers, type OfferNames } from './links.ts';
import { holdLinkedNames, outwaitLinkers } from './locks.ts';
import { followNames, markOutdated, offersRestingOn } from './outdated.ts';
import { recountReleases, settleReleases } from './releases.ts';
import { dropUnused, keepUnused, settleWaiting } from './unused.ts';

const AT_A_TIME = 200;

/** Finds or creates all that these offers name, and stores the names and the questions that this raises. */
export async function resolveLinks(tx: Tx, offers: OfferNames[], run?: BroughtBy): Promise<Linked[]> {
  if (offers.length === 0) return [];
  await holdLinkedNames(tx);
  const book = NameBook.for(tx, run ?? BY_HAND);
  const linked = await linkOffers(book, offers, run !== undefined);
  await book.save();
  return linked;
}

function linksOf(offer: OfferLinks | null): string[] {
  return offer ? LINK_FIELDS.flatMap((field) => asList(offer[field])) : [];
}

function reviewsOf(offer: OfferLinks | null): string[] {
  return offer?.review_ids ?? [];
}

/** Ends a transaction in which names came or went by themselves. Offers that need wait no longer are linked at once. */
export async function settleNames(tx: Tx, changedQuestions: ReviewRow[] = []): Promise<void> {
  const { store, session } = tx;
  const freed = session ? await followNames(tx, changedQuestions) : [];
  if (freed.length === 0) return;
  const offers = await store.offers.find({ review_ids: { $in: freed } }, { session, limit: AT_A_TIME }).toArray();
  if (offers.length === AT_A_TIME) await markOutdated(tx, freed);
  await relink(tx, offers);
}

/** After offers' links have changed: brings their releases and reviews in line, and drops what nothing rests on any more. */
export async function settleLinks(tx: Tx, changes: RowChange<OfferRow>[], doubtfulIds: string[] = []): Promise<void> {
  await settleReleases(tx, changes);
  if (!tx.session) return;
  const lost = (of: (offer: OfferRow | null) => string[]): string[] =>
    changes.flatMap(({ before, after }) => of(before).filter((id) => !of(after).includes(id)));
  const joined = changes.flatMap(({ before, after }) =>
    reviewsOf(after).filter((id) => !reviewsOf(before).includes(id)),
  );
  await settleWaiting(tx, unique([...lost(reviewsOf), ...joined]));
  await dropUnused(tx, unique([...lost(linksOf), ...doubtfulIds]));
  const withBarcodes = changes
    .flatMap(({ before, after }) => [before, after])
    .filter((offer) => offer?.barcode && !offer.item_id);
  await settleNames(tx, await gatherBarcodes(tx, unique(withBarcodes.flatMap(reviewsOf))));
}

/** Saves the links that these offers' text and the decisions now give. Returns the offers as they were and are. */
export async function rewriteLinks(tx: Tx, offers: OfferRow[]): Promise<RowChange<OfferRow>[]> {
  const linked = await resolveLinks(tx, offers);
  const changes = offers
    .map((before, index) => ({ before, after: { ...before, ...linked[index]?.links } }))
    .filter(({ before, after }) => !isSame(before, after));
  await saveRows(tx, 'offers', changes);
  return changes;
}

export async function relink(tx: Tx, offers: OfferRow[]): Promise<void> {
  await settleLinks(tx, await rewriteLinks(tx, offers));
}

interface RelinkArgs {
  /** The offers to relink are those that link to one of these rows, or depend on one of these reviews. */
  ids: string[];
  /** The last offer that has been relinked. */
  after: string;
}

async function relinkSteps(store: Store, job: JobRow<RelinkArgs>, cause: Cause, deadline: number): Promise<boolean> {
  const { ids, after } = job.args;
  await outwaitLinkers(store);
  const found = await store.offers
    .find(offersRestingOn(ids), { projection: { _id: 1 }, batchSize: IN_ONE_TRIP })
    .toArray();
  const offerIds = idsOf(found)
    .filter((id) => id > after)
    .sort();
  const doneBefore = job.progress?.done ?? 0;

  const step = async (tx: Tx, part: string[], isLast: boolean): Promise<void> => {
    const changes = await rewriteLinks(tx, [...(await readRows(tx, 'offers', part)).values()]);
    const left = new Set(changes.flatMap(({ before }) => linksOf(before)));
    await keepUnused(tx, isLast ? ids : ids.filter((id) => left.has(id)));
    await settleLinks(tx, changes);
    if (!isLast) {
      const last = part.at(-1) ?? after;
      const progress = { done: doneBefore + offerIds.indexOf(last) + 1, total: doneBefore + offerIds.length };
      return noteProgress(tx, job, { args: { ids, after: last }, progress });
    }
    await recountReleases(tx, ids);
    await settleWaiting(tx, ids);
    await settleNames(tx);
    await endJob(tx, job);
  };
  if (offerIds.length > 0) return inTransactions(store, cause, offerIds, { most: AT_A_TIME, deadline }, step);
  await inTransaction(store, cause, (tx) => step(tx, [], true));
  return true;
}

export const relinkJob: JobHandler<RelinkArgs> = ({ store }, job, deadline) =>
  relinkSteps(store, job, BY_A_PERSON, deadline);

/** Follows every change of an input: does the relinking jobs here and now. False if the deadline came first. */
export async function relinkOutdated(
  store: Store,
  deadline: number = Infinity,
  cause: Cause = BY_A_PERSON,
): Promise<boolean> {
  const left = await runJobs<RelinkArgs>(store, { kind: 'relink' }, deadline, (job) =>
    relinkSteps(store, job, cause, deadline),
  );
  return left.length === 0;
}
