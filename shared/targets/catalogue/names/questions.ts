import { isSame } from '../../../base/compare.ts';
import { shortHash } from '../../../base/hash.ts';
import { batches, byId, unique } from '../../../base/lists.ts';
import { inWords, type NoteKey } from '../../../base/notices.ts';
import type { Duplicate, ReviewLookup, ReviewRow } from '../../../model/rows/review.ts';
import type { Tx } from '../../../model/store.ts';
import type { Batch } from '../../../model/target.ts';
import { closeSuperseded, type ReviewDraft, subjectOf } from '../../../store/reviews.ts';
import { editRows, IN_ONE_TRIP, readRows, saveRows } from '../../../store/rows.ts';
import { matchKeys } from './matcher.ts';
import { displayName, matcherFor, type NewName } from './rows.ts';
import { artistLine } from './write.ts';

/** Who brought a name. Both are null for what a person typed in. */
export type BroughtBy = Pick<ReviewDraft, 'source_id' | 'run_id'>;

export const BY_HAND: BroughtBy = { source_id: null, run_id: null };

export function broughtByRun({ mapping, runId }: Batch): BroughtBy {
  return { source_id: mapping.sourceId, run_id: runId };
}

export function incomingOf(review: Pick<ReviewRow, 'incoming_data'>): NewName {
  return review.incoming_data as unknown as NewName;
}

/** What a pending review says of a name and its candidates. */
export function questionAbout(
  name: NewName,
  duplicates: Duplicate[],
  lookup: ReviewLookup | undefined,
): Omit<ReviewDraft, '_id' | keyof BroughtBy> {
  const [best] = duplicates;
  return {
    conflict_type: best?.conflict_type ?? 'similar_name',
    model_type: name.kind,
    subject: subjectOf(displayName(name)),
    reason: best?.reason ?? inWords('no_lookalike'),
    incoming_data: { ...name },
    duplicates,
    lookup: { ...lookup, keys: matchKeys(name, 'asked') },
  };
}

/** The same question can come up anew after its answer ceased to apply. The old review would never answer it. */
export async function freeReviewId(
  tx: Tx,
  id: string,
  mayReuse: (review: ReviewRow) => boolean = () => false,
): Promise<string> {
  const review = (await readRows(tx, 'review_queue', [id])).get(id);
  return review && !mayReuse(review) ? freeReviewId(tx, shortHash(id), mayReuse) : id;
}

/** The reviews that bear on these spellings, pending or decided. */
export function findAnswers({ store, session }: Tx, spellings: string[]): Promise<ReviewRow[]> {
  const options = {
    session,
    batchSize: IN_ONE_TRIP,
    projection: { duplicates: 0, effect: 0, history: { $slice: 1 }, 'lookup.keys': 0 },
  };
  return store.review_queue.find({ 'lookup.spellings': { $in: spellings } }, options).toArray();
}

/** The pending reviews whose candidates may be among the rows with these match keys. */
export async function questionsNear({ store, session }: Tx, keys: string[]): Promise<ReviewRow[]> {
  const found: ReviewRow[][] = [];
  for (const part of batches(unique(keys), 20_000))
    found.push(
      await store.review_queue.find({ 'lookup.keys': { $in: part } }, { session, batchSize: IN_ONE_TRIP }).toArray(),
    );
  return [...byId(found.flat()).values()];
}

/** Closes reviews whose cause has gone. They no longer bear on any spelling. */
export async function closeQuestions(tx: Tx, ids: string[], note: NoteKey): Promise<void> {
  await closeSuperseded(tx, ids, note);
  await editRows(tx, 'review_queue', ids, (review) => ({ ...review, lookup: undefined }));
}

/** A listed name whose new synonyms clash is asked about for their sake, and not for being equal to its own row. */
function inOrder({ source_id, lookup }: ReviewRow, duplicates: Duplicate[]): Duplicate[] {
  const isOwn = ({ conflict_type }: Duplicate): number => Number(conflict_type === 'exact_match');
  return source_id && !lookup?.spellings ? duplicates.toSorted((a, b) => isOwn(a) - isOwn(b)) : duplicates;
}

/** Gives pending reviews the candidates, and their releases the artists' names, of now. Returns those that changed. */
export async function refreshQuestions(tx: Tx, reviews: ReviewRow[]): Promise<ReviewRow[]> {
  if (reviews.length === 0) return [];
  const names = reviews.map(incomingOf);
  const matcher = await matcherFor(tx, names);
  const artists = await readRows(tx, 'entities', unique(names.flatMap(({ artist_ids = [] }) => artist_ids)));
  const changes = reviews
    .map((before) => {
      const name = incomingOf(before);
      const artist = name.artist_ids && artistLine(name.artist_ids.flatMap((id) => artists.get(id)?.name ?? []));
      const duplicates = inOrder(before, matcher.duplicatesOf(name));
      const question = questionAbout({ ...name, artist }, duplicates, before.lookup);
      return { before, after: { ...before, ...question, model_pk: duplicates[0]?.id ?? null } };
    })
    .filter(({ before, after }) => !isSame(before, after));
  await saveRows(tx, 'review_queue', changes);
  return changes.map(({ after }) => after);
}

/** A person typed the name in, so its question stays when the list of names that also had it goes. */
export function wasTypedIn(review: ReviewRow): boolean {
  return incomingOf(review).article !== undefined;
}
