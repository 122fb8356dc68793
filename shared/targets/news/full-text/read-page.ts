import { failure } from '../../../base/errors.ts';
import { notice } from '../../../base/notices.ts';
import type { Feed, File, ReadOptions } from '../../../model/format.ts';
import { type Extracted, extractArticle } from './extract.ts';
import { shareOf } from './topic.ts';
import { isPaid } from './verdict.ts';

/** In characters. What a site shows in an article's place is short. */
const LONGEST_STAND_IN = 1200;
const LONGEST_NOTICE = 400;
const SHORTEST_REPORT = 140;

/** No feed says what to expect, so a short text needs the page's own word: a date, its markup, or a headline. */
function isAnArticle({ title, heading, text, date, isMarkedArticle }: Extracted): boolean {
  if (date || text.length >= (heading && title === heading ? LONGEST_NOTICE : LONGEST_STAND_IN)) return true;
  const bearsOutTitle = shareOf(text.replace(title, ''), title) > 0.5;
  return text.length >= SHORTEST_REPORT ? isMarkedArticle || bearsOutTitle : isMarkedArticle && bearsOutTitle;
}

/** A web page as a source of one article. */
export function readArticlePage(file: File, { settings, warn }: ReadOptions): Feed {
  const page = extractArticle(file, { encoding: settings.encoding, selector: settings.selectors?.content });
  const place = { page: notice('the_page') };
  if (!page.text) throw failure(isPaid(page) ? 'paywall' : 'no_article', place);
  // The free part of a paid article is its teaser.
  if (isPaid(page)) warn(notice('paywall', place));
  else if (!settings.selectors?.content && !isAnArticle(page)) throw failure('no_article', place);
  const data = {
    title: page.title,
    url: file.url ?? page.canonical ?? null,
    date: page.date ?? null,
    content: page.text,
  };
  return { records: [{ data, origin: { dialect: 'page', base: file.url }, place: 'the page' }], count: 1 };
}
