import { asList } from '../../portable.ts';
import { path } from '../lib/api.ts';
import { currentRoute, go, linkTo, linkWith } from '../lib/route.ts';
import type { AnswerOf } from '../lib/types.ts';
import { currencyFor } from '../money/currency.ts';

export type Answer = AnswerOf<'GET /search'>;
export type Row = Answer['items'][number];
export type Shape = Answer['shape'];

/** A search as the API takes it. The address holds all of it but the currency, which the browser remembers. */
export interface Asked {
  in: string;
  text: string;
  source_id: string;
  filter: string[];
  sort: string;
  currency: string | undefined;
  best: 'true' | undefined;
  timezone: string;
}

export function askedOf(list: string): Asked {
  const { query } = currentRoute();
  return {
    in: list,
    text: query.get('text') ?? '',
    source_id: query.get('source_id') ?? '',
    filter: query.getAll('filter'),
    sort: query.get('sort') ?? '',
    currency: currencyFor(list),
    best: query.get('best') === 'true' ? 'true' : undefined,
    timezone: Intl.DateTimeFormat().resolvedOptions().timeZone,
  };
}

/** Starts from the address as it is now, since another filter may have been set since the last render. */
export function changeFilters(change: (filters: string[]) => string[], how?: 'replace'): void {
  const earlier = currentRoute().query.getAll('filter');
  const filter = change(earlier);
  // Back does not step through each digit of a range.
  go({ filter }, how ?? (filter.length === earlier.length ? 'replace' : 'push'));
}

/** A field of a row that holds a list of texts. A search may be of any collection, so its rows' fields have no types. */
export function textsIn(field: unknown): string[] {
  return asList(field).filter((value) => typeof value === 'string');
}

export function linkToPage(list: string, id: string): string {
  return linkTo(path`browse/${list}/${id}`);
}

/** Opens the row over the list that it is in. */
export function linkToRow({ _id }: Row): string {
  return linkWith({ row: _id });
}
