import { cached } from '../base/cache.ts';
import { ownValue } from '../base/compare.ts';
import { termHash } from '../base/hash.ts';
import { asList, present, unique } from '../base/lists.ts';
import type { AnyRow } from '../model/change.ts';
import type { Searchable } from '../model/store.ts';
import { codeOf, modelsFrom, partsOfModel, soundTerms } from './spellings.ts';
import { formsOf, wordsOf } from './word-forms.ts';

const MOST_TERMS = 8000;
const MOST_WORDS = 30_000;

/** What follows these words in a title is what the thing is for, not what it is: "Чехол для iPhone 15". */
const MEANT_FOR = new Set(['для', 'под', 'совместим', 'for', 'fits', 'compatible']);
/** A title with one of these words is of that accessory, whatever else it names: "iPhone 15 Silicone Case". */
const ACCESSORIES = new Set(['чехол', 'накладка', 'стекло', 'пленка', 'ремешок', 'case', 'protector', 'strap']);

export const WORDS = '_search.words';
export const SEQUENCE = '_search.sequence';

export interface SearchTerms {
  words: string[];
  /** How many of them, at the start, are from the title or are codes. */
  title: number;
  /** How many of those are from the part of the title that says what the thing is. */
  head: number;
  /** The number of words in the title. */
  length: number;
  /** For phrases: a line for each text, in which each word stands as the hashes of its forms. */
  sequence: string;
}

export function codeTerm(text: string): string {
  return codeOf(wordsOf(text));
}

/** No word has this shape, so a text cannot ask for it. */
export function linkTerm(id: unknown): string {
  return `@${id}`;
}

/** The fields that a row's terms follow from. */
export function termFields({ title, fields, codes = [], links = [] }: Searchable): string[] {
  return unique([...title, ...fields, ...codes, ...links.map(({ field }) => field)]);
}

/** As four characters. A phrase's words are checked exactly, so a collision could only misjudge their order. */
function hashOf(term: string): string {
  const hash = termHash(term);
  return Buffer.from([hash >>> 16, hash >>> 8, hash]).toString('base64url');
}

/** Matches a `sequence` in which these words, each given by its terms, stand side by side. MongoDB reads it too. */
export function phrasePattern(words: string[][]): string {
  return words.map((terms) => `(?:${terms.map(hashOf).join('|')})`).join('\\S* \\S*');
}

interface StoredWord {
  terms: string[];
  hashes: string;
}

function analyse(word: string, isInName: boolean): StoredWord {
  const forms = [...formsOf(word), ...(isInName ? soundTerms(word, 'stored') : [])];
  // A prefix may be longer than any stem. The dot keeps the word from passing for another word's stem.
  const asWritten = forms.includes(word) ? [] : [`${word}.`];
  const terms = [...forms, ...asWritten, ...(isInName ? partsOfModel(word) : [])];
  return { terms, hashes: forms.map(hashOf).join('') };
}

const wordInName = cached(50_000, (word) => analyse(word, true));
const wordInText = cached(50_000, (word) => analyse(word, false));

export function storedWord(word: string, isInName: boolean): StoredWord {
  return isInName ? wordInName(word) : wordInText(word);
}

interface Passage {
  words: string[];
  isName: boolean;
}

function termsIn({ words, isName }: Passage): string[] {
  const models = isName ? words.flatMap((_word, start) => modelsFrom(words, start).map(({ model }) => model)) : [];
  return [...unique(words).flatMap((word) => storedWord(word, isName).terms), ...models];
}

function headOf({ words, isName }: Passage): Passage {
  if (!isName) return { words, isName };
  const end = words.findIndex((word, at) => at > 0 && MEANT_FOR.has(word));
  const accessories = words.filter((word) => ACCESSORIES.has(word));
  return { words: end >= 0 ? words.slice(0, end) : accessories.length > 0 ? accessories : words, isName };
}

export function isNameField({ ofNames = false, body }: Searchable, field: string): boolean {
  return ofNames && field !== body;
}

export function searchTerms(row: AnyRow, searchable: Searchable): SearchTerms {
  const { title, fields, codes = [], links = [] } = searchable;
  const textsIn = (field: string): string[] =>
    asList(ownValue(row, field))
      .filter((value) => typeof value === 'string' || typeof value === 'number')
      .map(String);
  const passagesIn = (field: string): Passage[] =>
    textsIn(field).map((text) => ({
      words: wordsOf(text).slice(0, MOST_WORDS),
      isName: isNameField(searchable, field),
    }));
  const titles = title.flatMap(passagesIn);
  // The body goes last, so that it is what a very long row loses the end of.
  const others = fields.flatMap(passagesIn).sort((a, b) => Number(b.isName) - Number(a.isName));

  const head = unique([
    ...codes.flatMap(textsIn).map(codeTerm).filter(Boolean),
    ...titles.map(headOf).flatMap(termsIn),
  ]);
  const first = unique([...head, ...titles.flatMap(termsIn)]);
  const linked = links.flatMap(({ field }) => asList(row[field]).filter(present)).map(linkTerm);
  return {
    words: unique([...first, ...linked, ...others.flatMap(termsIn)]).slice(0, MOST_TERMS),
    title: first.length,
    head: head.length,
    length: titles[0]?.words.length ?? 0,
    sequence: [...titles, ...others]
      .map(({ words, isName }) => words.map((word) => storedWord(word, isName).hashes).join(' '))
      .join('\n'),
  };
}
