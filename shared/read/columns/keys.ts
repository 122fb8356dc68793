import { pickPath } from '../../model/records/pick.ts';
import { isObject, type RawObject, type RawValue, textOf } from '../../model/records/raw.ts';
import { DESCRIPTION_RANK, isSureHeader, isWrapper, meaningOf } from './headers.ts';

function keysIn(key: string, value: RawValue | undefined): string[] {
  const inner = Array.isArray(value) ? value[0] : value;
  if (!isObject(inner) || textOf(inner)) return [key];
  // A list under "attributes" holds names and values of its own.
  if (inner === value && isWrapper(key)) return keysOf(inner).map((child) => `${key}.${child}`);
  return isSureHeader(key) ? Object.keys(inner).map((child) => `${key}.${child}`) : [key];
}

function namesTitle(key: string): boolean {
  return (meaningOf(key).ranks.title ?? Infinity) < DESCRIPTION_RANK;
}

/**
 * A familiar key that holds an object stands for the keys inside: `price.amount`, `artist.name`, `fields.title`. Those inside a
 * wrapper such as `details` come last, and give no title to a record that has one.
 */
export function keysOf(data: RawObject): string[] {
  const [own, wrapped]: [string[], string[]] = [[], []];
  for (const [key, value] of Object.entries(data))
    (isObject(value) && isWrapper(key) && !isSureHeader(key) ? wrapped : own).push(...keysIn(key, value));
  return wrapped.length > 0 && own.some(namesTitle)
    ? [...own, ...wrapped.filter((key) => !namesTitle(key))]
    : [...own, ...wrapped];
}

function pathsIn(path: string, value: RawValue | undefined): string[] {
  const inner = Array.isArray(value) ? value[0] : value;
  if (!isObject(inner) || textOf(inner)) return [path];
  return Object.entries(inner).flatMap(([key, child]) => pathsIn(`${path}.${key}`, child));
}

/** The paths to the values inside the objects that `keysOf` leaves closed. */
export function closedKeysOf(data: RawObject): string[] {
  return keysOf(data).flatMap((key) => pathsIn(key, pickPath(data, key)).filter((path) => path !== key));
}
