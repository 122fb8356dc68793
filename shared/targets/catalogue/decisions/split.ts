import { failure } from '../../../base/errors.ts';
import { idsOf, present, unique } from '../../../base/lists.ts';
import { inWords } from '../../../base/notices.ts';
import type { Tx } from '../../../model/store.ts';
import { IN_ONE_TRIP, readRows } from '../../../store/rows.ts';
import { linkOffers, namesIn } from '../links/links.ts';
import { markOutdated, offersRestingOn } from '../links/outdated.ts';
import { NameBook } from '../names/book.ts';
import { distinctNames, namesMissingFrom } from '../names/key.ts';
import { spellingId } from '../names/matcher.ts';
import { BY_HAND } from '../names/questions.ts';
import { displayName, knownName, type NamedRow, type NewName, newId } from '../names/rows.ts';
import { insertName, saveNames } from '../names/write.ts';
import { MANUAL, type OfferRow } from '../rows.ts';
import { type Moved, moveReleases } from './move.ts';
import { recordManualChange, reviewsUnder } from './record.ts';

/** The names by which these offers lead to the row. */
async function namesLeadingTo(
  { store, session }: Tx,
  row: NamedRow,
  ids: string[],
  offers: OfferRow[],
): Promise<NewName[]> {
  const linked = await linkOffers(new NameBook({ store, session }, BY_HAND), offers, false);
  const byOffer = new Map(
    offers.map(({ _id }, index) => [_id, linked[index]?.names.filter(({ id }) => id === row._id) ?? []]),
  );
  const stranger = ids.find((id) => !byOffer.get(id)?.length);
  if (stranger === undefined) return [...byOffer.values()].flat().map(({ name }) => name);
  const title = offers.find(({ _id }) => _id === stranger)?.title;
  if (title === undefined) throw failure('no_such_offer', { id: stranger });
  throw failure('not_its_offer', { title, name: displayName(knownName(row)) });
}

/** A release whose offers all leave goes with them, and keeps its id, its article and the decisions on it. */
async function takeReleases(tx: Tx, parted: OfferRow[], staying: OfferRow[], from: string, to: string): Promise<Moved> {
  const shared = new Set(staying.map(({ item_id }) => item_id));
  const own = unique(parted.map(({ item_id }) => item_id).filter(present)).filter((id) => !shared.has(id));
  const items = [...(await readRows(tx, 'items', own)).values()].filter(({ artist_ids }) => artist_ids.includes(from));
  const needed = new Set(staying.flatMap(({ review_ids }) => review_ids));
  const theirs = new Set(parted.flatMap(({ review_ids }) => review_ids));
  const reviews = (await reviewsUnder(tx, from)).filter(({ _id, status, model_pk }) =>
    status === 'pending' || status === 'skipped'
      ? theirs.has(_id) && !needed.has(_id)
      : idsOf(items).includes(model_pk ?? ''),
  );
  return moveReleases(tx, items, reviews, from, to);
}

/** Parts offers into a new row, which by default is called what they call it. Returns the ids of the row and the review. */
export async function splitRow(
  tx: Tx,
  row: NamedRow,
  offerIds: string[],
  by: string,
  newName?: string,
): Promise<{ id: string; review_id: string }> {
  const { store, session } = tx;
  const known = knownName(row);
  const parted = [...(await readRows(tx, 'offers', offerIds)).values()];
  const names = await namesLeadingTo(tx, row, offerIds, parted);
  const others = { ...offersRestingOn([row._id]), _id: { $nin: offerIds } };
  const staying = await store.offers.find(others, { session, batchSize: IN_ONE_TRIP }).toArray();
  const spelt = distinctNames(names.map(({ name }) => name));
  const [ownSpelling] = namesMissingFrom(spelt, [known.name]);
  if (staying.length === 0 && !ownSpelling) throw failure('all_offers_parted', { name: displayName(known) });

  // Spellings that only the parted offers have leave with them, so that later offers spelt so follow.
  const stillUsed = [known.name, ...staying.flatMap((offer) => namesIn(offer, known.kind))];
  const leaving = namesMissingFrom(spelt, stillUsed);
  const for_all = leaving.length === spelt.length;
  const synonyms = for_all ? namesMissingFrom(row.synonyms, leaving) : row.synonyms;
  await saveNames(tx, [{ before: row, after: { ...row, synonyms } }]);

  const [review_id, id, at] = [newId(), newId(), new Date()];
  const { kind, artist, artist_ids } = names[0] ?? known;
  const name = {
    kind,
    artist,
    artist_ids,
    name: newName ?? (spelt.length === 1 ? ownSpelling : undefined) ?? known.name,
    synonyms: [],
  };
  await insertName(tx, { ...name, id });
  const moved = kind === 'artist' ? await takeReleases(tx, parted, staying, row._id, id) : undefined;
  await recordManualChange(tx, {
    id: review_id,
    by,
    at,
    conflict_type: MANUAL.split,
    decision: 'create_new',
    name,
    model_pk: id,
    other: { row, reason: inWords('split_by_hand') },
    lookup: { spellings: unique(names.map(spellingId)), offer_ids: offerIds, for_all },
    effect: { taken: namesMissingFrom(row.synonyms, synonyms), moved },
  });
  await markOutdated(tx, [row._id]);
  return { id, review_id };
}
