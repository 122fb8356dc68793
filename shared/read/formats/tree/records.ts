import { failure, type SluiceError } from '../../../base/errors.ts';
import { addTo, present } from '../../../base/lists.ts';
import { type Notice, notice, someOf } from '../../../base/notices.ts';
import { quote } from '../../../base/warnings.ts';
import type { Feed, ReadOptions } from '../../../model/format.ts';
import { whichOf } from '../../../model/questions.ts';
import { pickPath } from '../../../model/records/pick.ts';
import { isObject, type Origin, type RawObject, type RawRecord, type RawValue } from '../../../model/records/raw.ts';
import type { Settings } from '../../../model/source.ts';
import { USUAL_KEYS } from '../../dialects/plain.ts';
import { findFileCurrency } from '../../envelope/currency.ts';
import { entriesAround, plainName } from '../../envelope/entries.ts';
import { errorAnswer, findFailure, isBareError, isErrorName } from '../../envelope/failure.ts';
import { findContinuation, pointerIn, THINGS } from '../../envelope/paging.ts';
import { ANY_DEPTH, fitsPattern, recordName, unreadRecords } from '../any-depth.ts';

const WRAPPER = /^(?:data|result|response|payload|_embedded)$/i;
const LIST = new RegExp(`^(?:data|list|${THINGS})$`);
const ABOUT_ANSWER = /^(?:links|meta|metadata|paging|pagination)$/;

/** GraphQL answers nest their lists deeply. */
const DEEPEST_LIST = 8;

interface Found {
  value: RawValue;
  /** Its key, in a dictionary of records. */
  key?: string;
}

function listPaths(object: RawObject, depth: number): string[] {
  return Object.entries(object).flatMap(([key, value]) => {
    if (Array.isArray(value)) return value.some(isObject) ? [key] : [];
    return isObject(value) && depth > 1 ? listPaths(value, depth - 1).map((path) => `${key}.${path}`) : [];
  });
}

/** Errors, links and page numbers come in lists and objects too, and are records only where nothing else is. */
function isAboutAnswer(path: string): boolean {
  return path.split('.').some((key) => isErrorName(plainName(key)) || ABOUT_ANSWER.test(plainName(key)));
}

function looksLikeRecord(value: RawValue, { idField, titleField, nameField }: Settings): boolean {
  const names = [idField, titleField, nameField, ...USUAL_KEYS.id, ...USUAL_KEYS.title].filter(present);
  return names
    .map((name) => pickPath(value, String(name)))
    .some((found) => present(found) && typeof found !== 'object');
}

function recordsIn(value: RawValue): Found[] {
  if (Array.isArray(value)) return value.map((element) => ({ value: element }));
  const entries = isObject(value) ? Object.entries(value) : [];
  const isDictionary = entries.every(([, child]) => child === null || isObject(child));
  return isObject(value) && isDictionary ? entries.map(([key, child]) => ({ key, value: child ?? {} })) : [{ value }];
}

/** The lists under the keys that fit a path with `**`, by their own paths. The lists themselves are not searched. */
function findAtAnyDepth(document: RawValue, pattern: string): Map<string, RawValue[]> {
  const lists = new Map<string, RawValue[]>();
  function visit(value: RawValue, path: string): void {
    if (Array.isArray(value)) for (const element of value) visit(element, path);
    if (!isObject(value)) return;
    for (const [key, child] of Object.entries(value)) {
      if (typeof child !== 'object' || child === null) continue;
      if (fitsPattern(pattern, path + key)) addTo(lists, path + key, child);
      else visit(child, `${path}${key}.`);
    }
  }
  visit(document, '');
  return lists;
}

function unreadLists(document: RawValue, itemPath: string): Notice | undefined {
  const name = recordName(itemPath);
  const found = name ? [...findAtAnyDepth(document, `${ANY_DEPTH}.${name}`)] : [];
  if (found.length < 2) return undefined;
  const places = found.map(([path, lists]) => {
    const records = lists.flatMap(recordsIn);
    return { path, records: records.length, first: records[0]?.value };
  });
  return unreadRecords(itemPath, places);
}

function needsItemPath(cause: Notice, document: RawValue): SluiceError {
  const paths = isObject(document) ? listPaths(document, DEEPEST_LIST) : [];
  return paths.length > 0
    ? failure('path_needed', { cause, paths: someOf(paths) }).asking(whichOf('itemPath', paths))
    : failure('path_needed', { cause, paths: notice('none') });
}

/** The records of one document. */
interface Listing {
  found: Found[];
  /** Where they are. Unset where the document is nothing but its records. */
  path?: string | undefined;
}

function listingAt(document: RawValue, path: string): Listing {
  return { found: recordsIn(pickPath(document, path) ?? []), path };
}

/** The one key, at most `depth` levels in, that holds a list of records. */
function onlyListPath(document: RawObject, depth: number): string | undefined {
  const all = listPaths(document, depth);
  const data = all.filter((path) => !isAboutAnswer(path));
  const [path, ...others] = data.length > 0 ? data : all;
  if (others.length > 0) throw needsItemPath(notice('several_lists'), document);
  return path;
}

/** The keys that hold an empty list, or null in place of a list, also inside the usual wrappers. */
function emptyListPaths(object: RawObject): string[] {
  return Object.entries(object).flatMap(([key, value]) => {
    if (Array.isArray(value)) return value.length === 0 ? [key] : [];
    if (value === null) return LIST.test(key) ? [key] : [];
    return isObject(value) && WRAPPER.test(key) ? emptyListPaths(value).map((path) => `${key}.${path}`) : [];
  });
}

function findInObject(document: RawObject, settings: Settings): Listing | undefined {
  const list = onlyListPath(document, 1);
  if (list !== undefined && !isAboutAnswer(list)) return listingAt(document, list);
  const found = recordsIn(document);
  const isDictionary = found[0]?.key !== undefined;
  if (list === undefined && looksLikeRecord(document, settings) && !isDictionary) return { found };

  // {"data": {"items": […]}} is an envelope around the records, not a dictionary with one record.
  const data = Object.entries(document).flatMap(([key, value]) => (isAboutAnswer(key) ? [] : [value]));
  const isEnvelope = data.filter(isObject).length <= 3 && !data.some((value) => looksLikeRecord(value, settings));
  const empty = isEnvelope || !isDictionary ? emptyListPaths(document) : [];
  const paths = [isEnvelope ? onlyListPath(document, DEEPEST_LIST) : list, ...empty].filter(present);
  paths.sort((a, b) => Number(pickPath(document, a) === null) - Number(pickPath(document, b) === null));
  const path = paths.find((candidate) => !isAboutAnswer(candidate)) ?? paths[0];
  if (path !== undefined) return listingAt(document, path);
  return isDictionary ? { found } : undefined;
}

function findListing(document: RawValue, settings: Settings, isOnlyDocument: boolean): Listing | undefined {
  const { itemPath } = settings;
  if (itemPath?.includes(ANY_DEPTH)) {
    const lists = findAtAnyDepth(document, itemPath);
    const [path] = lists.keys();
    return path === undefined ? undefined : { found: [...lists.values()].flat().flatMap(recordsIn), path };
  }
  if (itemPath) {
    const value = pickPath(document, itemPath);
    return value === undefined ? undefined : { found: recordsIn(value), path: itemPath };
  }
  if (Array.isArray(document)) return { found: recordsIn(document) };
  if (!isOnlyDocument) return { found: [{ value: document }] };
  return isObject(document) ? findInObject(document, settings) : undefined;
}

/** GraphQL wraps each record of its `edges` in a `node`. A source whose settings name paths through that keeps the wrapper. */
function withoutEdges({ found, path }: Listing, settings: Settings): Found[] {
  if (!/(?:^|\.)edges$/.test(path ?? '') || /\bnode\./.test(JSON.stringify(settings))) return found;
  return found.map((edge) => (isObject(edge.value) && isObject(edge.value.node) ? { value: edge.value.node } : edge));
}

function noRecordsError(document: RawValue, { itemPath }: Settings): SluiceError {
  if (itemPath) return needsItemPath(notice('nothing_at_path', { path: itemPath }), document);
  return failure('no_records', { start: JSON.stringify(document).slice(0, 120) });
}

/** Whether what was taken for records is only an error, or the remarks around one. */
function isOnlyError(document: RawValue, listing: Listing | undefined, { itemPath }: Settings): boolean {
  const { found = [], path } = listing ?? {};
  if (Array.isArray(document)) return document.length > 0 && document.every(isBareError);
  const records = found.filter(({ key, value }) => value !== null && !(key && isAboutAnswer(key)));
  const hasRecords =
    path === undefined
      ? records.filter(({ key }) => key !== undefined).length > 1
      : records.length > 0 && (itemPath !== undefined || !isAboutAnswer(path));
  return !hasRecords && findFailure(entriesAround(document)) !== undefined;
}

/** The records of parsed YAML or JSON, and whether it says that there are more. */
export function readTrees(
  documents: RawValue[],
  { dialect, base }: Origin,
  { settings, pointerPath, hints, warn }: ReadOptions,
): Feed & { records: RawRecord[] } {
  const isOnlyDocument = documents.length <= 1;
  const listings = (isOnlyDocument ? [documents[0] ?? null] : documents).map((document) => {
    const isRecord = isObject(document) && !settings.itemPath && hints.isRecord?.(document);
    const listing: Listing | undefined = isRecord
      ? { found: [{ value: document }] }
      : findListing(document, settings, isOnlyDocument);
    if ((isOnlyDocument || !listing) && isOnlyError(document, listing, settings))
      throw errorAnswer(JSON.stringify(document));
    if (!listing) throw noRecordsError(document, settings);
    const { found, path } = listing;
    const unread = path && !settings.itemPath?.includes(ANY_DEPTH) && unreadLists(document, path);
    if (unread) warn(unread);
    const envelope = path === undefined ? [] : entriesAround(document, path.split('.'));
    const isNull = path !== undefined && pickPath(document, path) === null;
    const nullList = isNull ? notice('key_says', { name: quote(path), value: 'null' }) : undefined;
    return { found, path, envelope, continuation: { ...findContinuation(envelope, found.length, base), nullList } };
  });
  const origin = { dialect, base, currency: findFileCurrency(listings.flatMap(({ envelope }) => envelope)) };
  const records = listings
    .flatMap((listing) => withoutEdges(listing, settings))
    .filter(({ value }) => value !== null)
    .map(({ key, value }, index): RawRecord => {
      const place = `record ${index + 1}`;
      if (!isObject(value)) return { data: { value }, origin, place, problem: notice('not_keys_and_values') };
      return { data: value, origin, place, inherited: key === undefined ? undefined : { key } };
    });
  const atPointer = pointerPath ? pickPath(documents.at(-1), pointerPath) : undefined;
  const pointer = pointerIn(atPointer);
  const [first] = documents;
  return {
    records,
    count: records.length,
    pointer,
    itemPath: listings[0]?.path,
    envelope: isOnlyDocument && listings[0]?.path && isObject(first) ? first : undefined,
    ...listings.at(-1)?.continuation,
    ...(atPointer !== undefined && { saysNoNext: !pointer }),
  };
}
