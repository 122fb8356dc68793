import { cached } from '../../base/cache.ts';
import { findCurrency, parseCurrency } from '../../values/currency.ts';
import { PhraseSet, wordsOf } from '../../values/phrases.ts';
import { WORDINGS } from './wordings.ts';

type Term = keyof typeof WORDINGS;

const TERMS = Object.fromEntries(
  Object.entries(WORDINGS).map(([term, phrases]) => [term, new PhraseSet(phrases)]),
) as Record<Term, PhraseSet>;

/** For each role that holds text, its terms, the surest first. */
const TEXT_TERMS = {
  artist: ['artist', 'author'],
  title: ['album', 'name', 'description'],
  label: ['label', 'maker'],
  style: ['style', 'genre'],
  format: ['format'],
  barcode: ['barcode'],
  catalogNumber: ['catalogNumber', 'sku', 'code'],
  condition: ['mediaCondition', 'condition'],
  currency: ['currency'],
  content: ['text', 'summary'],
  url: ['link'],
  image: ['cover', 'picture', 'thumbnail'],
  tags: ['tags'],
  date: ['date'],
  id: ['id', 'sku', 'itemCode', 'code'],
} satisfies Record<string, Term[]>;

export type TextRole = keyof typeof TEXT_TERMS;
const TEXT_ROLES = Object.keys(TEXT_TERMS) as TextRole[];
const NAME_ROLES: TextRole[] = ['artist', 'title', 'label', 'style', 'format', 'condition', 'content', 'tags'];
/** From this rank on, a title's header is as vague as "Item" or "Description". */
export const DESCRIPTION_RANK = 2 * TEXT_TERMS.title.indexOf('description');
export const SUMMARY_RANK = 2 * TEXT_TERMS.content.indexOf('summary');

const PRICE_TERMS: Term[] = ['price', 'value', 'buyer', 'regular', 'sale', 'recommended'];
const STOCK_TERMS: Term[] = ['presence', 'stock', 'free', 'count', 'warehouse'];
const SALE_DATES = ['saleStarts', 'saleEnds', 'salePeriod'] as const;
const LONGEST_HEADER = 80;

export type PriceKind = 'plain' | 'buyer' | 'sale' | 'regular' | 'qualified' | 'value' | 'recommended' | 'notAsked';
type StockKind = 'free' | 'stock' | 'presence' | 'count' | 'warehouse' | 'shop';
type StatusKind = 'status' | 'listedFlag' | 'goneFlag';

/** What a header says by itself. The values under it and the other columns decide whether it is believed. */
export interface Meaning {
  /** Lower is surer. An even rank is the wording and nothing more, which beats "Title of side A". */
  ranks: Partial<Record<TextRole, number>>;
  /** Set where it heads both, as "Artist / Title" does. */
  artistAndTitle: { artistFirst: boolean } | undefined;
  /** `isNamed` is false for a bare "Sale" or "€", which only the values can show to be a price. */
  price: { kind: PriceKind; isNamed: boolean } | undefined;
  /** `place` is what else the header says, such as a warehouse's name. */
  stock: { kind: StockKind; place: string; isTotal: boolean; mayBeFlag: boolean; opensHeader: boolean } | undefined;
  status: { kind: StatusKind; isBare: boolean } | undefined;
  saleDate: (typeof SALE_DATES)[number] | undefined;
  /** It is the word for a product's code, and nothing more. */
  isSku: boolean;
  /** It says whether the stock is counted, as "Inventory Tracker" does. */
  isTracking: boolean;
  /** These say too little to give a column a role, but make one more or less likely. */
  isFormer: boolean;
  mentionsStock: boolean;
  isOtherNumber: boolean;
}

export function has(words: string, ...terms: Term[]): boolean {
  return terms.some((term) => TERMS[term].isIn(words));
}

function without(words: string, ...terms: Term[]): string {
  return terms.reduce((rest, term) => TERMS[term].removeFrom(rest), words);
}

function withoutCurrency(words: string): string {
  return words
    .split(' ')
    .filter((word) => !parseCurrency(word))
    .join(' ');
}

function rankOf(words: string, role: TextRole): number | undefined {
  if (NAME_ROLES.includes(role) && has(words, 'aboutIt')) return undefined;
  const terms = TEXT_TERMS[role].map((term) => TERMS[term]);
  const tier = terms.findIndex((term) => (role === 'barcode' ? term.isIn(words) : term.opens(words)));
  if (tier < 0) return undefined;
  return tier * 2 + (terms[tier]?.isAllOf(words) ? 0 : 1);
}

/** "URL of picture 1" is as sure as "Picture". */
function imageRankOf(words: string): number | undefined {
  return rankOf(without(words, 'address').replace(/ ?(?<!\d)1$/, ''), 'image') ?? rankOf(words, 'image');
}

function artistAndTitleIn(header: string, words: string): Meaning['artistAndTitle'] {
  const parts = header
    .split(/[-–—/\\&+,:|]| (?:and|и|және|und|et|y) /i)
    .map(wordsOf)
    .filter(Boolean);
  // With nothing between them, "Artist Name" and "Album Artist" head an artist alone.
  const [first = '', second = ''] = /^artist (?:title|album)$/.test(words) ? words.split(' ') : parts;
  const isTitle = (part: string): boolean => rankOf(part, 'title') !== undefined;
  const isArtist = (part: string): boolean => rankOf(part, 'artist') !== undefined && !isTitle(part);
  if (/^(?:artist name|album artist)$/.test(words)) return undefined;
  if (isArtist(first) && isTitle(second)) return { artistFirst: true };
  return isTitle(first) && isArtist(second) ? { artistFirst: false } : undefined;
}

function priceKind(header: string, words: string): PriceKind {
  const isCharge = has(words, 'extraCharge') && !has(words, 'inclusive');
  if (isCharge || has(words, 'notAsked') || /^[^\d]*%/.test(header)) return 'notAsked';
  if (has(words, 'recommended')) return 'recommended';
  if (has(words, 'regular')) return 'regular';
  if (has(words, 'sale')) return 'sale';
  if (has(words, 'buyer')) return 'buyer';
  if (has(words, 'value')) return 'value';
  return withoutCurrency(without(words, 'price', 'filler')) ? 'qualified' : 'plain';
}

function priceIn(header: string, words: string): Meaning['price'] {
  // "oldprice" is two words to everyone but a computer.
  const parted = words.replace(/(?<=\p{L})(?=price)|(?<=price)(?=\p{L}{3})/gu, ' ');
  if (has(parted, 'stock', 'presence')) return undefined;
  if (has(parted, 'price', 'value')) return { kind: priceKind(header, parted), isNamed: true };
  if (withoutCurrency(without(words, ...PRICE_TERMS, 'filler'))) return undefined;
  if (has(words, ...PRICE_TERMS)) {
    // German and Dutch write "sale price" as one word.
    return { kind: priceKind(header, words), isNamed: has(words, 'buyer') || /preis|prijs|цена/.test(words) };
  }
  return !words.includes(' ') && findCurrency(header) ? { kind: 'qualified', isNamed: false } : undefined;
}

function stockIn(header: string, words: string): Meaning['stock'] {
  if (!has(words, ...STOCK_TERMS) || has(words, 'notStock', 'price', 'value', 'goneFlag')) return undefined;
  if (has(words, 'otherCount') && !has(words, 'stock', 'presence', 'free')) return undefined;
  if (/\p{Sc}|руб|тенге|(?<!\p{L})тг/iu.test(header) || /\bstatus\b|статус/.test(words)) return undefined;
  const place = without(words, ...STOCK_TERMS, 'total', 'filler');
  const isFree = has(words, 'free');
  const kind = isFree
    ? 'free'
    : ((['presence', 'stock', 'count'] as const).find((term) => has(words, term)) ?? 'warehouse');
  const opensHeader = STOCK_TERMS.some((term) => TERMS[term].opens(words));
  return { kind, place, isTotal: has(words, 'total'), mayBeFlag: has(words, 'presence'), opensHeader };
}

function shopIn(words: string): Meaning['stock'] {
  if (!TERMS.shop.opens(words) || has(words, 'notStock', 'aboutIt', ...PRICE_TERMS)) return undefined;
  return { kind: 'shop', place: words, isTotal: false, mayBeFlag: false, opensHeader: true };
}

function statusIn(words: string): Meaning['status'] {
  const flag = (['goneFlag', 'listedFlag'] as const).find((term) => TERMS[term].isAllOf(words.replace(/^is /, '')));
  if (flag) return { kind: flag, isBare: true };
  if (!has(words, 'status')) return undefined;
  const isBare = without(words, 'status', 'presence', 'stock', 'filler').replace(/^наличия$/, '') === '';
  return isBare || (TERMS.status.opens(words) && !has(words, 'notStock')) ? { kind: 'status', isBare } : undefined;
}

export const isWrapper = cached(5000, (key) => wordsOf(key) !== '' && without(wordsOf(key), 'wrapper') === '');

function readHeader(header: string): Meaning {
  const [, outer = '', inner = ''] = /^([^.]+)\.(\S.*)$/.exec(header) ?? [];
  if (inner && isWrapper(outer)) return readHeader(inner);
  const words = wordsOf(header.replace(/^@|^g:/, ''));
  const inBrackets = /\((.+)\)/.exec(header)?.[1] ?? '';
  const artistAndTitle = artistAndTitleIn(header, words) ?? artistAndTitleIn(inBrackets, wordsOf(inBrackets));
  const ranks = TEXT_ROLES.map((role) => [role, role === 'image' ? imageRankOf(words) : rankOf(words, role)]);
  return {
    // A column of titles alone is better than one that must be split.
    ranks: artistAndTitle ? { title: 1.5 } : Object.fromEntries(ranks.filter(([, rank]) => rank !== undefined)),
    artistAndTitle,
    price: priceIn(header, words),
    stock: stockIn(header, words) ?? shopIn(words),
    status: statusIn(words),
    saleDate: SALE_DATES.find((term) => has(words, term)),
    isSku: TERMS.sku.isAllOf(words),
    isTracking: has(words, 'tracking'),
    isFormer: has(words, 'notAsked'),
    mentionsStock: has(words, 'stock', 'presence', 'free'),
    isOtherNumber:
      header.includes('%') ||
      has(words, 'notStock', 'otherCount') ||
      // "1 kg" heads the price of so much, and not a weight.
      (has(words, 'measure') && !/^\d/.test(words)) ||
      (has(words, 'aboutIt') && !has(words, 'count')),
  };
}

const knownMeaning = cached(5000, readHeader);

/** The same few headers are asked for on every record, hence the cache. */
export function meaningOf(header: string): Meaning {
  return knownMeaning(header.length > LONGEST_HEADER ? '' : header);
}

/** Whether the values under this header may be the names of warehouses or shops. */
export function namesWarehouse(header: string): boolean {
  return has(wordsOf(header), 'warehouse', 'shop');
}

export function isKnownHeader(header: string): boolean {
  const { ranks, price, stock, status } = meaningOf(header);
  return Object.keys(ranks).length > 0 || Boolean(price?.isNamed || stock || status?.kind === 'status');
}

/** Whether the text is a known wording and nothing more: "Album" is, and "Album 1700" is not. */
export function isSureHeader(header: string): boolean {
  const { ranks, artistAndTitle, price, stock, status } = meaningOf(header);
  const isExact = Object.values(ranks).some((rank) => rank % 2 === 0);
  return (
    isExact || Boolean(artistAndTitle || (price && price.kind !== 'qualified') || stock?.place === '' || status?.isBare)
  );
}
