import { distance } from 'fastest-levenshtein';
import type { Circumstances, Likeness } from '../../../model/likeness.ts';
import { nameKey } from '../names/key.ts';
import { articleNumber } from './codes.ts';
import type { EditedOffer } from './hand-edits.ts';

const TEXTS = ['artist', 'title', 'format', 'condition', 'label', 'barcode', 'catalog_number', 'url'] as const;
type Text = (typeof TEXTS)[number];

interface OfferTraits extends Record<Text, string> {
  signs: string[];
  price: number | null;
  quantity: number | null;
}

/** A price that has moved by less than this still points to its offer, among copies that differ in nothing else. */
const NEAR_PRICE = 0.25;
/** A mended spelling changes at most this share of a name's letters. */
const TYPO_SHARE = 0.3;

const lettersOf = (text: unknown): string => nameKey(String(text ?? '')).replace(/[^\p{L}\p{N}+-]/gu, '');

function traitsOf(offer: EditedOffer): OfferTraits {
  // A hand edit is no part of what the seller lists.
  const listed: EditedOffer & { url?: unknown } = { ...offer, ...offer.listed_as };
  const texts = Object.fromEntries(TEXTS.map((field) => [field, lettersOf(listed[field])])) as Record<Text, string>;
  texts.barcode = articleNumber(listed.barcode) ?? texts.barcode;
  texts.catalog_number = texts.catalog_number.replaceAll('-', '');
  const codes = (['barcode', 'catalog_number', 'url'] as const).filter((field) => texts[field]);
  const signs = [`title ${texts.title}`, ...codes.map((field) => `${field} ${texts[field]}`)];
  return { ...texts, signs, price: listed.price, quantity: listed.quantity };
}

/** Other numbers make another title, however close the spelling: "Vol. 2" is no typo for "Vol. 1". */
function isRespelt(one: string, other: string): boolean {
  const [numbers, otherNumbers] = [one, other].map((text) => text.match(/\d+/g)?.join());
  if (numbers && otherNumbers && numbers !== otherNumbers) return false;
  if (one.includes(other) || other.includes(one)) return true;
  return distance(one, other) <= Math.max(2, TYPO_SHARE * Math.max(one.length, other.length));
}

/** The two agree in something that identifies an offer, and nothing contradicts. A blank does neither. */
function areOneOffer(a: OfferTraits, b: OfferTraits, { hasSameKey, ownIds, isAfterEdit }: Circumstances): boolean {
  const agrees = (field: Text): boolean => a[field] !== '' && a[field] === b[field];
  const differs = (field: Text): boolean => a[field] !== '' && b[field] !== '' && a[field] !== b[field];
  const isNamedAlike = agrees('title') && !differs('artist');
  if (isAfterEdit) return hasSameKey || isNamedAlike || agrees('barcode') || ownIds === 'same';

  const hasLikeName = isRespelt(a.title, b.title) && isRespelt(a.artist, b.artist);
  // A seller may regrade or rewrite a listing, but may also give a sold one's number to another record.
  if (ownIds)
    return ownIds === 'same' && (hasLikeName || agrees('barcode') || (agrees('artist') && !differs('barcode')));
  if (differs('format') || differs('condition') || differs('barcode')) return false;
  if (agrees('barcode')) return hasLikeName || hasSameKey;
  if (differs('catalog_number')) return false;
  if (agrees('catalog_number') || agrees('url'))
    return (hasLikeName || hasSameKey) && (agrees('title') || !differs('label'));
  return (isNamedAlike || hasSameKey) && !differs('label');
}

/** From 0 to 1. Only among copies is the nearer of two near prices the better. */
function priceFit({ price: before }: OfferTraits, { price: after }: OfferTraits, areCopies: boolean): number {
  if (before === after) return 1;
  if (!before || !after || Math.abs(after - before) > NEAR_PRICE * Math.min(before, after)) return 0;
  return 0.5 + (areCopies ? 0.1 / (1 + Math.abs(after - before)) : 0);
}

function fit(stored: OfferTraits, incoming: OfferTraits, circumstances: Circumstances): number {
  if (!areOneOffer(stored, incoming, circumstances)) return 0;
  const { ownIds, isListed, hasSameKey } = circumstances;
  const agreeing = TEXTS.filter((field) => stored[field] !== '' && stored[field] === incoming[field]).length;
  // Each kind of evidence outweighs all those after it.
  return (
    1000 * Number(ownIds === 'same') +
    100 * Number(isListed) +
    10 * agreeing +
    4 * priceFit(stored, incoming, hasSameKey) +
    Number(stored.quantity === incoming.quantity) +
    1
  );
}

export const offerLikeness: Likeness<EditedOffer, OfferTraits> = {
  keysDrift: ({ settings }) => settings.idField === undefined,
  traitsOf,
  fit,
};
