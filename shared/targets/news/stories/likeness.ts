import { HOUR } from '../../../base/limits.ts';
import type { Rarity } from './rarity.ts';
import { nameOf, type Signature, termsOf, wordsOf } from './signature.ts';

const HEADLINE_WEIGHT = 3;
const HEADLINES_SHARE = 0.3;
const RARITY_POWER = 1.3;
/** Reports further apart than this, with other figures, are two issues of a regular report. */
const ANOTHER_ISSUE = 12 * HOUR;
/** Texts as alike as this were filled into one form, and only what was filled in says whether the event is the same. */
const SAME_TEXT = 0.7;
const SAME_HEADLINE = 0.55;
const FOR_A_BARE_HEADLINE = 0.9;
const FOR_OTHER_PARTICULARS = 0.6;

export interface Profile {
  signature: Signature;
  at: number;
  /** TF-IDF, of length one, the heaviest term first. */
  weights: Map<string, number>;
}

export function profileOf(signature: Signature, at: Date, rarity: Rarity): Profile {
  const counts = new Map<string, number>();
  for (const term of wordsOf(signature.headline)) counts.set(term, (counts.get(term) ?? 0) + HEADLINE_WEIGHT);
  for (const term of wordsOf(signature.lead)) counts.set(term, (counts.get(term) ?? 0) + 1);
  const weights = [...counts]
    .map(([term, count]) => ({ term, weight: (1 + Math.log(count)) * rarity.of(term) ** RARITY_POWER }))
    .sort((a, b) => b.weight - a.weight);
  const length = Math.hypot(...weights.map(({ weight }) => weight));
  return { signature, at: Number(at), weights: new Map(weights.map(({ term, weight }) => [term, weight / length])) };
}

export function cosine(a: Profile, b: Profile): number {
  let sum = 0;
  for (const [term, weight] of a.weights) sum += weight * (b.weights.get(term) ?? 0);
  return sum;
}

/** One outlet rounds 541.27 to 541.3, and another cuts it to 541. */
function isSameFigure(a: string, b: string): boolean {
  const decimals = Math.min(...[a, b].map((figure) => figure.split('.')[1]?.length ?? 0));
  return a === b || Math.abs(Number(a) - Number(b)) < 0.99 * 10 ** -decimals;
}

function lacking(figures: string, other: Signature): string[] {
  return wordsOf(figures).filter((figure) => !wordsOf(other.figures).some((own) => isSameFigure(figure, own)));
}

function namesAnother({ names }: Signature, other: Signature): boolean {
  const mentioned = termsOf(other).map(nameOf);
  return wordsOf(names).some(
    (name) => !mentioned.some((word) => word.startsWith(name) || (word.length > 2 && name.startsWith(word))),
  );
}

function haveOtherDays(a: Signature, b: Signature): boolean {
  return a.days !== '' && b.days !== '' && !wordsOf(a.days).some((day) => wordsOf(b.days).includes(day));
}

function haveOtherFigures(a: Signature, b: Signature): boolean {
  const [onlyInA, onlyInB] = [lacking(a.figures, b), lacking(b.figures, a)];
  const shared = wordsOf(a.figures).length - onlyInA.length;
  const isMeasured = (figures: string[]): boolean => figures.some((figure) => figure.includes('.'));
  return Math.min(onlyInA.length, onlyInB.length) > shared || (isMeasured(onlyInA) && isMeasured(onlyInB));
}

/** The share of the longer headline that is in the other. */
function headlineOverlap(a: Signature, b: Signature): number {
  const [inA, inB] = [wordsOf(a.headline), wordsOf(b.headline)];
  return inA.filter((term) => inB.includes(term)).length / Math.max(inA.length, inB.length, 1);
}

/** How much of one's headline, by weight, the other mentions. Articles on one subject share words; those on one event share these. */
function headlineCovered({ signature, weights }: Profile, other: Profile): number {
  const sum = (terms: string[]): number => terms.reduce((total, term) => total + (weights.get(term) ?? 0), 0);
  const terms = wordsOf(signature.headline);
  return sum(terms.filter((term) => other.weights.has(term))) / (sum(terms) || 1);
}

/** Two or three common words are much of an article that has no text, so there even one name more counts against a match. */
function trustIn(a: Signature, b: Signature): number {
  if (a.lead && b.lead) return 1;
  const hasOwnName = (!a.lead && namesAnother(a, b)) || (!b.lead && namesAnother(b, a));
  return FOR_A_BARE_HEADLINE * (hasOwnName ? FOR_OTHER_PARTICULARS : 1);
}

/** From 0 to 1 by their words, or null where their days, figures or names show that they report different events. */
export function likeness(first: Profile, second: Profile): number | null {
  const [a, b] = [first.signature, second.signature];
  if (haveOtherDays(a, b) || (Math.abs(first.at - second.at) > ANOTHER_ISSUE && haveOtherFigures(a, b))) return null;
  const byText = cosine(first, second);
  const byHeadlines = (headlineCovered(first, second) + headlineCovered(second, first)) / 2;
  const byWords = trustIn(a, b) * ((1 - HEADLINES_SHARE) * byText + HEADLINES_SHARE * byHeadlines);
  const figuresDisagree = lacking(a.headlineFigures, b).length > 0 && lacking(b.headlineFigures, a).length > 0;
  if (!figuresDisagree && !(namesAnother(a, b) && namesAnother(b, a))) return byWords;
  return byText > SAME_TEXT || headlineOverlap(a, b) > SAME_HEADLINE ? null : byWords * FOR_OTHER_PARTICULARS;
}
