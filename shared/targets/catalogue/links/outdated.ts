import { randomUUID } from 'node:crypto';
import type { Filter } from 'mongodb';
import { isSame } from '../../../base/compare.ts';
import { idsOf, present, unique } from '../../../base/lists.ts';
import type { RowChange } from '../../../model/change.ts';
import type { ReviewRow } from '../../../model/rows/review.ts';
import type { Tx } from '../../../model/store.ts';
import { addJob } from '../../../store/jobs.ts';
import { withoutEdition } from '../names/compilations.ts';
import { includesSameBarcode } from '../names/matcher.ts';
import { closeQuestions, findAnswers, incomingOf, questionsNear, refreshQuestions } from '../names/questions.ts';
import { borneNames, findBearers, knownName, type NamedRow } from '../names/rows.ts';
import { type ItemRow, LINK_FIELDS, type OfferRow } from '../rows.ts';
import { keepUnused, namesHeldBy } from './unused.ts';

/** The changes whose consequences for pending reviews have been drawn. A transaction may come here several times. */
const followed = new WeakSet<RowChange>();

function changesTo<Row>({ changes }: Tx, ...collections: string[]): RowChange<Row>[] {
  return collections.flatMap((name) => [...(changes?.get(name)?.values() ?? [])]) as RowChange<Row>[];
}

/** The offers that link to one of these rows, or depend on one of these reviews. */
export function offersRestingOn(ids: string[]): Filter<OfferRow> {
  return { $or: [...LINK_FIELDS, 'review_ids'].map((field) => ({ [field]: { $in: ids } })) };
}

/** The transaction that changes an input adds the job that relinks, so no crash can lose it. */
export async function markOutdated(tx: Tx, ids: string[]): Promise<void> {
  if (ids.length > 0)
    await addJob(tx, { kind: 'relink', subject: randomUUID(), args: { ids: unique(ids), after: '' } });
}

function isUnfounded({ duplicates, lookup }: ReviewRow): boolean {
  return !lookup?.stands_alone && (lookup?.contested ? !includesSameBarcode(duplicates) : duplicates.length === 0);
}

function takeUnfollowed<Row>(changes: RowChange<Row>[]): RowChange<Row>[] {
  const unfollowed = changes.filter((change) => !followed.has(change as RowChange<never>));
  for (const change of unfollowed) followed.add(change as RowChange<never>);
  return unfollowed;
}

/** A new question about a title's barcode is also for the offers with that barcode which rest on a review of the title. */
async function aboutContestedTitles(tx: Tx): Promise<ReviewRow[]> {
  const raised = changesTo<ReviewRow>(tx, 'review_queue').filter(
    ({ before, after }) => !before && after?.lookup?.contested,
  );
  const editions = takeUnfollowed(raised).flatMap(({ after }) => after?.lookup?.spellings ?? []);
  return editions.length > 0 ? findAnswers(tx, editions.map(withoutEdition)) : [];
}

/**
 * Gives the candidates of now to these pending reviews and to those that this transaction's names bear on, and closes
 * those that have none left. Returns the reviews whose offers may no longer have to wait.
 */
export async function followNames(
  tx: Tx,
  reviews: ReviewRow[] = [],
  { closesUnfounded = true } = {},
): Promise<string[]> {
  const changes = takeUnfollowed(changesTo<NamedRow>(tx, 'entities', 'items'));
  const renamed = changes.filter(
    ({ before, after }) => !isSame(before && knownName(before), after && knownName(after)),
  );
  const near = await questionsNear(
    tx,
    renamed.flatMap(({ before, after }) => [...(before?.match_keys ?? []), ...(after?.match_keys ?? [])]),
  );
  const earlier = new Map([...near, ...reviews].map((review) => [review._id, review]));
  const refreshed = await refreshQuestions(tx, [...earlier.values()]);

  const unfounded = closesUnfounded ? refreshed.filter(isUnfounded) : [];
  await closeQuestions(tx, idsOf(unfounded), 'lookalikes_gone');
  // A stored row may now answer a question about namesakes, or about a title with one barcode.
  const maybeAnswered = refreshed.filter(
    ({ _id, lookup }) =>
      earlier.get(_id)?.conflict_type === 'exact_match' ||
      lookup?.spellings?.some((asked) => asked !== withoutEdition(asked)),
  );
  return idsOf([...unfounded, ...maybeAnswered, ...(await aboutContestedTitles(tx))]);
}

function meaningOfReview(review: ReviewRow | null): unknown {
  const isPending = review?.status === 'pending';
  return (
    review?.lookup && { spellings: review.lookup.spellings, status: review.status, id: isPending || review.model_pk }
  );
}

/** The artists and styles that these releases, and these questions about releases, held before. */
function namesLetGo(items: RowChange<ItemRow>[], decisions: RowChange<ReviewRow>[]): string[] {
  return unique([
    ...items.flatMap(({ before, after }) => namesHeldBy(before).filter((id) => !namesHeldBy(after).includes(id))),
    ...decisions.flatMap(({ before }) => (before?.lookup?.stands_alone && incomingOf(before).artist_ids) || []),
  ]);
}

/**
 * Ends each transaction in which a person changed the catalogue. It works out from the changes themselves which offers may
 * link otherwise now, so that no operation has to know.
 */
export async function followChanges(tx: Tx, options?: { closesUnfounded: boolean }): Promise<void> {
  const { store, session } = tx;
  const rows = changesTo<NamedRow>(tx, 'entities', 'items').filter(
    ({ before, after }) => !isSame(before && borneNames(before), after && borneNames(after)),
  );
  const reviews = changesTo<ReviewRow>(tx, 'review_queue');
  const decisions = reviews.filter(({ before, after }) => !isSame(meaningOfReview(before), meaningOfReview(after)));
  const sidesOf = <Row>(changes: RowChange<Row>[]): Row[] =>
    changes.flatMap(({ before, after }) => [before, after]).filter(present);

  const arrived = sidesOf(rows.filter(({ before }) => !before));
  const revived =
    arrived.length > 0
      ? await store.review_queue.find({ model_pk: { $in: idsOf(arrived) } }, { session }).toArray()
      : [];
  const spellings = unique([
    ...sidesOf(rows)
      .flatMap(borneNames)
      .map(({ spelling }) => spelling),
    ...[...sidesOf(decisions), ...revived].flatMap(({ lookup }) => lookup?.spellings ?? []),
  ]);
  const affected = [
    ...sidesOf(rows),
    ...sidesOf(decisions),
    ...(await findBearers(tx, spellings.map(withoutEdition))),
    ...(await findAnswers(tx, spellings)),
  ];

  const open = reviews
    .map(({ after }) => after)
    .filter(present)
    .filter(({ status }) => status === 'pending');
  await keepUnused(tx, namesLetGo(changesTo(tx, 'items'), decisions));
  const undecided = decisions.map(({ before }) => (before?.admin_decision ? before.model_pk : null)).filter(present);
  await markOutdated(tx, [...affected.map(({ _id }) => _id), ...undecided, ...(await followNames(tx, open, options))]);
}
