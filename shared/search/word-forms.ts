import { stemmer as englishStemmer } from '@orama/stemmers/english';
import { stemmer as russianStemmer } from '@orama/stemmers/russian';
import { cached } from '../base/cache.ts';
import { unique } from '../base/lists.ts';
import { englishStem } from './languages/english.ts';
import { hasKazakhLetter, infinitives, inRussianLetters, likelyStems, nounStems } from './languages/kazakh.ts';
import { type Paradigm, type Reading, russianReadings } from './languages/russian.ts';

const ENGLISH = /^[a-z]+$/;
const RUSSIAN = /^[а-я]+$/;
const KAZAKH = /^[а-яәғқңөұүһі]+$/;

/** A term is a stem and one of these. English and Kazakh stems have the first, so банктер meets банками. */
const MARKS: Record<Paradigm, string> = { hard: '.', soft: ',', adjective: ':', verb: ';' };

/**
 * In Russian letters a short Kazakh stem is often another word: мәрте would be a form of март, and қазақ would find казак.
 * A query that has Kazakh letters was typed with care, so it needs a longer one.
 */
const SHORTEST_RESPELT = { stored: 5, asked: 6 };

/** In lower case, with ё as е, and with no accents. Kazakh і is often typed as a Latin i. */
export function folded(text: string): string {
  return text
    .toLowerCase()
    .normalize('NFD')
    .replace(/(?<=[a-z])\p{M}+|(?<=[аеиоуыэюя])\u0301/gu, '')
    .normalize()
    .replaceAll('ё', 'е')
    .replace(/(?<=[а-яәғқңөұүһ])i|(?<![a-z])i(?=[а-яәғқңөұүһ])/g, 'і');
}

export function wordsOf(text: string): string[] {
  return folded(text).match(/[\p{L}\p{M}\p{N}]{1,40}/gu) ?? [];
}

function termOf({ stem, paradigm }: Reading): string {
  return stem + MARKS[paradigm];
}

function plainTerm(stem: string): string {
  return stem + MARKS.hard;
}

function russianTerms(word: string): string[] {
  return russianReadings(word).map(termOf);
}

/** The terms of a word with Kazakh letters, in Russian ones. Its ending may be of either language, as in ҚазМұнайГаза. */
function respeltTerms(word: string, kazakhStems: string[], shortest: number): string[] {
  const readings = [
    ...kazakhStems.map((stem): Reading => ({ stem: inRussianLetters(stem), paradigm: 'hard' })),
    ...russianReadings(inRussianLetters(word)),
  ];
  return readings.filter(({ stem }) => stem.length >= shortest).map(termOf);
}

function storedTerms(word: string): string[] {
  if (ENGLISH.test(word)) return [plainTerm(englishStem(word))];
  if (!KAZAKH.test(word)) return [word];
  const stems = [...nounStems(word), ...infinitives(word)];
  const inRussian = hasKazakhLetter(word)
    ? [plainTerm(inRussianLetters(word)), ...respeltTerms(word, stems, SHORTEST_RESPELT.stored)]
    : russianTerms(word);
  return unique([...inRussian, ...stems.map(plainTerm)]);
}

/**
 * The terms that a row's word is stored under. A text may mix languages, and many Kazakh words are spelt with Russian
 * letters alone, so each word is read in every language that it may be of.
 */
export const formsOf = cached(50_000, storedTerms);

/** Format 2 stored a stemmer's stems, with no mark. Asking for those too finds the rows whose terms are yet to be rebuilt. */
function termsOfFormat2(word: string): string[] {
  if (ENGLISH.test(word)) return [englishStemmer(word)];
  if (!RUSSIAN.test(word)) return [word];
  return [russianStemmer(word), ...russianReadings(word).map(({ stem }) => stem)];
}

/** The terms that a query's word is looked up by. It finds a row's word if one of them is among that word's forms. */
export function askedForms(word: string): string[] {
  if (!KAZAKH.test(word)) return unique([...formsOf(word), ...termsOfFormat2(word)]);
  const stems = likelyStems(word);
  const inRussian = hasKazakhLetter(word) ? respeltTerms(word, stems, SHORTEST_RESPELT.asked) : russianTerms(word);
  return unique([...inRussian, ...stems.map(plainTerm), ...termsOfFormat2(word)]);
}

/** The same for the start of a word. */
export function askedPrefixes(start: string): string[] {
  return start.length < SHORTEST_RESPELT.asked ? [start] : [start, inRussianLetters(start)];
}
