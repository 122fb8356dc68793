import { RecordError } from '../../base/errors.ts';
import { sha256 } from '../../base/hash.ts';
import { SECOND } from '../../base/limits.ts';
import { notice } from '../../base/notices.ts';
import type { Mapping } from '../../model/mapping.ts';
import type { Fields } from '../../model/records/fields.ts';
import { textOf } from '../../model/records/raw.ts';
import type { Identity } from '../../model/target.ts';
import { withoutSecrets, withoutTracking } from '../../values/link.ts';
import { firstWords } from '../../values/text.ts';
import { type FullText, fullTextOf } from './full-text/state.ts';
import type { MarketItem } from './rows.ts';
import { NEWS_SETTINGS } from './settings.ts';

const MOST_CATEGORIES = 50;

export interface IncomingArticle {
  item: MarketItem;
  guid: string | undefined;
  /** False where the source's address stands in for a missing link. */
  hasOwnLink: boolean;
  /** The feed's own. Absent where the article does not come straight from its feed. */
  categories?: string[];
  /** Set with `fullText`. */
  fullText?: FullText | undefined;
}

export function articleHash(url: string, title: string): string {
  return sha256(`${url}::${title}`);
}

const keyOf = (untrackedLink: string | undefined, normalTitle: string): string =>
  `${untrackedLink ?? ''}::${normalTitle}`;

/** A record of the ledger. Guids play no part, as feeds both reuse and change them; nor does a stand-in for the link. */
export function articleKey(ownLink: string | undefined, title: string): string {
  return keyOf(ownLink && withoutTracking(ownLink), title.normalize());
}

/** In the order in which `identifyArticle` gives them: the guid alone, the guid with the title, and the date with the title. */
export const ARTICLE_CLUES = ['id', 'guid', 'date'];

export function identifyArticle(fields: Fields): Identity {
  const url = fields.url();
  const link = url && withoutTracking(url);
  const title = (fields.title() || firstWords(fields.summary())).normalize();
  const clues: Identity['clues'] = () => {
    const guid = fields.id();
    // Whole seconds are small integers, which turn into text faster than milliseconds.
    const seconds = (fields.publishedAt()?.getTime() ?? Number.NaN) / SECOND;
    return [guid, guid && `${guid}::${title}`, `${seconds}::${title}`];
  };
  return { key: keyOf(link, title), link, clues };
}

export function draftArticle(fields: Fields, { sourceName, settings }: Mapping): object {
  return {
    source_name: sourceName,
    id: fields.id() ?? null,
    title: fields.title(),
    url: fields.url() ?? null,
    raw_text: fields.summary(),
    published_at: fields.publishedAt() ?? fields.updatedAt(),
    category: settings.category ?? NEWS_SETTINGS.category.default,
    tags: fields.tags(),
  };
}

export function normaliseArticle(fields: Fields, mapping: Mapping): IncomingArticle {
  const link = fields.url();
  const { base } = fields.record.origin;
  const url = link ?? mapping.home ?? (base && withoutSecrets(base));
  const text = fields.summary();
  const title = fields.title() || firstWords(text);
  if (!title) throw new RecordError(notice('no_title_or_text'));
  if (!url) throw new RecordError(notice('no_link'));

  const fullText = mapping.settings.fullText ? fullTextOf(fields) : undefined;
  const item: MarketItem = {
    source_name: mapping.sourceName,
    url,
    title,
    // Atom requires only <updated>, and many feeds give nothing else.
    published_at: fields.publishedAt() ?? fields.updatedAt(),
    added_at: new Date(),
    raw_text: fullText?.text ?? text,
    hash: articleHash(url, title),
    category:
      textOf(fields.computedCell('category')?.value) ?? mapping.settings.category ?? NEWS_SETTINGS.category.default,
    analytics: { summary: null, sentiment: null, tags: [], entities: {} },
  };
  const categories = fields.tags().slice(0, MOST_CATEGORIES);
  return { item, guid: fields.id(), hasOwnLink: link !== undefined, categories, fullText: fullText?.state };
}

/** The text by which a feed's article is recognised, whether or not its page was read. */
export function teaserOf({ item, fullText }: IncomingArticle): string {
  return fullText?.teaser ?? item.raw_text;
}
