import type { File } from '../../model/format.ts';
import { resolveLink } from '../../values/link.ts';
import { decodeEntities, inlineText } from '../../values/text.ts';

const FEED_TYPE = /^application\/(?:rss\+xml|atom\+xml|feed\+json)/i;
const FEED_PATH = /(?:[/.](?:rss|atom)|\/feed|(?:rss|atom|feed)[\w/-]*\.xml)\/?(?:$|\?)/i;
const MOST_FEEDS = 30;

interface LinkedFeed {
  url: string;
  title: string;
}

function attribute(tag: string, name: string): string {
  const [, ...values] = new RegExp(`\\s${name}\\s*=\\s*(?:"([^"]*)"|'([^']*)'|([^\\s>]+))`, 'i').exec(tag) ?? [];
  return decodeEntities(values.join('')).trim();
}

/** The feeds that a page announces or, if it announces none, those that its links seem to lead to. */
export function linkedFeeds({ body, url: page }: File): LinkedFeed[] {
  const html = body.text(0, 1_000_000);
  const announced = (html.match(/<link\s[^<>]*>/gi) ?? []).filter((tag) => FEED_TYPE.test(attribute(tag, 'type')));
  const tags =
    announced.length > 0
      ? announced
      : (html.match(/<a\s[^<>]*>[^<]*/gi) ?? []).filter((tag) => FEED_PATH.test(attribute(tag, 'href').slice(0, 500)));
  const feeds = new Map<string, LinkedFeed>();
  for (const tag of tags.slice(0, MOST_FEEDS)) {
    const href = attribute(tag, 'href');
    const url = resolveLink(href, page) ?? (page ? '' : href);
    const title = inlineText(attribute(tag, 'title') || tag.slice(tag.indexOf('>') + 1)).slice(0, 100);
    // The page may be in another encoding, which its addresses survive and its titles do not.
    if (url && !feeds.has(url)) feeds.set(url, { url, title: title.includes('\ufffd') ? '' : title });
  }
  return [...feeds.values()];
}
