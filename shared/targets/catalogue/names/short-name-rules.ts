import { inWords } from '../../../base/notices.ts';
import { isCommonGivenName, isCommonSurname, isGivenName, isSurname } from './census.ts';
import { OWN_NAMES } from './common-words.ts';
import { isEverydayWord, isPlainWord, isRare } from './dictionary.ts';
import { isInitial, isParticle, namesEnsemble, person } from './person-rules.ts';
import { byKeys, inOtherScripts, onlyIf, type Rule, SHORTEST_WITH_TYPO, typo } from './rules.ts';
import { bySound, type Spelling, skeleton, spell } from './spelling.ts';

/** A surname this long is seldom an unrelated act's whole name. */
const RARELY_A_WORD = 9;

/** "Los Rodriguez" is a band's whole name. */
const loneWord = ({ words, isGroup, isStageName }: Spelling): string[] =>
  words.length === 1 && !isGroup && !isStageName ? words.filter((word) => !OWN_NAMES.has(word)) : [];
/** A band is not cut down to one of its words, nor a duo to one of its members. Vanity 6 has no surname. */
const isOnePerson = ({ isGroup, members, words, letters }: Spelling): boolean =>
  !isGroup && members === 1 && words.filter((word) => !isParticle(word)).length < 4 && !/\d/.test(letters);
const surnameOf = (name: Spelling): string[] => (isOnePerson(name) ? [person(name)?.surname ?? ''] : []);
const bySurnameSound = (words: string[]): string[] =>
  words.filter(({ length }) => length > 3).map((word) => (skeleton(word).length > 4 ? skeleton(word) : bySound(word)));

/** With no given name to bear it out, a surname must be all but the same: Mario is not Manuel Marie. */
function isSurnameOf(lone: Spelling, full: Spelling): boolean {
  const [[first = ''], [surname = '']] = [full.words, surnameOf(full)];
  // Mr. Conte is a stage name.
  if (lone.titles && lone.titles !== full.titles) return false;
  // Wonder is Stevie's surname, but Criminal is not Smooth's.
  if (isEverydayWord(lone.letters) || isEverydayWord(surname)) return lone.letters === surname && isGivenName(first);
  const isTransliterated =
    inOtherScripts(lone, full) && (surname.length > 5 || bySound(lone.letters) === bySound(surname));
  if (lone.letters === surname || isTransliterated || skeleton(surname).length > 6) return true;
  const evenedOut = (word: string): string => word.replace(/y/g, 'i').replace(/([^aeiou])\1/g, '$1');
  return surname.length > 5 && evenedOut(lone.letters) === evenedOut(surname);
}

const surnameAlone: Rule = byKeys(
  inWords('surname_alone'),
  0.6,
  (name) => bySurnameSound(surnameOf(name)),
  (name) => bySurnameSound(loneWord(name)),
);

const asWholeNames = (words: string[]): Spelling[] =>
  words.filter(({ length }) => length >= SHORTEST_WITH_TYPO - 1).map(spell);

/** Presly for Elvis Presley. Freeman is a surname of its own, and no slip for Freedman. */
const misspeltSurname: Rule = {
  reason: inWords('surname_one_letter_apart'),
  score: 0.55,
  stored: (name) => asWholeNames(surnameOf(name)).flatMap(typo.stored),
  asked: (name) => asWholeNames(loneWord(name)).flatMap(typo.asked),
  holds: (a, b) =>
    asWholeNames(loneWord(a).filter(isRare)).some((word) =>
      asWholeNames(surnameOf(b).filter((surname) => surname.length > 7 || isSurname(surname))).some(
        (surname) => word.letters[0] === surname.letters[0] && typo.holds(word, surname),
      ),
    ),
};

/** Composers go by their surnames, and by three names in full: Ludwig van Beethoven, Пётр Ильич Чайковский. */
const fullNameOfSurname: Rule = onlyIf(
  byKeys(
    inWords('full_name_of_surname'),
    0.6,
    (name) => bySurnameSound(loneWord(name)),
    (name) => {
      const { given = [], surname = '' } = person(name) ?? {};
      return given.length > 1 || surname.length >= RARELY_A_WORD ? bySurnameSound(surnameOf(name)) : [];
    },
  ),
  (full, lone) =>
    lone.letters.length > 4 &&
    !isCommonSurname(lone.letters) &&
    (lone.letters.length >= RARELY_A_WORD || !isEverydayWord(full.words[0] ?? '')) &&
    isSurnameOf(lone, full),
);

/** A common given name and an initial, as in Eric B., fit too many. */
function upToLastInitial({ words }: Spelling): string[] {
  const [head, last = ''] = [words.slice(0, -1).join(' '), words.at(-1)];
  return head.length > 2 && !isCommonGivenName(words[0] ?? '') && !/\d/.test(last) ? [`${head} ${last[0]}`] : [];
}

/** François K., Hyper On Exp. */
const lastWordCutShort: Rule = onlyIf(
  byKeys(inWords('last_word_cut'), 0.55, upToLastInitial),
  ({ letters, words }, full) =>
    letters.length > 4 &&
    full.letters.length > letters.length + 1 &&
    full.letters.startsWith(letters) &&
    !isSurname(words.at(-1) ?? ''),
);

const firstWordAlone: Rule = onlyIf(
  byKeys(
    inWords('first_word_alone'),
    0.5,
    (name) =>
      name.words.length > 1 && isOnePerson(name) ? name.words.slice(0, 1).filter(({ length }) => length > 3) : [],
    loneWord,
  ),
  ({ letters, titles }) => !titles && isRare(letters),
);

const acronym: Rule = byKeys(
  inWords('an_acronym'),
  0.45,
  (name) =>
    (name.members > 1 && namesEnsemble(name) ? [] : [name.words, name.written])
      .filter((all) => all.length > 2 && all.some(({ length }) => length > 2))
      .map((all) => all.map(([initial]) => initial).join('')),
  ({ letters, inCapitals, isStageName }) =>
    inCapitals && !isStageName && /^\p{L}{3,5}$/u.test(letters) ? [letters] : [],
);

const lastNameOf = (name: Spelling): string[] => [...loneWord(name), ...surnameOf(name)];

/** C. Franssen is Stanny, and L. Llorca is Llorca: credits go by the given name, and sleeves need not. */
const otherInitial: Rule = onlyIf(
  byKeys(
    inWords('rare_surname'),
    0.5,
    (name) => bySurnameSound(lastNameOf(name)),
    (name) => (name.words.slice(0, -1).every((word) => isInitial(word)) ? bySurnameSound(surnameOf(name)) : []),
  ),
  (a, b) =>
    b.words[0]?.length !== 1 &&
    surnameOf(a).some((word) => word.length > 4 && isRare(word) && lastNameOf(b).includes(word)),
);

/** The Coldcut Crew is Coldcut. Beside a name, as in Massimo Freccia, the word is more likely someone else's too. */
const amongPlainWords: Rule = onlyIf(
  byKeys(
    inWords('name_inside_other'),
    0.5,
    ({ words }) => (words.length === 1 ? words.filter(({ length }) => length > 3) : []),
    ({ words }) => (words.length > 1 && words.length < 7 ? words : []),
  ),
  (long, lone) =>
    long.members === 1 &&
    !namesEnsemble(long) &&
    (long.titles === lone.titles || !lone.titles) &&
    !lone.isGroup &&
    isRare(lone.letters) &&
    long.words.every((word) => word === lone.letters || isPlainWord(word)),
);

/**
 * One word is little to go on, so each counts only if it points to so many names. Most go one way only, from a short
 * incoming name to a full stored one: both ways doubles the false alarms.
 */
export const SHORT_NAME_RULES: Rule[] = [
  { ...onlyIf(surnameAlone, isSurnameOf), weak: 5 },
  { ...lastWordCutShort, weak: 3 },
  ...[firstWordAlone, acronym, misspeltSurname, fullNameOfSurname, otherInitial, amongPlainWords].map((rule) => ({
    ...rule,
    weak: 1,
  })),
];
