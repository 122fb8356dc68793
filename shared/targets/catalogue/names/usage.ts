import type { Usage } from '../../../model/resolver.ts';
import type { Store } from '../../../model/store.ts';
import { printedBarcode } from '../offers/codes.ts';
import { offersRestingOn } from '../store/relink.ts';
import { isItem, type NamedRow } from './rows.ts';

const SHOWN = 5;
/** A seller or a style may have very many offers, and a few of them say enough. */
const SAMPLED = 1000;

/** What tells a stored name from its namesake: its releases, and who sells them. */
export async function usageOf(store: Store, row: NamedRow): Promise<Usage> {
  const id = row._id;
  const projection = { item_id: 1, seller: 1 };
  const offers = await store.offers.find(offersRestingOn([id]), { projection, limit: SAMPLED }).toArray();
  const sold = { _id: { $in: offers.flatMap(({ item_id }) => item_id ?? []) } };
  const items = isItem(row)
    ? []
    : await store.items.find({ $or: [sold, { artist_ids: id }] }, { projection: { title: 1 }, limit: SHOWN }).toArray();
  return {
    offers: offers.length < SAMPLED ? offers.length : await store.offers.countDocuments(offersRestingOn([id])),
    releases: items.map(({ title }) => title),
    sellers: [...new Set(offers.map(({ seller }) => seller))].slice(0, SHOWN),
    artist: isItem(row) ? row.artist : null,
    barcodes: isItem(row) ? (row.barcodes ?? []).slice(0, SHOWN).map(printedBarcode) : [],
    slug: row.article.slug,
  };
}
