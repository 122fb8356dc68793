import type { Document } from 'mongodb';
import { failure } from '../base/errors.ts';
import { unique } from '../base/lists.ts';
import { nearestKey } from '../base/nearest.ts';
import { notice } from '../base/notices.ts';
import { quote } from '../base/warnings.ts';
import type { AnyRow } from '../model/change.ts';
import { aggregateFound } from './aggregate.ts';
import { declaredFields } from './declared.ts';
import { LISTED } from './money.ts';
import { fieldCalled, placesOf } from './paths.ts';
import { knownFields, type Scope, type Search } from './search.ts';

/** The fields that rows can be filtered and ordered by, whether or not any row has them yet. */
function searchFields({ searchable, money }: Scope): string[] {
  return [...declaredFields(searchable), ...(money?.converts ? Object.values(LISTED) : [])];
}

function broughtNames({ searchable: { links = [] } }: Scope): string[] {
  return links.flatMap(({ brings = {} }) => Object.keys(brings));
}

function anyRow(search: Search, condition: Document): Promise<AnyRow | null> {
  const { scope } = search;
  const everyRow = { ...search, scope: { ...scope, money: undefined }, text: undefined, filters: [] };
  return aggregateFound({ ...everyRow, always: [scope.within, condition] }, [{ $limit: 1 }]).next();
}

/** Where the rows hold a field. Undefined if there are rows and none has it. */
async function placeOf(search: Search, name: string): Promise<string | undefined> {
  const field = fieldCalled(name, knownFields(search.scope));
  if (searchFields(search.scope).includes(field)) return field;
  const row = await anyRow(search, { $or: placesOf(field).map((place) => ({ [place]: { $exists: true } })) });
  if (!row && (await anyRow(search, {}))) return undefined;
  return placesOf(field).find((place) => Object.hasOwn(row ?? {}, place)) ?? field;
}

/** A field that a selection adds once it has found and ordered its rows. */
function isAddedLast(scope: Scope, name: string): boolean {
  return [...broughtNames(scope), ...(scope.computed?.fields ?? [])].includes(name);
}

/**
 * Where the rows hold a field that a user has named. Throws if none has it, since a misspelt field would look like a
 * search with no results, or a column with no values.
 */
export async function storedField(search: Search, name: string): Promise<string> {
  const { scope } = search;
  const place = await placeOf(search, name);
  if (place) return place;
  if (isAddedLast(scope, name)) throw failure('field_added_last', { field: name });
  throw failure('unknown_field', { collection: scope.collection, field: fieldCalled(name, knownFields(scope)) });
}

/** The same for a column, which may also be a field that the selection adds. */
export async function shownField(search: Search, name: string): Promise<string> {
  return isAddedLast(search.scope, name.split('.')[0] ?? name) ? name : storedField(search, name);
}

/** The fields that a user's column names stand for. Those in `own` are the caller's, and need be in no row. */
export async function shownFields(search: Search, names: string[], own: string[] = []): Promise<string[]> {
  const fields: string[] = [];
  for (const name of names.map((written) => written.trim()).filter(Boolean))
    fields.push(own.includes(name) ? name : await shownField(search, name));
  return unique(fields);
}

/** JSONata takes a misspelt name for an empty value. */
export async function refuseUnknownNames(search: Search): Promise<void> {
  const { scope } = search;
  for (const { field, name } of scope.computed?.neededNames() ?? []) {
    if (broughtNames(scope).includes(name) || (await placeOf(search, name))) continue;
    const known = [...searchFields(scope), ...broughtNames(scope), ...Object.keys((await anyRow(search, {})) ?? {})];
    const meant = nearestKey(name, known);
    const cause = meant ? notice('name_misspelt', { name, meant }) : notice('name_unknown', { name });
    throw failure('bad_expression', { field: quote(field), cause });
  }
}

/** Throws if a filter, the order or an expression names a field that no row has. */
export async function refuseUnknownFields(search: Search): Promise<void> {
  const named = unique([...search.filters.map(({ field }) => field), ...(search.sort?.keys() ?? [])]);
  for (const field of named) await storedField(search, field);
  await refuseUnknownNames(search);
}
