import { MAX_STORED_DEPTH } from '../../base/limits.ts';
import type { Notice } from '../../base/notices.ts';
import type { DateOrder } from '../../values/date.ts';
import type { DecimalMark } from '../../values/number.ts';
import type { SaleClock } from '../../values/sale.ts';

/** A value as the file has it. From XML, attributes are under `@name` and text beside them under `#text`. */
export type RawValue = string | number | boolean | null | RawValue[] | RawObject;
export interface RawObject {
  [key: string]: RawValue;
}

export const XML_DIALECTS = ['rss', 'atom', 'yml', 'google', 'commerceml', 'sitemap', 'generic'] as const;
export type DialectName = (typeof XML_DIALECTS)[number] | 'jsonfeed' | 'product' | 'page' | 'plain';

export interface Notation {
  decimal?: DecimalMark | undefined;
  dateOrder?: DateOrder | undefined;
}

/**
 * By setting, such as `priceField`: the column that it stands for, or the columns that are read together. Keys that do not
 * end in `Field`, such as `ownId` and `saleEnds`, are for columns that no setting names.
 */
export type ChosenColumns = Record<string, string | string[]>;

/** What the records of one file, sheet or page have in common. */
export interface Origin {
  dialect: DialectName;
  /** What relative links are resolved against. */
  base?: string | undefined;
  /** What the file names beside its records, for prices that name no currency. */
  currency?: string | undefined;
  /** A table's headers, in order. */
  columns?: string[];
  /** How a column writes numbers and dates, where some of its values need that settled. */
  spellings?: Record<string, Notation>;
  /** Which column the target took for which setting, by their headers and values. */
  chosen?: ChosenColumns | undefined;
  /** The joined files, by name. A record has its partners under the same names in `inherited.partners`. */
  joins?: Record<string, Origin> | undefined;
}

/** What a source's expressions give for one record. */
export interface Computed {
  values: RawObject;
  /** The first expression that failed. The record is then rejected. */
  failure?: Notice | undefined;
  warnings?: Notice[] | undefined;
  /** What they give once a sale has started or ended. */
  later?: { from: number; computed: Computed } | undefined;
}

export interface RawRecord {
  data: RawObject;
  origin: Origin;
  /** What the record takes from elsewhere in its file, such as its category's name. */
  inherited?: RawObject | undefined;
  /** What its target fetched for it from elsewhere. Never part of the checksum. */
  supplement?: RawObject | undefined;
  /** It follows from the record and the mapping, so it need not be part of the checksum. */
  computed?: Computed | undefined;
  /** Where a person finds it, such as "Sheet1, row 12". Never part of the checksum. */
  place: string;
  /** Another record of the same fetch has this link, so the link identifies neither. */
  sharedLink?: boolean | undefined;
  /** Why the record could not be read. `data` then holds an excerpt. */
  problem?: Notice | undefined;
  /** Upsert sets it to its chunk's time, so that a chunk always gives the same rows. Never part of the checksum. */
  clock?: SaleClock | undefined;
}

export function isObject(value: unknown): value is RawObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Sets an own property even where the key is `__proto__`. */
export function setKey<T>(object: Record<string, T>, key: string, value: T): void {
  if (key === '__proto__')
    Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });
  else object[key] = value;
}

/** The first text in a value, trimmed. Undefined where there is none. */
export function textOf(value: RawValue | undefined): string | undefined {
  if (typeof value === 'string') return value.trim() || undefined;
  if (value === null || value === undefined) return undefined;
  if (Array.isArray(value)) return firstTextOf(value);
  return typeof value === 'object' ? textOf(value['#text']) : String(value);
}

function firstTextOf(values: RawValue[]): string | undefined {
  for (const value of values) {
    const text = textOf(value);
    if (text) return text;
  }
  return undefined;
}

function addTexts(value: RawValue | undefined, texts: string[]): void {
  if (Array.isArray(value)) {
    for (const element of value) addTexts(element, texts);
    return;
  }
  const text = textOf(value);
  if (text) texts.push(text);
}

export function textsOf(value: RawValue | undefined): string[] {
  const texts: string[] = [];
  addTexts(value, texts);
  return texts;
}

/** A child of the value, or of the first of several. */
export function childOf(value: RawValue | undefined, key: string): RawValue | undefined {
  const parent = Array.isArray(value) ? value[0] : value;
  return isObject(parent) && Object.hasOwn(parent, key) ? parent[key] : undefined;
}

/** The value's text or, where it is an object, that of the first of these children: "Acme" and `{ name: "Acme" }` alike. */
export function textOrChild(value: RawValue | undefined, ...keys: string[]): string | undefined {
  return textOf(value) ?? firstTextOf(keys.map((key) => childOf(value, key) ?? null));
}

/** The first of these keys that holds any text. */
export function firstFilled(data: RawObject, ...keys: string[]): RawValue | undefined {
  for (const key of keys) if (textOf(data[key])) return data[key];
  return undefined;
}

/** A key that MongoDB can store, index and query: no dot, no leading "$", no NUL. */
export function safeKey(key: string): string {
  if (key && !/[$.\0]|^__/.test(key)) return key;
  return key.replace(/^\$|[.\0]/g, '_').replace(/^__proto__$/, '_proto_') || '_';
}

export function nestsDeeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== 'object' || value === null || value instanceof Date) return false;
  if (levels === 0) return true;
  for (const child of Array.isArray(value) ? value : Object.values(value))
    if (typeof child === 'object' && nestsDeeperThan(levels - 1, child)) return true;
  return false;
}

/** A copy that MongoDB can store. What lies too deep for that is kept as JSON text. */
export function withSafeKeys(value: RawValue, levels: number = MAX_STORED_DEPTH): RawValue {
  if (typeof value !== 'object' || value === null) return value;
  if (levels === 0) return JSON.stringify(value);
  if (Array.isArray(value)) return value.map((element) => withSafeKeys(element, levels - 1));
  return Object.fromEntries(
    Object.entries(value).map(([key, child]) => [safeKey(key), withSafeKeys(child, levels - 1)]),
  );
}

/** The name that a mapped field is stored under: `dimensions.width` is `dimensions_width`. */
export function storedName(field: string): string {
  return safeKey(field.replace(/(^|\.)@/g, '$1'));
}
