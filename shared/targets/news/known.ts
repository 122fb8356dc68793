import type { WithId } from 'mongodb';
import { groupBy, unique } from '../../lists.ts';
import { untrackedParts } from '../../normalise/link.ts';
import { cleanText, inlineText } from '../../normalise/text.ts';
import { escapeRegExp } from '../../search/escape.ts';
import type { MarketItem } from '../../store/catalogue-rows.ts';
import { IN_ONE_TRIP, type Tx, takeLocks } from '../../store/store.ts';
import type { IncomingArticle } from './article.ts';

export type StoredArticle = WithId<Omit<MarketItem, 'analytics'>>;

/** Other programs may have stored the title before cleaning it. Ours must not be cleaned twice. */
export function hasTitle({ title: stored }: StoredArticle, title: string): boolean {
  return stored === title || [cleanText, inlineText].some((clean) => clean(String(stored)) === title);
}

/** Patterns that match these links whatever tracking they carry. Each is anchored, so it reads one range of the index. */
function linkPatterns(links: string[]): RegExp[] {
  return [...groupBy(links.map(untrackedParts), ({ path }) => path)].map(([path, parts]) => {
    // On a site of index.php?id=… links, the path alone would match every article.
    const firsts = parts.map(({ parameters: [first] }) =>
      first && first.length <= 40 ? `${escapeRegExp(first)}(?:[&#]|$)` : '',
    );
    const query = firsts.includes('') ? '(?:[?#]|$)' : `\\?(?:.*&)?(?:${firsts.join('|')})`;
    return new RegExp(`^${escapeRegExp(path.slice(0, 2000))}${path.length > 2000 ? '' : query}`);
  });
}

/** The unique hash cannot stop two writers from each storing one article under different tracking parameters. */
export function lockSites(tx: Tx, links: string[]): Promise<void> {
  return takeLocks(tx, ...unique(links.map((link) => `news:${link.split(/[/?#]/)[2]?.slice(0, 200)}`)));
}

/** Every stored article, whoever wrote it, that may be one of these. */
export function findKnownArticles({ store, session }: Tx, articles: IncomingArticle[]): Promise<StoredArticle[]> {
  const links = articles.filter(({ hasOwnLink }) => hasOwnLink).map(({ item }) => item.url);
  const filter = {
    $or: [{ hash: { $in: articles.map(({ item }) => item.hash) } }, { url: { $in: linkPatterns(links) } }],
  };
  return store.market_items.find(filter, { session, projection: { analytics: 0 }, batchSize: IN_ONE_TRIP }).toArray();
}
