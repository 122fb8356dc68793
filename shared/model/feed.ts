import type { AnyRow } from './change.ts';
import type { Language } from './message.ts';
import type { Selection } from './selection.ts';
import type { Store } from './store.ts';

/** `isMarketplace`: it lists goods for sale, and needs a shop. */
export const FEED_FORMATS = {
  rss: { isMarketplace: false, contentType: 'application/rss+xml; charset=utf-8' },
  yml: { isMarketplace: true, contentType: 'application/xml; charset=utf-8' },
  google: { isMarketplace: true, contentType: 'application/xml; charset=utf-8' },
  csv: { isMarketplace: false, contentType: 'text/csv; charset=utf-8' },
  jsonl: { isMarketplace: false, contentType: 'application/x-ndjson; charset=utf-8' },
} as const;
export type FeedFormat = keyof typeof FEED_FORMATS;

/** The formats that only a feed has. An export as CSV or JSON Lines gives whole rows. */
export const XML_FEEDS = ['rss', 'yml', 'google'] as const;

export function isXmlFeed(format: string): format is (typeof XML_FEEDS)[number] {
  return (XML_FEEDS as readonly string[]).includes(format);
}

export interface Shop {
  /** It is the title of an RSS feed too. */
  name?: string | undefined;
  company?: string | undefined;
  url?: string | undefined;
}

export interface FeedSettings extends Selection {
  format: FeedFormat;
  shop?: Shop | undefined;
  /** Of the words that Sluice adds, such as a category. By default Russian for Yandex, and English otherwise. */
  language?: Language | undefined;
}

/** What a feed can say of a row, in any format. A computed field of the same name replaces the collection's value. */
export const ITEM_FIELDS = [
  'id',
  'title',
  'description',
  'url',
  'image_url',
  'published_at',
  'author',
  'tags',
  'category',
  'price',
  'currency',
  'available',
  'brand',
  'barcode',
  'catalog_number',
  'condition',
  'quality',
] as const;
export type ItemField = (typeof ITEM_FIELDS)[number];

/** A row as its collection describes it. Nothing in it is checked yet, and any value may be missing. */
export interface ItemDraft extends Partial<Record<ItemField, unknown>> {
  /** Without a `url`, its link is this under the shop's address. */
  slug?: unknown;
  details?: [name: string, value: unknown][];
  /** Other pages about it. */
  links?: { name: string; url: string }[];
  /** It has a picture, which is not shown because its address may tell who the seller is. */
  isImageWithheld?: boolean;
  /** The same of its link. */
  isLinkWithheld?: boolean;
}

export interface DraftContext {
  store: Store;
  language: Language;
  shop: Shop;
  /** The fields that the feed is told to show. */
  columns: string[];
  /** The same rows as they are stored, with nothing converted or computed. */
  stored: AnyRow[];
}

/** How a collection's rows appear in a feed. A field that is not given here is shown only if `columns` names it. */
export interface FeedRules {
  /** Its rows can be listed on a marketplace. */
  isGoods?: boolean;
  /** The field by which RSS puts the newest first. */
  date: string;
  /** The columns of CSV and JSON Lines. */
  columns: string[];
  /** One for each row. The rows are as a list shows them. */
  drafts(rows: AnyRow[], context: DraftContext): ItemDraft[] | Promise<ItemDraft[]>;
}
