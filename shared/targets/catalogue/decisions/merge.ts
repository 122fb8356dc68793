import { withOnly } from '../../../base/compare.ts';
import { failure } from '../../../base/errors.ts';
import { groupBy, idsOf } from '../../../base/lists.ts';
import { inWords } from '../../../base/notices.ts';
import type { Tx } from '../../../model/store.ts';
import { saveRows } from '../../../store/rows.ts';
import { isCompilation } from '../names/compilations.ts';
import { namesMissingFrom } from '../names/key.ts';
import { haveOtherBarcodes } from '../names/matcher.ts';
import {
  findBearers,
  getName,
  isItem,
  knownName,
  type NamedRow,
  type NewName,
  namesakesOf,
  newId,
  presentName,
  readNames,
  spellingOf,
  standingFormerNames,
} from '../names/rows.ts';
import { deleteName, orNone, saveNames } from '../names/write.ts';
import { type Article, type ItemRow, MANUAL } from '../rows.ts';
import { type Moved, moveReleases } from './move.ts';
import { decisionsLeadingTo, recordManualChange, reviewsUnder } from './record.ts';

const WRITTEN: (keyof Article)[] = ['text', 'seo_description', 'image_url'];

export function allNames({ name, synonyms }: NewName): string[] {
  return [name, ...synonyms];
}

/** A style that came from offers follows them. One that a person chose is moved here. */
async function moveAlong(tx: Tx, from: NamedRow, into: NamedRow): Promise<Moved | undefined> {
  const { store, session } = tx;
  const { kind, id } = knownName(from);
  if (kind === 'style') {
    const items = await store.items.find({ style_ids: id, chosen_style_ids: id }, { session }).toArray();
    return moveReleases(tx, items, [], id, into._id);
  }
  if (kind !== 'artist') return undefined;
  const items = await store.items
    .find({ $or: [{ artist_ids: id }, { 'former_names.artist_ids': id }] }, { session })
    .toArray();
  return moveReleases(tx, items, await reviewsUnder(tx, id), id, into._id);
}

const oldestFirst = (a: NamedRow, b: NamedRow): number => Number(a.created_at) - Number(b.created_at);

function mayJoin(item: ItemRow, namesake: NamedRow): boolean {
  return !(isCompilation(item.artist) && haveOtherBarcodes(item, knownName(namesake)));
}

interface Newcomers {
  storedAfter?: Date;
  /** Releases that have moved too, and whose turn is still to come. */
  later?: ItemRow[];
}

/** Releases that have moved to an artist who has the same title are joined with it, each by a merge of its own. */
export async function joinTwins(
  tx: Tx,
  moved: ItemRow[],
  by: string,
  { storedAfter = new Date(0), later = [] }: Newcomers = {},
): Promise<void> {
  const movedIds = new Set(idsOf([...moved, ...later]));
  const residents = (await findBearers(tx, moved.map(spellingOf))).filter(
    (row) => !movedIds.has(row._id) && presentName(row).since > storedAfter,
  );
  const free = groupBy(residents.sort(oldestFirst), spellingOf);
  for (const item of moved.toSorted(oldestFirst)) {
    const namesakes = free.get(spellingOf(item)) ?? [];
    const at = namesakes.findIndex((other) => mayJoin(item, other));
    const [twin] = at < 0 ? [] : namesakes.splice(at, 1);
    if (twin) await mergeRows(tx, item, await getName(tx, twin._id), by);
  }
}

/** Joins those of these releases that have one title under the same artists. */
export async function joinEachOther(tx: Tx, ids: string[], by: string): Promise<void> {
  const items = (await readNames(tx, ids)).filter(isItem).sort(oldestFirst);
  for (const [oldest, ...others] of groupBy(items, spellingOf).values())
    for (const item of others) {
      const twin = await getName(tx, (oldest as ItemRow)._id);
      if (mayJoin(item, twin)) await mergeRows(tx, item, twin, by);
    }
}

/** A title may meet itself three times: under the one artist, under the other, and under both together. */
async function joinMovedTwins(tx: Tx, moved: Moved, [fromId, intoId]: [string, string], by: string): Promise<void> {
  const items = (await readNames(tx, moved.item_ids)).filter(isItem);
  const earlierArtists = new Map(moved.had_both);
  const ofOne = items.filter(({ _id, artist_ids }) => artist_ids.includes(intoId) && !earlierArtists.has(_id));
  const ofBoth = items.filter(({ _id }) => earlierArtists.get(_id)?.includes(fromId));
  await joinTwins(tx, ofOne, by, { later: ofBoth });
  await joinTwins(tx, ofBoth, by);
}

/** `into` takes over the other row's names, releases and decisions, and whatever its own article lacks. Returns the review's id. */
export async function mergeRows(tx: Tx, from: NamedRow, into: NamedRow, by: string): Promise<string> {
  const [name, kept] = [knownName(from), knownName(into)];
  if (name.id === kept.id) throw failure('merge_into_itself', { name: name.name });
  if (name.kind !== kept.kind)
    throw failure('different_kinds', { name: name.name, kind: name.kind, other: kept.name, otherKind: kept.kind });
  const [id, at] = [newId(), new Date()];

  const added = namesMissingFrom(allNames(name), allNames(kept));
  const inherited = [presentName(from), ...standingFormerNames(from)].map((former) => ({
    ...former,
    review_ids: [...(former.review_ids ?? []), id],
  }));
  const filled = withOnly(
    from.article,
    WRITTEN.filter((field) => from.article[field] && !into.article[field]),
  );
  const barcodes = (name.barcodes ?? []).filter((barcode) => !kept.barcodes?.includes(barcode));
  const after = {
    ...into,
    synonyms: [...into.synonyms, ...added],
    former_names: [...(into.former_names ?? []), ...inherited],
    article: { ...into.article, ...filled },
    ...(isItem(into) && { barcodes: orNone([...(kept.barcodes ?? []), ...barcodes]) }),
  };
  const namesakes = await namesakesOf(tx, from);
  await deleteName(tx, from);
  await saveNames(tx, [{ before: into, after }]);

  const carried = await decisionsLeadingTo(tx, [from._id]);
  await saveRows(
    tx,
    'review_queue',
    carried.map((before) => {
      const lookup = { ...before.lookup, carried_by: [...(before.lookup?.carried_by ?? []), id] };
      return { before, after: { ...before, model_pk: into._id, lookup } };
    }),
  );
  const moved = await moveAlong(tx, from, into);
  await recordManualChange(tx, {
    id,
    by,
    at,
    conflict_type: MANUAL.merge,
    decision: 'merge',
    name,
    model_pk: into._id,
    other: { row: into, reason: inWords('merged_by_hand') },
    effect: { added, filled, barcodes, row: from, namesakes, carried: idsOf(carried), moved },
  });
  if (moved && name.kind === 'artist') await joinMovedTwins(tx, moved, [from._id, into._id], by);
  return id;
}
