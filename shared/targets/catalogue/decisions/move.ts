import { isSame } from '../../../base/compare.ts';
import { idsOf, unique } from '../../../base/lists.ts';
import type { ReviewRow } from '../../../model/rows/review.ts';
import type { Tx } from '../../../model/store.ts';
import { editRows, readRows, saveRows } from '../../../store/rows.ts';
import { scopeOf } from '../names/matcher.ts';
import { incomingOf } from '../names/questions.ts';
import { saveNames } from '../names/write.ts';
import type { FormerName, ItemRow } from '../rows.ts';

/** The releases and reviews that went from one artist or style to another. */
export interface Moved {
  item_ids: string[];
  review_ids: string[];
  /** The lists of ids that had both, by their place. The other lists can be told back from what they became. */
  had_both: [place: string, ids: string[]][];
}

type Rewrite = (ids: string[], place: string) => string[];

function replaced(ids: string[], from: string, to: string): string[] {
  return unique(ids.map((id) => (id === from ? to : id)));
}

function rewriteReview(review: ReviewRow, rewrite: Rewrite): ReviewRow {
  const { artist_ids: earlier = [] } = incomingOf(review);
  const artist_ids = rewrite(earlier, review._id);
  const [was, is] = [scopeOf({ kind: 'item', artist_ids: earlier }), scopeOf({ kind: 'item', artist_ids })];
  const lookup = review.lookup && {
    ...review.lookup,
    spellings: review.lookup.spellings?.map((spelling) => spelling.replace(was, is)),
  };
  return { ...review, incoming_data: { ...review.incoming_data, artist_ids }, lookup };
}

/** One import may store a title twice in a millisecond, under other artists. The merge that brought each tells them apart. */
function placeOf({ _id }: ItemRow, { name, since, review_ids = [] }: FormerName): string {
  return [_id, Number(since), name, ...review_ids.slice(0, 1)].join(' ');
}

function rewriteItem(item: ItemRow, rewrite: Rewrite): ItemRow {
  const former_names = item.former_names?.map((former) => ({
    ...former,
    artist_ids: rewrite(former.artist_ids ?? [], placeOf(item, former)),
  }));
  return {
    ...item,
    former_names,
    artist_ids: rewrite(item.artist_ids, item._id),
    style_ids: rewrite(item.style_ids, `${item._id} styles`),
    chosen_style_ids: item.chosen_style_ids && rewrite(item.chosen_style_ids, `${item._id} chosen styles`),
  };
}

/** Puts these releases, and these reviews of releases, under another artist or style. */
export async function moveReleases(
  tx: Tx,
  items: ItemRow[],
  reviews: ReviewRow[],
  from: string,
  to: string,
): Promise<Moved> {
  const moved: Moved = { item_ids: idsOf(items), review_ids: idsOf(reviews), had_both: [] };
  const rewrite: Rewrite = (ids, place) => {
    if (ids.includes(to)) moved.had_both.push([place, ids]);
    return replaced(ids, from, to);
  };
  await saveNames(
    tx,
    items.map((before) => ({ before, after: rewriteItem(before, rewrite) })),
  );
  await saveRows(
    tx,
    'review_queue',
    reviews.map((before) => ({ before, after: rewriteReview(before, rewrite) })),
  );
  return moved;
}

/** As if the release, which that review was keeping, had been moved too. */
export function withRestored(moved: Moved, reviewId: string, itemId: string): Moved {
  const had_both = moved.had_both
    .filter(([place]) => place === reviewId)
    .map(([, ids]): Moved['had_both'][0] => [itemId, ids]);
  return { ...moved, item_ids: unique([...moved.item_ids, itemId]), had_both: [...moved.had_both, ...had_both] };
}

/** The reverse of `moveReleases`, for those that are still where it put them. Returns the releases as they then are. */
export async function moveBack(
  tx: Tx,
  { item_ids, review_ids, had_both }: Moved,
  from: string,
  to: string,
): Promise<ItemRow[]> {
  const earlierLists = new Map(had_both);
  const rewrite: Rewrite = (ids, place) => {
    const earlier = earlierLists.get(place);
    if (!earlier) return replaced(ids, to, from);
    if (isSame(ids, replaced(earlier, from, to))) return earlier;
    return ids.includes(to) && earlier.includes(from) ? [...ids, from] : ids;
  };
  const items = [...(await readRows(tx, 'items', item_ids)).values()];
  await saveNames(
    tx,
    items.map((before) => ({ before, after: rewriteItem(before, rewrite) })),
  );
  await editRows(tx, 'review_queue', review_ids, (review) => rewriteReview(review, rewrite));
  return [...(await readRows(tx, 'items', item_ids)).values()];
}
