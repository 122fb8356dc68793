import { isSame } from '../../../base/compare.ts';
import { failure } from '../../../base/errors.ts';
import { BY_A_PERSON } from '../../../model/change.ts';
import type { Duplicate } from '../../../model/rows/review.ts';
import type { Store, Tx } from '../../../model/store.ts';
import { inTransaction } from '../../../store/transaction.ts';
import { addName, askAboutTyped, setApart } from '../decisions/decide.ts';
import { edit } from '../decisions/edit.ts';
import { artistLine, factsNear, rootOf } from '../derive/groups.ts';
import { keyOfName } from '../facts/mentions.ts';
import { type Name, spellingId } from '../names/matcher.ts';
import { collectionOf, isItem, knownName, matcherFor, type NamedRow, type NewName, rowsOf } from '../names/rows.ts';
import { openCatalogue, type StoredCatalogue } from '../store/catalogue.ts';
import { relinkLater, settle } from '../store/relink.ts';
import { getRow } from './known.ts';
import { withChanges } from './with-changes.ts';

/** Either the new row, or the review that it waits in. */
export type Entered = { id: string; review_id?: undefined } | { id?: undefined; review_id: string };

export interface EditOptions {
  /** The duplicates that the person has seen and found different. */
  despite?: string[] | undefined;
  /** What the form showed when it was opened. */
  was?: NewName | undefined;
  keepsOldName?: boolean | undefined;
}

export async function duplicatesOf(tx: Tx, name: Name, exceptId?: string): Promise<Duplicate[]> {
  return (await matcherFor(tx, [name], exceptId)).duplicatesOf(name);
}

/** Checks what a release links to, spells out its artists, and reads the facts on the name's spelling. */
async function prepare(catalogue: StoredCatalogue, typed: NewName): Promise<NewName> {
  const { facts } = catalogue;
  const { kind, artist_ids = [], style_ids = [] } = typed;
  await catalogue.load([...artist_ids, ...style_ids]);
  const areRows = (ids: string[], kind: string): boolean =>
    ids.every((id) => rootOf(facts, id) === id && facts.name(id).kind === kind);
  if (!areRows(artist_ids, 'artist') || !areRows(style_ids, 'style')) throw failure('choice_gone');
  const name = kind === 'item' ? { ...typed, artist_ids, artist: artistLine(facts, artist_ids) } : typed;
  await catalogue.loadNamesakes(kind, keyOfName(name));
  return name;
}

async function refuseTakenSlug({ store, session }: Tx, { kind, article }: NewName, ownId = ''): Promise<void> {
  const slug = article?.slug;
  if (!slug) return;
  const other = await rowsOf(store, collectionOf(kind)).findOne(
    { 'article.slug': slug, _id: { $ne: ownId } },
    { session },
  );
  if (other) throw failure('slug_taken', { slug });
}

/** A typed-in name passes the same check as an imported one, except that an equal name is a conflict too. */
export function enterName(store: Store, typed: NewName): Promise<Entered> {
  return inTransaction(store, BY_A_PERSON, async (tx) => {
    const catalogue = await openCatalogue(tx);
    const { facts, shown } = catalogue;
    const name = await prepare(catalogue, { article: {}, ...typed });
    await refuseTakenSlug(tx, name);
    const isDoubtful = (await duplicatesOf(tx, name)).length > 0;
    const entered: Entered = isDoubtful
      ? { review_id: askAboutTyped(facts, shown, name) }
      : { id: addName(facts, shown, name) };
    const subject = entered.id ?? entered.review_id;
    await settle(catalogue, {}, subject);
    // Offers may have been waiting on a question about this spelling.
    if (factsNear(facts, 'question', name.kind, keyOfName(name)).some(({ _id }) => _id !== entered.review_id))
      await relinkLater(tx, subject, { ids: catalogue.idsRead(name.kind) });
    return entered;
  });
}

/** A likeness that the row had before needs no confirming, unless the edit has made it a closer one. */
async function refuseUnseenDuplicates(tx: Tx, row: NamedRow, name: NewName, despite: string[]): Promise<void> {
  const { barcodes } = knownName(row);
  const isRenamed = spellingId(name) !== spellingId(knownName(row));
  const earlier = await duplicatesOf(tx, knownName(row), row._id);
  const isOld = ({ id, conflict_type }: Duplicate): boolean =>
    earlier.some(
      (old) => old.id === id && old.conflict_type === conflict_type && !(isRenamed && conflict_type === 'exact_match'),
    );
  const unseen = (await duplicatesOf(tx, { ...name, barcodes }, row._id)).filter(
    (found) => !despite.includes(found.id) && !isOld(found),
  );
  if (unseen.length === 0) return;
  throw failure('would_be_duplicate', {
    names: unseen.map((found) => `"${found.name}"`),
    ids: unseen.map(({ id }) => id),
  });
}

/** The old name stays as a synonym and goes on linking here, since sellers will go on writing it. */
export function editName(
  store: Store,
  id: string,
  typed: NewName,
  { despite = [], was, keepsOldName = true }: EditOptions = {},
): Promise<void> {
  return inTransaction(store, BY_A_PERSON, async (tx) => {
    const catalogue = await openCatalogue(tx);
    const row = await getRow(catalogue, id);
    const stored = { ...knownName(row), style_ids: isItem(row) ? row.style_ids : undefined };
    if (stored.kind !== typed.kind) throw failure('no_such_name', { id });
    const article = withChanges(row.article, was?.article, typed.article ?? {});
    const name = await prepare(catalogue, { ...withChanges<NewName>(stored, was, typed), article });
    await refuseTakenSlug(tx, name, id);
    await refuseUnseenDuplicates(tx, row, name, despite);

    const ids = catalogue.idsRead(name.kind);
    await catalogue.loadLastOrder();
    edit(catalogue.facts, catalogue.shown, row, name, keepsOldName);
    const otherIds = despite.filter((other) => other !== id);
    setApart(catalogue.facts, name.kind, id, otherIds);
    // Deriving alone would let the row keep the ending that once made its slug unique.
    const slugged = { ...row, article: { ...row.article, slug: article.slug || row.article.slug } };
    await catalogue.saveRows(collectionOf(name.kind), [{ before: row, after: slugged }]);
    await settle(catalogue, { ids: [id] }, id);
    const namesOf = ({ name, synonyms, artist_ids }: NewName): unknown => [name, synonyms, artist_ids];
    if (!isSame(namesOf(stored), namesOf(name))) await relinkLater(tx, id, { ids });
  });
}
