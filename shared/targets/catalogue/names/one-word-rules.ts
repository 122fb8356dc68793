import { inWords } from '../../../base/notices.ts';
import { isRare } from './dictionary.ts';
import {
  areTwoTyposApart,
  byKeys,
  isOneTypo,
  longestOf,
  onlyIf,
  type Rule,
  SHORTEST_WITH_TYPO,
  typo,
} from './rules.ts';
import { type Spelling, skeleton } from './spelling.ts';

const SHORTEST_WITH_TWO_TYPOS = 10;

const sorted = (letters: string): string => [...letters].sort().join('');

const consonants = ({ words, letters }: Spelling): string[] =>
  words.length === 1 && letters.length > 3 && letters.length < SHORTEST_WITH_TYPO
    ? [`=${letters[0]}${sorted(letters.replace(/[aeiouy]/g, ''))}`]
    : [];

/** Too short for any typo, but not for swapped letters or, in six, a wrong vowel. The last letter tells Alesso from Alessi. */
const slipInShortWord: Rule = onlyIf(byKeys(typo.reason, typo.score, consonants), (a, b) => {
  const isSwap = sorted(a.letters) === sorted(b.letters) && !a.inCapitals;
  const isWrongVowel = longestOf(a, b) === SHORTEST_WITH_TYPO - 1 && a.letters.at(-1) === b.letters.at(-1);
  return isOneTypo(a.letters, b.letters) && (isSwap || isWrongVowel);
});

const ends = ({ words, letters }: Spelling): string[] =>
  words.length === 1 && letters.length >= SHORTEST_WITH_TWO_TYPOS - 2 && !/\d/.test(letters)
    ? [`<${letters.slice(0, 4)}`, `>${letters[0]}${letters.slice(-4)}`]
    : [];

/** A consonant may be lost or out of place, but another one makes another name, as in Stockbridge and Stonebridge. */
const keepsConsonants = (a: string, b: string): boolean =>
  sorted(a) === sorted(b) || (a.length !== b.length && isOneTypo(a, b));

const twoSlipsInLongWord: Rule = onlyIf(
  byKeys(inWords('two_letters_apart'), 0.65, ends),
  (a, b) =>
    areTwoTyposApart(a, b, SHORTEST_WITH_TWO_TYPOS) && keepsConsonants(skeleton(a.letters), skeleton(b.letters)),
);

/** Slips in a name of one word, which count only if what came in is no word or name itself. */
export const ONE_WORD_RULES: Rule[] = [slipInShortWord, twoSlipsInLongWord].map((rule) =>
  onlyIf(rule, (a, b) => isRare(a.letters) && a.titles === b.titles),
);
