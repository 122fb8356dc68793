import type { Rarity } from './rarity.ts';
import { type Report, type Signature, wordsOf } from './signature.ts';

const HEADLINE_WEIGHT = 3;
const RARITY_POWER = 1.3;

/** A signature, weighed by how common its terms are now. */
export interface Profile {
  signature: Signature;
  at: number;
  /** Of its terms, in their order. */
  initials: string;
  /** Of each term, from 0 to 1. */
  rarities: Map<string, number>;
  /** TF-IDF, of length one, the heaviest term first. */
  weights: Map<string, number>;
}

export function profileOf({ signature, at }: Report, rarity: Rarity): Profile {
  const counts = new Map<string, number>();
  for (const term of wordsOf(signature.headline)) counts.set(term, (counts.get(term) ?? 0) + HEADLINE_WEIGHT);
  for (const term of wordsOf(signature.lead)) counts.set(term, (counts.get(term) ?? 0) + 1);
  const rarities = new Map([...counts.keys()].map((term) => [term, rarity.of(term) ** RARITY_POWER]));
  const weighed = [...counts]
    .map(([term, count]) => ({ term, weight: (1 + Math.log(count)) * (rarities.get(term) ?? 0) }))
    .sort((a, b) => b.weight - a.weight);
  const length = Math.hypot(...weighed.map(({ weight }) => weight));
  const weights = new Map(weighed.map(({ term, weight }) => [term, weight / length]));
  const initials = `${signature.headline} . ${signature.lead}`.replace(/(\S)\S* ?/g, '$1');
  return { signature, at: Number(at), initials, rarities, weights };
}

export function cosine(a: Profile, b: Profile): number {
  let sum = 0;
  for (const [term, weight] of a.weights) sum += weight * (b.weights.get(term) ?? 0);
  return sum;
}
