import type { AnyRow } from '../model/change.ts';
import type { Searchable } from '../model/store.ts';
import { hasTerm, type Leaf, type Lookup, type TermLookup } from './lookups.ts';
import { wantedIn } from './query.ts';
import { modelsFrom } from './spellings.ts';
import { isNameField, storedWord } from './terms.ts';
import { wordsOf } from './word-forms.ts';

const WORDS_BEFORE = 6;
const WORDS_SHOWN = 30;

/** A text in pieces. Those at odd positions are the matched words. */
export type Marked = string[];

export interface Matches {
  title: Marked;
  /** The part of the body that has the most matched words. Absent if it has none. */
  snippet?: Marked | undefined;
}

interface Occurrence {
  word: string;
  start: number;
  end: number;
  /** The part of the query that it answers. */
  leaf?: Leaf;
}

function occurrencesIn(text: string, leaves: Leaf[], isName: boolean): Occurrence[] {
  const found: Occurrence[] = [...text.matchAll(/[\p{L}\p{M}\p{N}]+/gu)].flatMap(({ 0: written, index: start }) =>
    wordsOf(written)
      .slice(0, 1)
      .map((word) => ({ word, start, end: start + written.length })),
  );
  const words = found.map(({ word }) => word);
  const terms = words.map((word) => storedWord(word, isName).terms);
  const standsAt = (asked: TermLookup, at: number): boolean => terms[at]?.some((term) => hasTerm(asked, term)) ?? false;
  const lengthOfMatch = (leaf: Leaf, at: number): number => {
    if (leaf.kind === 'phrase')
      return leaf.words.every((word, next) => standsAt(word, at + next)) ? leaf.words.length : 0;
    if (standsAt(leaf, at)) return 1;
    return (isName && modelsFrom(words, at).find(({ model }) => hasTerm(leaf, model))?.length) || 0;
  };
  for (const leaf of leaves)
    for (const at of found.keys())
      for (const matched of found.slice(at, at + lengthOfMatch(leaf, at))) matched.leaf = leaf;
  return found;
}

function marked(text: string, occurrences: Occurrence[], from = 0, to = text.length): Marked {
  const cuts = [from, ...occurrences.flatMap(({ leaf, start, end }) => (leaf ? [start, end] : [])), to];
  const pieces = cuts.slice(1).map((end, at) => text.slice(cuts[at], end));
  if (from > 0) pieces[0] = `…${pieces[0]}`;
  if (to < text.length) pieces[pieces.length - 1] += '…';
  return pieces;
}

function snippetOf(text: string, occurrences: Occurrence[]): Marked | undefined {
  let best = { first: 0, answered: 0 };
  for (const [at, { leaf }] of occurrences.entries()) {
    if (!leaf) continue;
    const first = Math.max(0, at - WORDS_BEFORE);
    const answered = new Set(occurrences.slice(first, first + WORDS_SHOWN).flatMap((one) => one.leaf ?? [])).size;
    if (answered > best.answered) best = { first, answered };
  }
  if (best.answered === 0) return undefined;
  const shown = occurrences.slice(best.first, best.first + WORDS_SHOWN);
  const to = shown.at(-1) === occurrences.at(-1) ? text.length : shown.at(-1)?.end;
  return marked(text, shown, best.first > 0 ? shown[0]?.start : 0, to);
}

/** Where a row has a query's words. Undefined in a collection whose rows have no long text. */
export function matchesIn(row: AnyRow, lookup: Lookup, searchable: Searchable): Matches | undefined {
  const {
    title: [title],
    body,
  } = searchable;
  if (!title || !body) return undefined;
  const read = (field: string): [string, Occurrence[]] => {
    const text = String(row[field] ?? '');
    return [text, occurrencesIn(text, wantedIn(lookup), isNameField(searchable, field))];
  };
  return { title: marked(...read(title)), snippet: snippetOf(...read(body)) };
}
