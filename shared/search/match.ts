import { addTo } from '../base/lists.ts';
import type { AnyRow } from '../model/change.ts';
import type { Selection } from '../model/selection.ts';
import type { Searchable } from '../model/store.ts';
import { namingLink } from './declared.ts';
import { type FieldFilters, passesField } from './filters.ts';
import { linkedNames, type Names } from './links.ts';
import { hasTerm, type Leaf, type Lookup, lookupFor, neededTerms } from './lookups.ts';
import { parseSelection, type Vocabulary } from './selection.ts';
import { type SearchTerms, searchTerms } from './terms.ts';

/** A row, with what other rows add to it. `candidatesOf` in `related.ts` reads that from the database. */
export interface Candidate {
  row: AnyRow;
  names?: Names;
  /** Of the rows whose words find it too. */
  linkedTerms?: SearchTerms[];
}

interface RowTerms {
  words: Set<string>;
  sequence: string;
}

function hasLeaf(row: RowTerms, leaf: Leaf): boolean {
  if (leaf.kind === 'phrase')
    return leaf.words.every((word) => hasLeaf(row, word)) && new RegExp(leaf.pattern).test(row.sequence);
  if (leaf.isPrefix) return [...row.words].some((word) => hasTerm(leaf, word));
  return leaf.terms.some((term) => row.words.has(term));
}

function holds(lookup: Lookup, terms: RowTerms[]): boolean {
  if (lookup.kind === 'not') return !holds(lookup.part, terms);
  if (lookup.kind === 'all') return lookup.parts.every((part) => holds(part, terms));
  if (lookup.kind === 'any') return lookup.parts.some((part) => holds(part, terms));
  return terms.some((own) => hasLeaf(own, lookup));
}

/**
 * Tells in memory which selections a row is in, as a search of the database would. Selections are indexed by the terms
 * that they need, so a row is tested only against those that it might be in.
 */
export class Matcher {
  readonly hasText: boolean;
  private readonly searchable: Searchable;
  private readonly selections: { lookup: Lookup | undefined; filters: FieldFilters[] }[];
  private readonly byTerm = new Map<string, number[]>();
  private readonly byPrefix = new Map<string, number[]>();
  private readonly prefixLengths = new Set<number>();
  private readonly needingNoTerm: number[] = [];

  /** Throws if a text or a filter cannot be used. Relative dates are fixed now. */
  constructor(vocabulary: Vocabulary, selections: Selection[]) {
    this.searchable = vocabulary.searchable;
    this.selections = selections.map((selection, position) => {
      const { query, filters } = parseSelection(vocabulary, selection);
      const lookup = query && lookupFor(query, this.searchable);
      this.index(lookup, position);
      return { lookup, filters };
    });
    this.hasText = this.selections.some(({ lookup }) => lookup);
  }

  /** The positions of the selections that the row is in, in ascending order. */
  matching({ row, names = {}, linkedTerms = [] }: Candidate): number[] {
    const stored = this.hasText ? [searchTerms(row, this.searchable), ...linkedTerms] : [];
    const terms = stored.map(({ words, sequence }) => ({ words: new Set(words), sequence }));
    const passes = (own: FieldFilters): boolean => {
      const link = namingLink(this.searchable, own.field);
      return passesField(row, own, link && linkedNames(row, names, link));
    };
    return this.possibleFor(stored).filter((position) => {
      const { lookup, filters = [] } = this.selections[position] ?? {};
      return filters.every(passes) && (!lookup || holds(lookup, terms));
    });
  }

  private index(lookup: Lookup | undefined, position: number): void {
    const needed = lookup && neededTerms(lookup);
    if (!needed) this.needingNoTerm.push(position);
    for (const { terms, isPrefix } of needed ?? []) {
      for (const term of terms) {
        addTo(isPrefix ? this.byPrefix : this.byTerm, term, position);
        if (isPrefix) this.prefixLengths.add(term.length);
      }
    }
  }

  private possibleFor(stored: SearchTerms[]): number[] {
    const possible = new Set(this.needingNoTerm);
    const add = (position: number): unknown => possible.add(position);
    for (const term of stored.flatMap(({ words }) => words)) {
      this.byTerm.get(term)?.forEach(add);
      for (const length of this.prefixLengths)
        if (length <= term.length) this.byPrefix.get(term.slice(0, length))?.forEach(add);
    }
    return [...possible].sort((a, b) => a - b);
  }
}
