/** Kazakh adds suffixes in a fixed order, and a suffix's first letter follows from the sound before it. */
import { unique } from '../../base/lists.ts';

const VOWEL = 'аәеоөұүыіэюяиу';
/** и, у and ю end in a glide, so they take the suffixes of consonants too: су, суы, судың. */
const GLIDE = 'рйуию';
const NASAL = 'мнң';
const VOICED = `${GLIDE}${NASAL}лжзь`;
/** б, в, г and д end only borrowed words, and are voiceless there. */
const VOICELESS = 'пкқтсшщчцфхһбвгд';
const CONSONANT = VOICED + VOICELESS;

/** Patterns that split a word into a stem and a suffix. As in grammars, a capital stands for a back or a front sound: ҒА is ға or ге. */
function suffix(...variants: [after: string, ending: string][]): RegExp[] {
  const spelt = (ending: string): string =>
    ending
      .replaceAll('ҒА', '(?:ға|ге)')
      .replaceAll('ҚА', '(?:қа|ке)')
      .replaceAll('АҒЫ', '(?:ағы|егі)')
      .replaceAll('АҚ', '(?:ақ|ек)')
      .replaceAll('А', '[ае]')
      .replaceAll('Ы', '[ыі]');
  return variants.map(([after, ending]) => new RegExp(`^(.+[${after}])(?:${spelt(ending)})$`));
}

const PLURAL = suffix([VOWEL + GLIDE, 'лАр'], [`${NASAL}лжзиуь`, 'дАр'], [VOICELESS, 'тАр']);
const HIS = suffix([VOWEL, 'сЫ'], [CONSONANT, 'Ы']);
const MY_OR_YOUR = suffix([VOWEL, 'м|ң|мЫз|ңЫз'], [CONSONANT, 'Ым|Ың|ЫмЫз|ЫңЫз']);
/** With them are "that is in" (қаладағы), "like" (таудай) and "belonging to" (банктікі), which stand in the same place. */
const CASE = suffix(
  [VOWEL, 'нЫң?|нікі'],
  [NASAL, 'нЫң|нАн|дЫ|дікі'],
  [`${GLIDE}лжзь`, 'дЫң?|дікі'],
  [`${VOWEL}${GLIDE}лжзь`, 'дАн'],
  [VOWEL + VOICED, 'ҒА|дА|дАҒЫ|дАй'],
  [VOICELESS, 'тЫң?|ҚА|тА|тАн|тАҒЫ|тАй|тікі|пен|пенен'],
  [`${VOWEL}${GLIDE}${NASAL}ль`, 'мен|менен'],
  ['жз', 'бен|бенен'],
);
const CASE_AFTER_HIS = suffix(['ыі', 'н|нА|ндА|нАн|ндАҒЫ|ндАй']);
const CASE_AFTER_MY = suffix(['мң', 'А']);
/** "I am", "you are" and "we are": студентпін. */
const PERSON = suffix(
  [VOWEL + VOICED, 'мЫн'],
  [`${NASAL}жз`, 'бЫн|бЫз'],
  [VOICELESS, 'пЫн|пЫз'],
  [VOWEL + CONSONANT, 'сЫң'],
);

/** The tenses and participles that news is written in. */
const TENSE = suffix(
  [VOWEL + VOICED, 'дЫ|ҒАн'],
  [VOICELESS, 'тЫ|ҚАн|пАҚ(?:шЫ)?'],
  [VOWEL, 'п|птЫ|йдЫ|йтЫн'],
  [`${CONSONANT}ғ`, 'Ып|ЫптЫ|АдЫ|АтЫн'],
  [`${VOWEL}${GLIDE}л`, 'мАҚ(?:шЫ)?'],
  [`${NASAL}жз`, 'бАҚ(?:шЫ)?'],
);

const DEVOICED: Record<string, string> = { б: 'п', г: 'к', ғ: 'қ' };
const VOICED_BEFORE_VOWEL: Record<string, string> = { п: 'б', к: 'г', қ: 'ғ' };

/** These lose their last vowel before a suffix that starts with one: халық, халқы. */
const SHORTENED = new Map(
  'халық орын ауыз мұрын мойын қарын ерін қойын ерік бөрік көрік мүлік құлық ырық нарық әріп ғұрып дауыс қауіп қалып'
    .split(' ')
    .map((noun) => [noun.slice(0, -2) + noun.slice(-1), noun]),
);

const RUSSIAN_LETTERS: Record<string, string> = {
  ә: 'а',
  ғ: 'г',
  қ: 'к',
  ң: 'н',
  ө: 'о',
  ұ: 'у',
  ү: 'у',
  һ: 'х',
  і: 'и',
};

/** As people type it on a Russian keyboard, and as Russian news writes a Kazakh name: қазмұнайгаз is казмунайгаз. */
export function inRussianLetters(word: string): string {
  return word.replace(/[әғқңөұүһі]/g, (letter) => RUSSIAN_LETTERS[letter] ?? letter);
}

export function hasKazakhLetter(word: string): boolean {
  return /[әғқңөұүһі]/.test(word);
}

/**
 * A word that may be Russian has to keep every rule to pass for Kazakh: its suffix agrees with the stem's last vowel, so
 * частей is not from час, and a stem of two letters is one like ел or су, so дом is not from до.
 */
function isWellFormed(stem: string, word: string): boolean {
  if (hasKazakhLetter(word)) return true;
  if (stem.length === 2 && !/^[аео]|[иу]$/.test(stem)) return false;
  const ending = word.slice(stem.length);
  // The instrumental has no variant with а, and a stem with и or a soft consonant may take either.
  if (/^[мбп]ен/.test(ending) || /и[^аеоы]*$|[нр][кг]$|ь$/.test(stem)) return true;
  return ending.includes('е') === /е[^аоы]*$/.test(stem);
}

function without(suffixes: RegExp[], words: string[]): string[] {
  return words.flatMap((word) =>
    suffixes.flatMap((pattern) => pattern.exec(word)?.[1] ?? []).filter((stem) => isWellFormed(stem, word)),
  );
}

/** Also undoes what a suffix's vowel does to the stem: кітабы is from кітап. Borrowed words keep theirs: клубы. */
function withoutPossessive(suffixes: RegExp[], words: string[]): string[] {
  const devoiced = words.map((word) =>
    word.replace(/[бгғ](?=[ыі](?:[мң](?:[ыі]з)?)?$)/, (last) => DEVOICED[last] ?? last),
  );
  return without(suffixes, unique([...words, ...devoiced])).map((stem) => SHORTENED.get(stem) ?? stem);
}

/** A borrowed word loses a soft sign or one of two last letters before a suffix: моделі, конгреске. */
function asBorrowed(stem: string, word: string): string[] {
  if (/[еио]л$|бл$|[аы]р$/.test(stem) && word[stem.length] === 'і') return [`${stem}ь`];
  return /(?:гре|це|пре|кла)с$/.test(stem) ? [`${stem}с`] : [];
}

/** Every stem that a word may have if it is a noun, the word itself and partly stripped forms included. */
export function nounStems(word: string, { withPersons } = { withPersons: true }): string[] {
  const caseless = [word, ...without(withPersons ? [...CASE, ...PERSON] : CASE, [word])];
  const his = without(CASE_AFTER_HIS, [word]);
  const mine = withPersons ? withoutPossessive(MY_OR_YOUR, [...caseless, ...without(CASE_AFTER_MY, [word])]) : [];
  const owned = [...caseless, ...withoutPossessive(HIS, [...caseless, ...his]), ...mine];
  const stems = [...owned, ...his, ...without(PLURAL, owned)];
  return unique([...stems, ...stems.filter((stem) => stem !== word).flatMap((stem) => asBorrowed(stem, word))]);
}

function infinitiveOf(stem: string): string {
  if (/[ыі]$/.test(stem)) return `${stem.slice(0, -1)}у`;
  if (stem.endsWith('й')) return `${stem.slice(0, -1)}ю`;
  return `${stem.replace(/(?<=[аәеоөұүыі])[пкқ]$/, (last) => VOICED_BEFORE_VOWEL[last] ?? last)}у`;
}

/** The dictionary forms that a word may have if it is a verb: көтерді and көтерген are көтеру. */
export function infinitives(word: string): string[] {
  return unique(without(TENSE, [word]).map(infinitiveOf));
}

/**
 * The stems that a word very likely has. Many short nouns only look inflected: теңге is not the dative of тең, nor
 * білім "my біл". So a short stem is believed only before a long suffix, and the first and second persons never are.
 */
export function likelyStems(word: string): string[] {
  const isLikely = (stem: string): boolean => stem.length >= 4 || word.length - stem.length >= 3;
  return [
    word,
    ...nounStems(word, { withPersons: false }).filter(isLikely),
    ...without(TENSE, [word]).filter(isLikely).map(infinitiveOf),
  ];
}

/** One stem for all of a word's forms, at the price of joining some other words. */
export function shortestStem(word: string): string {
  const [shortest] = [...nounStems(word, { withPersons: false }), ...without(TENSE, [word])]
    .filter((stem) => stem !== word)
    .sort((a, b) => a.length - b.length);
  return shortest ? shortestStem(shortest) : word.replace(/[бгғ]$/, (last) => DEVOICED[last] ?? last);
}

const RUSSIAN_PARTICLE = /^(?:[вискоу]|на|по|из|за|от|до|не|для|что)$/;

/** Whether a text is in Kazakh. A Russian text may quote Kazakh names, but it has more of its own short words. */
export function isKazakh(words: string[]): boolean {
  const kazakh = words.filter(hasKazakhLetter).length;
  return kazakh > Math.max(words.length / 10, words.filter((word) => RUSSIAN_PARTICLE.test(word)).length);
}
