import { failure } from '../base/errors.ts';
import { quote } from '../base/warnings.ts';
import type { Selection } from '../model/selection.ts';
import type { Searchable } from '../model/store.ts';
import { alsoInFor } from './declared.ts';
import { byField, containing, type FieldFilters, type FieldTypes, type Filter, parseFilter } from './filters.ts';
import type { Clock } from './periods.ts';
import { parseQuery, type Query } from './query.ts';

/** What it takes to read a selection of one collection. */
export interface Vocabulary {
  searchable: Searchable;
  types: FieldTypes;
  dates: Clock;
  facets?: string[];
}

export interface ParsedSelection {
  query: Query | undefined;
  filters: FieldFilters[];
}

/** A text such as "!!!" has no words, but may be a name, so it is looked for in the title as it is. */
function inTitle({ title, fields }: Searchable, text: string): FieldFilters {
  const [field = '_id'] = [...title, ...fields];
  return { field, required: [{ kind: 'contains', pattern: containing(text) }], alternatives: [] };
}

export function readFilter({ searchable, types, dates, facets }: Vocabulary, written: string): Filter {
  const filter = parseFilter(written, types, dates, facets);
  return { ...filter, alsoIn: alsoInFor(searchable, filter.field) };
}

export function hasRelativeDates(vocabulary: Vocabulary, { filters = [] }: Selection): boolean {
  return filters.some((filter) => readFilter(vocabulary, filter).dependsOnTime);
}

/** Throws if the text or a filter cannot be used. */
export function parseSelection(vocabulary: Vocabulary, { text = '', filters = [] }: Selection): ParsedSelection {
  const query = parseQuery(text);
  const parsed = byField(filters.map((filter) => readFilter(vocabulary, filter)));
  return { query, filters: !query && text.trim() ? [...parsed, inTitle(vocabulary.searchable, text.trim())] : parsed };
}

/** `compute` from the `NAME=EXPRESSION` pairs of a command line or an address. */
export function computeFrom(pairs: string[]): Record<string, string> {
  const entries = pairs.map((pair) => {
    const [, written = '', text] = /^([^=]*)=\s*(\S.*)$/s.exec(pair) ?? [];
    const field = written.trim();
    if (!field || !text) throw failure('bad_compute_pair', { pair: quote(pair) });
    return [field, text];
  });
  const twice = entries.find(([field], place) => entries.findIndex(([other]) => other === field) < place);
  if (twice) throw failure('computed_twice', { field: quote(twice[0]) });
  return Object.fromEntries(entries);
}
