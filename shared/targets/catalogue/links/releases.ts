import { isSame } from '../../../base/compare.ts';
import { groupBy, present, unique } from '../../../base/lists.ts';
import type { RowChange } from '../../../model/change.ts';
import type { Tx } from '../../../model/store.ts';
import { editRows, IN_ONE_TRIP, readRows } from '../../../store/rows.ts';
import { withKeys } from '../names/rows.ts';
import { orNone } from '../names/write.ts';
import { barcodesOf } from '../offers/codes.ts';
import type { OfferRow } from '../rows.ts';

const stylesOf = (offer: OfferRow): string[] => offer.style_ids;

function byRelease(offers: (OfferRow | null)[]): Map<string | null, OfferRow[]> {
  const telling = offers
    .filter(present)
    .filter((offer) => offer.item_id && stylesOf(offer).length + barcodesOf(offer).length > 0);
  return groupBy(telling, ({ item_id }) => item_id);
}

/** A release has every style and every valid barcode that one of its offers has, and the styles that a person chose. */
export async function settleReleases(tx: Tx, changes: RowChange<OfferRow>[]): Promise<void> {
  const { store, session } = tx;
  const [had, has] = [byRelease(changes.map(({ before }) => before)), byRelease(changes.map(({ after }) => after))];
  const options = { session, batchSize: IN_ONE_TRIP };
  const still = byRelease(
    had.size > 0 ? await store.offers.find({ item_id: { $in: [...had.keys()] } }, options).toArray() : [],
  );

  await editRows(tx, 'items', unique([...had.keys(), ...has.keys()]), (item) => {
    const settled = (stored: string[], valuesOf: (offer: OfferRow) => string[], chosen: string[] = []): string[] => {
      const among = (offers: typeof had): string[] => (offers.get(item._id) ?? []).flatMap(valuesOf);
      const remaining = new Set([...among(still), ...chosen]);
      const lost = new Set(among(had).filter((value) => !remaining.has(value)));
      return unique([...stored.filter((value) => !lost.has(value)), ...among(has)]);
    };
    const barcodes = orNone(settled(item.barcodes ?? [], barcodesOf));
    const after = { ...item, style_ids: settled(item.style_ids, stylesOf, item.chosen_style_ids), barcodes };
    return isSame(barcodes, item.barcodes) ? after : withKeys(after);
  });
}

/** A release may have a style that none of its offers has any more, which relinking them would not reach. */
async function dropMissingStyles(tx: Tx, ids: string[]): Promise<void> {
  const { store, session } = tx;
  const stored = await readRows(tx, 'entities', ids);
  const missing = new Set(ids.filter((id) => !stored.has(id)));
  const items = await store.items.distinct('_id', { style_ids: { $in: [...missing] } }, { session });
  await editRows(tx, 'items', items, (item) => ({
    ...item,
    style_ids: item.style_ids.filter((id) => !missing.has(id)),
  }));
}

/**
 * Once the offers of these rows are relinked. A release that an undo put back still has the styles and barcodes of the offers
 * that it had then.
 */
export async function recountReleases(tx: Tx, ids: string[]): Promise<void> {
  const { store, session } = tx;
  await dropMissingStyles(tx, ids);
  const offersOf = byRelease(
    await store.offers.find({ item_id: { $in: ids } }, { session, batchSize: IN_ONE_TRIP }).toArray(),
  );
  await editRows(tx, 'items', ids, (item) => {
    const offered = (stored: string[], valuesOf: (offer: OfferRow) => string[], chosen: string[] = []): string[] => {
      const values = (offersOf.get(item._id) ?? []).flatMap(valuesOf);
      return stored.filter((value) => values.includes(value) || chosen.includes(value));
    };
    const style_ids = offered(item.style_ids, stylesOf, item.chosen_style_ids);
    return withKeys({ ...item, style_ids, barcodes: orNone(offered(item.barcodes ?? [], barcodesOf)) });
  });
}
