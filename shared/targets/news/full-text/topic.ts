import { unique } from '../../../base/lists.ts';
import { foldCase } from '../../../search/any-case.ts';
import type { MarketItem } from '../rows.ts';
import { COMMON_WORDS } from '../stories/words.ts';

/** Scripts that put no spaces between words, or whose words are a few syllables long. They are compared in pairs of letters. */
const DENSE_SCRIPT =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}ー]+/gu;
const SHORTEST_WORD = 4;
const LONGEST_STEM = 5;
/** In characters. */
const LONGEST_NOTICE = 300;

function folded(text: string): string {
  return foldCase(text.normalize('NFKC'));
}

function letterPairs(text: string): string[] {
  return (text.match(DENSE_SCRIPT) ?? []).flatMap((run) =>
    Array.from({ length: run.length - 1 }, (_, at) => run.slice(at, at + 2)),
  );
}

function words(text: string): string[] {
  return text.replace(DENSE_SCRIPT, ' ').match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}

/** The beginnings of a topic's words, which stay the same whatever ending a language gives them. */
function stemsOf(topic: string): string[] {
  const text = folded(topic);
  const all = words(text).filter((word) => !COMMON_WORDS.has(word));
  const stems = all
    .filter((word) => word.length >= SHORTEST_WORD || /\d\d/.test(word))
    .map((word) => word.slice(0, word.length > LONGEST_STEM ? LONGEST_STEM : SHORTEST_WORD));
  const found = [...stems, ...letterPairs(text)];
  // A headline such as "Oil up" has only short words.
  return unique(found.length > 0 ? found : all);
}

/** The share of a topic's words that a text has. Any text has all of a topic without words. */
export function shareOf(text: string, topic: string): number {
  const plain = folded(text);
  const beginnings = words(plain).flatMap((word) => [word.slice(0, SHORTEST_WORD), word.slice(0, LONGEST_STEM)]);
  const mentioned = new Set([...beginnings, ...letterPairs(plain)]);
  const expected = stemsOf(topic);
  return expected.length > 0 ? expected.filter((stem) => mentioned.has(stem)).length / expected.length : 1;
}

/** Whether a text has a third of the words of a headline or summary. */
export function isAbout(text: string, topic: string): boolean {
  return shareOf(text, topic) >= 1 / 3;
}

/** An article as its feed announces it: `raw_text` is the teaser. */
export type Announcement = Pick<MarketItem, 'url' | 'title' | 'raw_text'>;

/** Whether a text tells what the feed announced. A notice that only quotes the headline or the teaser does not. */
export function tellsOf(text: string, { title, raw_text: teaser }: Announcement): boolean {
  const topic = `${title} ${teaser}`;
  const line = text.replaceAll('\n\n', ' ');
  const opening = teaser.replace(/(?<![\s.…[\]])[\s.…[\]]+$/, '');
  const quotesTeaser = opening.length > title.length && line.includes(opening);
  const rest = (quotesTeaser ? line.replaceAll(opening, '') : line).replaceAll(title, '');
  if (words(rest).length + letterPairs(rest).length > 1 && rest.length < LONGEST_NOTICE && shareOf(rest, topic) === 0)
    return false;
  // A report may open with its headline's very words.
  const own = quotesTeaser || line.startsWith(title) ? line : rest;
  return shareOf(own, topic) >= 0.3 || [title, teaser].some((part) => part && shareOf(own, part) >= 0.5);
}
