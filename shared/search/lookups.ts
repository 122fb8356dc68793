import { unique } from '../base/lists.ts';
import type { Searchable } from '../model/store.ts';
import type { Logic, Query, Word } from './query.ts';
import { codeOf, soundTerms } from './spellings.ts';
import { phrasePattern } from './terms.ts';
import { askedForms, askedPrefixes } from './word-forms.ts';

/** A row passes if it has one of the terms or, with `isPrefix`, a term that starts with one. */
export interface TermLookup {
  kind: 'term';
  terms: string[];
  isPrefix: boolean;
}

export interface PhraseLookup {
  kind: 'phrase';
  words: TermLookup[];
  /** For a row's `sequence`. */
  pattern: string;
}

export type Leaf = TermLookup | PhraseLookup;

/** A query in stored terms. The database and the matcher in memory both run this, so they cannot read a query differently. */
export type Lookup = Logic<Leaf>;

function termsOf(word: string, { ofNames }: Searchable): string[] {
  return [...askedForms(word), ...(ofNames ? soundTerms(word, 'asked') : [])];
}

function anyTerm(terms: string[], isPrefix = false): TermLookup {
  return { kind: 'term', terms: unique(terms), isPrefix };
}

export function phraseLookup(words: string[], searchable: Searchable): PhraseLookup {
  const terms = words.map((word) => termsOf(word, searchable));
  return { kind: 'phrase', words: terms.map((own) => anyTerm(own)), pattern: phrasePattern(terms) };
}

/** Each of its words must occur, or else they are a code together. */
function wordLookup({ words, isPrefix }: Word, searchable: Searchable): Lookup {
  const { ofNames } = searchable;
  const codes = ofNames ? [codeOf(words)] : [];
  const parts = words.map((word, at) =>
    isPrefix && at === words.length - 1
      ? anyTerm([...askedPrefixes(word), ...(ofNames ? soundTerms(word, 'asked') : [])], isPrefix)
      : anyTerm([...termsOf(word, searchable), ...(words.length === 1 ? codes : [])]),
  );
  if (parts.length === 1) return parts[0] as Lookup;
  const asCode = codes.map((code) => anyTerm([code], isPrefix));
  return { kind: 'any', parts: [{ kind: 'all', parts }, ...asCode] };
}

export function lookupFor(query: Query, searchable: Searchable): Lookup {
  const of = (part: Query): Lookup => lookupFor(part, searchable);
  if (query.kind === 'word') return wordLookup(query, searchable);
  if (query.kind === 'phrase') return phraseLookup(query.words, searchable);
  if (query.kind === 'not') return { kind: 'not', part: of(query.part) };
  const words = query.parts.filter((part) => part.kind === 'word');
  if (query.kind === 'any' || words.length < 2 || !searchable.ofNames)
    return { kind: query.kind, parts: query.parts.map(of) };
  // A code may be typed with spaces that its row does not have.
  const asCode = anyTerm([codeOf(words.flatMap((word) => word.words))]);
  const others = query.parts.filter(({ kind }) => kind !== 'word').map(of);
  return { kind: 'all', parts: [{ kind: 'any', parts: [{ kind: 'all', parts: words.map(of) }, asCode] }, ...others] };
}

/** Every row that passes the lookup passes one of these. Undefined where no term is needed, as for `-word`. */
export function neededTerms(lookup: Lookup): TermLookup[] | undefined {
  if (lookup.kind === 'term') return [lookup];
  if (lookup.kind === 'not') return undefined;
  const parts = (lookup.kind === 'phrase' ? lookup.words : lookup.parts).map(neededTerms);
  const needed = parts.filter((part) => part !== undefined);
  if (lookup.kind === 'any') return needed.length === parts.length ? needed.flat() : undefined;
  // A longer word is usually a rarer one.
  const shortest = (part: TermLookup[]): number =>
    Math.min(...part.flatMap(({ terms }) => terms).map(({ length }) => length));
  return needed.sort((a, b) => shortest(b) - shortest(a))[0];
}

export function hasTerm({ terms, isPrefix }: TermLookup, term: string): boolean {
  return isPrefix ? terms.some((prefix) => term.startsWith(prefix)) : terms.includes(term);
}
