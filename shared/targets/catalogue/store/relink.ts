import type { Filter } from 'mongodb';
import { isSame } from '../../../base/compare.ts';
import { batches, unique } from '../../../base/lists.ts';
import { BY_A_PERSON, type Cause } from '../../../model/change.ts';
import type { JobHandler, JobRow } from '../../../model/rows/job.ts';
import type { Store, Tx } from '../../../model/store.ts';
import { addJob, endJob, findJob, noteProgress, runJobs } from '../../../store/jobs.ts';
import { IN_ONE_TRIP, listRows, saveRows } from '../../../store/rows.ts';
import { inTransactions } from '../../../store/transaction.ts';
import { LINK_FIELDS, type OfferRow } from '../rows.ts';
import { linkOffers } from '../verdicts/link.ts';
import { openCatalogue, StoredCatalogue } from './catalogue.ts';
import { type Changed, deriveNames, deriveRows } from './derive.ts';

const AT_A_TIME = 200;

interface Outdated {
  /** Names and reviews. The offers that rest on them, or on their releases, are linked again. */
  ids?: string[];
  /** Further names to derive, whose offers stay as they are. */
  rowIds?: string[];
  /** What the change log gives as the reason, unless that is a person's edit. */
  cause?: Cause;
}

interface RelinkArgs extends Outdated {
  /** The last step that has been done. */
  after?: string;
}

/** The offers that link to one of these rows, or depend on one of these reviews. */
export function offersRestingOn(ids: string[]): Filter<OfferRow> {
  return { $or: [...LINK_FIELDS, 'review_ids'].map((field) => ({ [field]: { $in: ids } })) };
}

/**
 * The transaction that changes a fact adds the job that derives what it bears on, so no crash can lose that. `subject` is
 * the review or the name that was changed, by which a request finds its own job. A job that is still there starts over.
 */
export async function relinkLater(tx: Tx, subject: string, outdated: Outdated): Promise<void> {
  const earlier = (await findJob<RelinkArgs>(tx, 'relink', subject))?.args;
  const withEarlier = (list: 'ids' | 'rowIds'): string[] =>
    unique([...(earlier?.[list] ?? []), ...(outdated[list] ?? [])]);
  const args = { ...outdated, ids: withEarlier('ids'), rowIds: withEarlier('rowIds') };
  await addJob(tx, { kind: 'relink', subject, args });
}

/** Ends a change to offers or names: derives the rows, and links again the offers whose questions were thereby closed. */
export async function settle(catalogue: StoredCatalogue, changed: Changed, subject?: string): Promise<void> {
  const { tx } = catalogue;
  const closed = await deriveRows(catalogue, { closesQuestions: true, ...changed });
  if (closed.length === 0) return;
  const options = { session: tx.session, limit: AT_A_TIME };
  const offers = await tx.store.offers.find({ review_ids: { $in: closed } }, options).toArray();
  if (offers.length === AT_A_TIME) await relinkLater(tx, subject ?? (closed[0] as string), { ids: closed });
  // All is read anew, so that the matcher meets no row that has just gone. The questions that this raises are not closed in
  // turn: among very many like names a question's candidates depend on what else was read, so that could go on for ever.
  await relink(new StoredCatalogue(tx), offers, { closesQuestions: false });
}

/** Gives stored offers the links that follow from the facts. A question that this raises is listed under the offer's source. */
export async function relink(catalogue: StoredCatalogue, offers: OfferRow[], also: Changed = {}): Promise<void> {
  const linked = await linkOffers(
    catalogue,
    offers.map((offer) => ({ offer, before: offer, broughtBy: { source_id: offer.source_id, run_id: null } })),
  );
  const changes = offers
    .map((before, index) => ({ before, after: { ...before, ...linked[index]?.fields } }))
    .filter(({ before, after }) => !isSame(before, after));
  await saveRows(catalogue.tx, 'offers', changes);
  const relinked = new Set(changes.map(({ before }) => before));
  // Of an offer that was changed and then relinked, the state in between must not count as saved.
  const earlier = (also.offers ?? []).map(({ before, after }) => ({
    before,
    after: after && relinked.has(after) ? null : after,
  }));
  await settle(catalogue, { ...also, offers: [...earlier, ...changes] });
}

/** In order: the names, so that the matcher meets them as they are now, then the offers, and last the reviews that those wait on. */
const [NAME, OFFER, REVIEW] = ['1', '2', '3'];

async function stepsOf(store: Store, { ids = [], rowIds = [] }: RelinkArgs): Promise<string[]> {
  const catalogue = new StoredCatalogue({ store });
  await catalogue.loadUnder(ids);
  const all = unique([...ids, ...catalogue.idsRead('item')]);
  const steps = rowIds.map((id) => NAME + id);
  for (const part of batches(all, 5000)) {
    const reviewIds = new Set(await store.review_queue.distinct('_id', { _id: { $in: part } }));
    const offers = store.offers.find(offersRestingOn(part), { projection: { _id: 1 }, batchSize: IN_ONE_TRIP });
    for (const id of part) steps.push((reviewIds.has(id) ? REVIEW : NAME) + id);
    for (const { _id } of await offers.toArray()) steps.push(OFFER + _id);
  }
  return unique(steps).sort();
}

async function relinkSteps(store: Store, job: JobRow<RelinkArgs>, deadline: number): Promise<boolean> {
  const steps = (await stepsOf(store, job.args)).filter((step) => step > (job.args.after ?? ''));
  const { cause = BY_A_PERSON } = job.args;
  const doneBefore = job.progress?.done ?? 0;
  return inTransactions(store, cause, steps, { most: AT_A_TIME, deadline }, async (tx, part, isLast) => {
    const idsOf = (mark: string): string[] => part.filter((step) => step.startsWith(mark)).map((step) => step.slice(1));
    const catalogue = await openCatalogue(tx);
    const offers = await listRows(tx, 'offers', idsOf(OFFER));
    // Relinking ends by deriving the names. They are derived beforehand too only if the matcher is to meet them.
    if (offers.length > 0) {
      await catalogue.load(idsOf(NAME));
      await deriveNames(catalogue, idsOf(NAME));
    }
    await relink(catalogue, offers, { ids: [...idsOf(NAME), ...idsOf(REVIEW)], closesQuestions: false });
    if (isLast) return endJob(tx, job);
    const after = part.at(-1) as string;
    const progress = { done: doneBefore + steps.indexOf(after) + 1, total: doneBefore + steps.length };
    await noteProgress(tx, job, { args: { ...job.args, after }, progress });
  });
}

export const relinkJob: JobHandler<RelinkArgs> = ({ store }, job, deadline) => relinkSteps(store, job, deadline);

/** Does the relinking jobs here and now: all, or one subject's. False if the deadline came first, or one has failed. */
export async function relinkOutdated(store: Store, deadline: number = Infinity, subject?: string): Promise<boolean> {
  const jobs = { kind: 'relink', ...(subject && { subject }) };
  const left = await runJobs<RelinkArgs>(store, jobs, deadline, (job) => relinkSteps(store, job, deadline));
  return left.length === 0;
}
