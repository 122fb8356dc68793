import { failure, type SluiceError } from '../base/errors.ts';
import { wordsOf } from './word-forms.ts';

const LONGEST_QUERY = 2000;
const SHOWN_AROUND_A_FAULT = 20;

/** What was typed between two spaces. It is several words where punctuation joins them, as in `WH-1000XM5`. */
export interface Word {
  kind: 'word';
  words: string[];
  isPrefix: boolean;
  /** Where it ends in the text. */
  end: number;
}

export interface Phrase {
  kind: 'phrase';
  words: string[];
}

/** Tests of any kind, joined by and, or and not. */
export type Logic<Leaf> =
  | Leaf
  | { kind: 'not'; part: Logic<Leaf> }
  | { kind: 'all'; parts: Logic<Leaf>[] }
  | { kind: 'any'; parts: Logic<Leaf>[] };

export type Query = Logic<Word | Phrase>;

type Operator = '(' | ')' | 'OR' | 'AND' | 'NOT';
type Token = { at: number } & (Word | Phrase | { kind: Operator });
type Fault = 'unclosed_quote' | 'unpaired_parenthesis' | 'word_expected' | 'misplaced_star';

const OPERATORS = new Map<string, Operator>([
  ['(', '('],
  [')', ')'],
  ['OR', 'OR'],
  ['ИЛИ', 'OR'],
  ['|', 'OR'],
  ['AND', 'AND'],
  ['NOT', 'NOT'],
]);

// A dash with a space after it is punctuation, and so is the inch mark in 12".
const TOKEN =
  /(?<minus>[-−–—](?=[\p{L}\p{N}("«“„]))|«(?<angled>[^»]*)»|["“„](?<quoted>[^"“”]*)["“”]|(?<unclosed>["«“„])|[()|]|(?:[^\s()|"«“„]|(?<=\d)")+/gu;

function faultAt(text: string, at: number, fault: Fault): SluiceError {
  const [before, after] = [
    text.slice(Math.max(0, at - SHOWN_AROUND_A_FAULT), at),
    text.slice(at, at + SHOWN_AROUND_A_FAULT),
  ];
  return failure(fault, { at: at + 1, place: `${before}▸${after}` });
}

function* tokensOf(text: string): Generator<Token> {
  for (const { 0: written, index: at, groups = {} } of text.matchAll(TOKEN)) {
    const operator = groups.minus ? 'NOT' : OPERATORS.get(written);
    const isPhrase = (groups.angled ?? groups.quoted) !== undefined;
    // Inside quotes a * is part of a name, unless it looks like a prefix's.
    const star = written.search(isPhrase ? /(?<=[\p{L}\p{N}])\*(?![\p{L}\p{N}*])/u : /\*(?=.*[\p{L}\p{N}])/u);
    const words = wordsOf(written);
    if (groups.unclosed) throw faultAt(text, at, 'unclosed_quote');
    if (star >= 0) throw faultAt(text, at + star, 'misplaced_star');
    if (isPhrase && words.length === 0) throw faultAt(text, at + 1, 'word_expected');
    if (operator) yield { kind: operator, at };
    else if (isPhrase) yield { kind: 'phrase', words, at };
    else if (words.length > 0)
      yield { kind: 'word', words, isPrefix: written.includes('*'), at, end: at + written.length };
  }
}

function joined(kind: 'all' | 'any', parts: Query[]): Query {
  return parts.length === 1 ? (parts[0] as Query) : { kind, parts };
}

/** Words that stand side by side bind more tightly than OR, so `a b OR c` is `(a b) OR c`. */
function parsed(text: string): Query {
  const tokens = [...tokensOf(text)];
  const takes = (kind: Operator): boolean => tokens[0]?.kind === kind && tokens.shift() !== undefined;

  const alternatives = (): Query => {
    const parts = [sequence()];
    while (takes('OR')) parts.push(sequence());
    return joined('any', parts);
  };
  const sequence = (): Query => {
    const parts = [operand()];
    while (takes('AND') || !['OR', ')'].includes(tokens[0]?.kind ?? ')')) parts.push(operand());
    return joined('all', parts);
  };
  const operand = (): Query => {
    const token = tokens.shift();
    if (token?.kind === 'word' || token?.kind === 'phrase') return token;
    if (token?.kind === 'NOT') return { kind: 'not', part: operand() };
    if (token?.kind !== '(') throw faultAt(text, token?.at ?? text.length, 'word_expected');
    const inner = alternatives();
    if (!takes(')')) throw faultAt(text, token.at, 'unpaired_parenthesis');
    return inner;
  };

  const query = alternatives();
  const [extra] = tokens;
  if (extra) throw faultAt(text, extra.at, 'unpaired_parenthesis');
  return query;
}

/** Undefined for a text with no words. Throws an error that points at the place if it cannot be parsed. */
export function parseQuery(text: string): Query | undefined {
  if (text.length > LONGEST_QUERY) throw failure('search_too_long', { most: LONGEST_QUERY });
  return wordsOf(text).length > 0 ? parsed(text) : undefined;
}

/** The tests that speak for a row, which leaves out those under a "not". */
export function wantedIn<Leaf extends { kind: 'word' | 'phrase' | 'term' }>(logic: Logic<Leaf>): Leaf[] {
  if ('part' in logic) return [];
  return 'parts' in logic ? logic.parts.flatMap(wantedIn<Leaf>) : [logic];
}
