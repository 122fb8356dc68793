import type { Document } from 'mongodb';
import { escapeRegExp } from '../base/regexp.ts';
import type { Searchable } from '../model/store.ts';
import { type Lookup, type PhraseLookup, phraseLookup, type TermLookup } from './lookups.ts';
import { type Query, wantedIn } from './query.ts';
import { SEQUENCE, WORDS } from './terms.ts';

/** The words that were typed side by side. */
function runsIn(query: Query): string[][] {
  if (query.kind === 'any') return query.parts.flatMap(runsIn);
  if (query.kind !== 'all') return [];
  const run = query.parts.flatMap((part) => (part.kind === 'word' ? part.words : []));
  return [...(run.length > 1 ? [run] : []), ...query.parts.flatMap(runsIn)];
}

function isAmong(list: string, { terms, isPrefix }: TermLookup): Document {
  if (!isPrefix) return { $gt: [{ $size: { $setIntersection: [list, terms] } }, 0] };
  const regex = `^(?:${terms.map(escapeRegExp).join('|')})`;
  return { $anyElementTrue: { $map: { input: list, in: { $regexMatch: { input: '$$this', regex } } } } };
}

function isInFirstLine({ pattern }: PhraseLookup): Document {
  return { $regexMatch: { input: `$${SEQUENCE}`, regex: `^.*${pattern}` } };
}

/**
 * A row gets a point for each word in its title, another if that is in the part which says what the thing is, and one
 * for words that its title has in the order typed.
 */
export function scoreFor(query: Query, lookup: Lookup, searchable: Searchable): Document {
  const wanted = wantedIn(lookup);
  const words = wanted.flatMap((leaf) => (leaf.kind === 'term' ? leaf : leaf.words));
  const phrases = [
    ...wanted.filter((leaf) => leaf.kind === 'phrase'),
    ...runsIn(query).map((run) => phraseLookup(run, searchable)),
  ];
  const tests = [
    ...words.flatMap((word) => [isAmong('$$title', word), isAmong('$$head', word)]),
    ...(searchable.title.length > 0 ? phrases.map(isInFirstLine) : []),
  ];
  // Terms that an earlier release stored have no `head` until they are renewed.
  const first = (count: string): Document => ({ $slice: [`$${WORDS}`, { $ifNull: [`$_search.${count}`, 0] }] });
  const vars = { title: first('title'), head: first('head') };
  return { $let: { vars, in: { $add: [0, ...tests.map((test) => ({ $toInt: test }))] } } };
}
