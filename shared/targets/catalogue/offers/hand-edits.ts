import { differingKeys, withOnly } from '../../../base/compare.ts';
import type { OfferFields, OfferRow } from '../rows.ts';
import { type OfferExtras, withoutExtras } from './extras.ts';

/** An offer is the seller's row with a person's edits over it, field by field. */
export type EditedOffer = OfferFields & Pick<OfferRow, 'listed_as'>;

function withListing(offer: OfferFields, listed: object): EditedOffer {
  const edited = differingKeys(withOnly(offer, Object.keys(listed)), listed);
  return { ...offer, listed_as: edited.length > 0 ? withOnly(listed, edited) : undefined };
}

/** A field that is typed back to what the seller says is no longer an edit. */
export function editedByHand(stored: OfferRow | undefined, typed: OfferFields): EditedOffer {
  if (!stored?.source_id) return typed;
  return withListing(typed, { ...withOnly(stored, Object.keys(typed)), ...stored.listed_as });
}

/**
 * The seller's new row, with the edits to those fields that the seller has left as they were. With `isRowUnchanged`, the
 * seller is known to have left them all, so whatever differs is an edit.
 */
export function withHandEdits(stored: OfferRow | undefined, listed: OfferFields, isRowUnchanged: boolean): EditedOffer {
  const earlier: object = isRowUnchanged ? { ...listed, ...stored?.listed_as } : (stored?.listed_as ?? {});
  const changedBySeller = differingKeys(earlier, listed);
  const standing = Object.keys(earlier).filter((field) => !changedBySeller.includes(field));
  return withListing(
    {
      ...withoutExtras(stored as OfferExtras),
      ...listed,
      ...withOnly({ ...stored, ...stored?.last_listed }, standing),
    },
    listed,
  );
}
