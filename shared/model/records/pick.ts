import { cached } from '../../base/cache.ts';
import { asList, present, unique } from '../../base/lists.ts';
import { cleanText } from '../../values/text.ts';
import { partnerAt } from './joined.ts';
import { isObject, type RawObject, type RawRecord, type RawValue, textOf } from './raw.ts';

/** A key, attribute, header, dotted path, or column number from 0. */
export type FieldName = string | number;
/** Of several, the first that is there. A null among them says that a sheet may have none. */
export type FieldNames = FieldName | (FieldName | null)[];

export function namesIn(field: FieldNames | null | undefined): FieldName[] {
  return asList<FieldName | null>(field).filter(present);
}

/** Names compare without case or stray spaces. The same few are asked for on every record, hence the cache. */
export const foldName = cached(5000, (name) => cleanText(name).toLowerCase().replace(/^@/, ''));

/** Whether a column had no header, and so was named for its place, as `column_3` is. */
export function isUnheaded(column: string): boolean {
  return /^column_\d+$/.test(column);
}

function findKey(object: RawObject, name: string): string | undefined {
  if (Object.hasOwn(object, name)) return name;
  const wanted = foldName(name);
  const keys = Object.keys(object);
  return keys.find((key) => foldName(key) === wanted) ?? keys.find((key) => foldName(key) === `g:${wanted}`);
}

/** How many steps of a path the object's keys span, the most first. Trying every start of a long path would be quadratic. */
function stepsInKeys(object: RawObject): number[] {
  const dotted = Object.keys(object).filter((key) => key.includes('.'));
  return unique([1, ...dotted.map((key) => key.split('.').length)]).sort((a, b) => b - a);
}

export function pickPath(value: RawValue | undefined, path: string): RawValue | undefined {
  if (Array.isArray(value)) {
    const [, index, rest] = /^(\d+)(?:\.(.+))?$/.exec(path) ?? [];
    if (index) return rest ? pickPath(value[Number(index)], rest) : value[Number(index)];
    const found = value.flatMap((element) => pickPath(element, path)).filter(present);
    return found.length > 1 ? found : found[0];
  }
  if (!isObject(value) || !path) return undefined;
  const whole = findKey(value, path);
  if (whole !== undefined) return value[whole];
  if (!path.includes('.')) return undefined;
  // A key may itself hold dots, so the longest key that exists wins.
  const steps = path.split('.');
  for (const count of stepsInKeys(value)) {
    const key = findKey(value, steps.slice(0, count).join('.'));
    if (key !== undefined) return pickPath(value[key], steps.slice(count).join('.'));
  }
  return undefined;
}

/** Every row of a table asks for the same few columns, and a table may have hundreds. */
const foundColumns = new WeakMap<string[], Map<string, string | undefined>>();

function searchColumns(columns: string[], field: string): string | undefined {
  const wanted = foldName(field);
  const named = columns.includes(field) ? field : columns.find((column) => foldName(column) === wanted);
  return named ?? (/^\d+$/.test(field) ? columns[Number(field)] : undefined);
}

export function findColumn(columns: string[], field: FieldNames): string | undefined {
  if (Array.isArray(field))
    return namesIn(field)
      .map((one) => findColumn(columns, one))
      .find(present);
  if (typeof field === 'number') return columns[field];
  const found = foundColumns.get(columns) ?? new Map<string, string | undefined>();
  if (!found.has(field)) foundColumns.set(columns, found.set(field, searchColumns(columns, field)));
  return found.get(field);
}

/** A value together with the name that it was found under, which for a table is its header. */
export interface Cell {
  name: string;
  value: RawValue | undefined;
}

/** A cell's text on one line, or the empty string. */
export function cleanTextOf({ value }: Cell): string {
  return cleanText(textOf(value) ?? '');
}

export function pick(record: RawRecord, field: FieldNames | null): Cell {
  if (field === null || Array.isArray(field)) {
    const cells = namesIn(field).map((one) => pick(record, one));
    return cells.find(({ value }) => textOf(value)) ?? cells.at(-1) ?? { name: '', value: undefined };
  }
  const { data, origin } = record;
  const joined = origin.joins && partnerAt(record, String(field));
  if (joined) return { name: String(field), value: pick(joined.partner, joined.field).value };
  if (!origin.columns) return { name: String(field), value: pickPath(data, String(field)) };
  const column = findColumn(origin.columns, field);
  const value = column !== undefined && Object.hasOwn(data, column) ? data[column] : undefined;
  return { name: column ?? String(field), value };
}
