import type { Document } from 'mongodb';
import { unique } from '../base/lists.ts';
import { escapeRegExp } from '../base/regexp.ts';
import type { Store } from '../model/store.ts';
import { idsWhere, rowsOf } from './any-rows.ts';
import { searchableOf, withLinked } from './declared.ts';
import { type Leaf, type Lookup, lookupFor, neededTerms } from './lookups.ts';
import { type Query, type Word, wantedIn } from './query.ts';
import { scoreFor } from './score.ts';
import { termsOf } from './stored-terms.ts';
import { linkTerm, SEQUENCE, WORDS } from './terms.ts';

/** A query as conditions on a collection's terms. */
export interface TextMatch {
  lookup: Lookup;
  condition: Document;
  /** The index to go through, where no term narrows the rows. */
  hint: Document | undefined;
  /** An expression that is higher for a better match. */
  score: Document;
}

function startingWith(prefix: string): RegExp {
  return new RegExp(`^${escapeRegExp(prefix)}`);
}

function conditionOfLeaf(leaf: Leaf): Document {
  if (leaf.kind === 'phrase') return { $and: leaf.words.map(conditionOfLeaf), [SEQUENCE]: { $regex: leaf.pattern } };
  return { [WORDS]: { $in: leaf.isPrefix ? leaf.terms.map(startingWith) : leaf.terms } };
}

async function conditionOf(lookup: Lookup, ofLeaf: (leaf: Leaf) => Document | Promise<Document>): Promise<Document> {
  if (lookup.kind === 'term' || lookup.kind === 'phrase') return ofLeaf(lookup);
  if (lookup.kind === 'not') return { $nor: [await conditionOf(lookup.part, ofLeaf)] };
  const parts = await Promise.all(lookup.parts.map((part) => conditionOf(part, ofLeaf)));
  return lookup.kind === 'all' ? { $and: parts } : { $or: parts };
}

/** Links are followed as they are now, so a decision, a rename or a merge leaves no other row's terms to mend. */
async function havingOrLinkedTo(store: Store, path: [string, ...string[]], own: Document): Promise<Document> {
  const { links = [] } = searchableOf(store, path[0]);
  const collections = unique(links.map(({ to }) => to)).filter((to) => !path.includes(to));
  const linked = await Promise.all(
    collections.map(async (to) => idsWhere(termsOf(store, to), await havingOrLinkedTo(store, [to, ...path], own))),
  );
  const terms = linked.flat().map(linkTerm);
  return terms.length > 0 ? { $or: [own, { [WORDS]: { $in: terms } }] } : own;
}

async function foundBy(store: Store, collection: string, leaf: Leaf): Promise<Document> {
  const own = await havingOrLinkedTo(store, [collection], conditionOfLeaf(leaf));
  const { linkedFrom } = searchableOf(store, collection);
  if (!linkedFrom) return own;
  const { collection: from, field } = linkedFrom;
  const linking = await idsWhere(
    termsOf(store, from),
    await havingOrLinkedTo(store, [from, collection], conditionOfLeaf(leaf)),
  );
  return { $or: [own, { _id: { $in: await rowsOf(store, from).distinct(field, { _id: { $in: linking } }) } }] };
}

export async function matchText(store: Store, collection: string, query: Query): Promise<TextMatch> {
  const searchable = searchableOf(store, collection);
  const lookup = lookupFor(query, searchable);
  const condition = await conditionOf(lookup, (leaf) => foundBy(store, collection, leaf));
  const hint = neededTerms(lookup) ? undefined : { _id: 1 };
  return { lookup, condition, hint, score: scoreFor(query, lookup, searchable) };
}

async function occurs(store: Store, collection: string, word: Word): Promise<boolean> {
  const condition = await conditionOf(lookupFor(word, searchableOf(store, collection)), conditionOfLeaf);
  for (const name of withLinked(store, collection))
    if (await termsOf(store, name).findOne(condition, { projection: { _id: 1 } })) return true;
  return false;
}

/**
 * The text with a `*` after each word that rows have only the start of, as when a name is still being typed. This
 * depends on what is stored, so it is a rewriting that is shown to the user, and no part of what a query means.
 */
export async function completeText(store: Store, collection: string, text: string, query: Query): Promise<string> {
  const words = wantedIn(query).filter((leaf) => leaf.kind === 'word');
  const isStart = async (word: Word): Promise<boolean> =>
    !word.isPrefix &&
    /\D/.test(word.words.join('')) &&
    !(await occurs(store, collection, word)) &&
    occurs(store, collection, { ...word, isPrefix: true });
  const areStarts = await Promise.all(words.map(isStart));
  return words
    .filter((_word, at) => areStarts[at])
    .reduceRight((completed, { end }) => `${completed.slice(0, end)}*${completed.slice(end)}`, text);
}
