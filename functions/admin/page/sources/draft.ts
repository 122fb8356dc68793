import { asList, failure, MEGABYTE, messageOf, present, shareAt, withOnly, without } from '../../portable.ts';
import { computeIn, linesFor } from '../compute/lines.ts';
import { linesOf } from '../ui/fields.tsx';
import type { Changes } from '../upload/roles.ts';
import { type Definition, heeds } from './definition.ts';

function moreText(settings: object): string {
  const json = JSON.stringify(settings, null, 2);
  return json === '{}' ? '' : json;
}

function headersText(headers: unknown): string {
  return Object.entries(headers ?? {})
    .map(([name, value]) => `${name}: ${value}`)
    .join('\n');
}

function bodyText(body: unknown): string {
  return typeof body === 'object' ? JSON.stringify(body, null, 2) : String(body ?? '');
}

/** One file of `join`, as it is typed. */
export type JoinedFile = Record<'name' | 'url' | 'ours' | 'theirs' | 'more', string>;

function joinedFilesFor(join: unknown): JoinedFile[] {
  return Object.entries(join ?? {}).map(([name, { url, on, ...rest }]) => {
    const [ours = '', theirs = ''] = asList(on).map(String);
    return { name, url: asList(url).join(' '), ours, theirs, more: moreText(rest) };
  });
}

function parseMore(json: string): object {
  try {
    return JSON.parse(json.trim() || '{}');
  } catch (error) {
    throw failure('broken_other_settings', { detail: messageOf(error) });
  }
}

function addressesIn(text: string): string | string[] | undefined {
  const addresses = text.split(/\s+/).filter(Boolean);
  const partial = addresses.find((address) => !URL.canParse(address));
  if (partial) throw failure('partial_address', { address: partial });
  return addresses.length > 1 ? addresses : addresses[0];
}

function headersIn(text: string): object | undefined {
  const pairs = linesOf(text).map((line) => /^([^:]+?)\s*:\s*(.*)$/.exec(line)?.slice(1));
  if (pairs.includes(undefined)) throw failure('bad_header_line', { line: pairs.indexOf(undefined) + 1 });
  return pairs.length > 0 ? Object.fromEntries(pairs.filter(present)) : undefined;
}

/** JSON is saved as keys and values, which read better in YAML, unless that would round a long number. */
function bodyIn(text: string): unknown {
  try {
    return /^\s*[[{]/.test(text) && !/\d{16}/.test(text) ? JSON.parse(text) : text.trim() || undefined;
  } catch {
    return text;
  }
}

/** A column may be given by its number. */
function columnIn(text: string): string | number {
  return /^\s*\d+\s*$/.test(text) ? Number(text) : text.trim();
}

function joinIn(files: JoinedFile[]): object | undefined {
  const entries = files.map(({ name, url, ours, theirs, more }) => {
    const on = theirs.trim() ? [ours, theirs].map(columnIn) : columnIn(ours);
    return [name.trim(), { url: addressesIn(url), on, ...parseMore(more) }];
  });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** How a setting is shown in its field, and read from it. An empty field gives undefined. */
interface Field<Shown = string> {
  show(value: unknown): Shown;
  read(shown: Shown): unknown;
}

const TEXT: Field = { show: (value) => String(value ?? ''), read: (text) => text || undefined };
const NUMBER: Field = { ...TEXT, read: (text) => Number(text) || undefined };
const MEGABYTES: Field = {
  show: (bytes) => (bytes ? String(Number(bytes) / MEGABYTE) : ''),
  read: (megabytes) => Math.round(Number(megabytes) * MEGABYTE) || undefined,
};
const TICK: Field<boolean> = { show: Boolean, read: (isOn) => isOn || undefined };
const LINES: Field = {
  show: (value) => asList(value).join('\n'),
  read: (text) => (text.trim() ? linesOf(text) : undefined),
};

/** The settings that have a field of their own. */
const FIELDS = {
  url: { show: (url) => asList(url).join(' '), read: addressesIn },
  timezone: TEXT,
  secret: TEXT,
  timeoutSeconds: NUMBER,
  maxBytes: MEGABYTES,
  maxPages: NUMBER,
  fullText: TICK,
  include: LINES,
  exclude: LINES,
  method: TEXT,
  headers: { show: headersText, read: headersIn },
  body: { show: bodyText, read: bodyIn },
  join: { show: joinedFilesFor, read: joinIn },
  compute: { show: linesFor, read: computeIn },
} satisfies Record<string, Field<unknown>>;

type Settings = { [Key in keyof typeof FIELDS]: ReturnType<(typeof FIELDS)[Key]['show']> };

/** A source as its form holds it, with the settings that have no field of their own as JSON in `more`. */
export type Draft = Settings & Record<'id' | 'name' | 'schedule' | 'type' | 'target' | 'more', string>;

/** The settings that `WantedFields` has the controls for. */
export type Wanted = Pick<Settings, 'fullText' | 'include' | 'exclude'>;
export const USUALLY_WANTED: Wanted = { fullText: false, include: '', exclude: '' };

export function draftOf({ id, name, schedule, type, target, config }: Definition): Draft {
  const shown = Object.fromEntries(Object.entries(FIELDS).map(([key, { show }]) => [key, show(config[key])]));
  const more = moreText(without(config, Object.keys(FIELDS)));
  return { id: id ?? '', name: name ?? '', schedule: schedule ?? '', type, target, ...(shown as Settings), more };
}

/** A setting that was not touched keeps the very form that it has in `original`. */
function settingsIn(draft: Draft, original: Changes): Changes {
  const settings = Object.entries<Field<unknown>>(FIELDS).map(([key, { show, read }]) => {
    if (key === 'fullText' && !heeds(draft.target, key)) return [key, undefined];
    const shown = draft[key as keyof Settings];
    return [key, JSON.stringify(shown) === JSON.stringify(show(original[key])) ? original[key] : read(shown)];
  });
  return Object.fromEntries(settings);
}

export function wantedIn({ fullText, include, exclude }: Wanted, target: string): Changes {
  return {
    fullText: TICK.read(fullText && heeds(target, 'fullText')),
    include: LINES.read(include),
    exclude: LINES.read(exclude),
  };
}

export function withSettings(draft: Draft, { url, type, ...changes }: Changes): Draft {
  if (typeof type === 'string') return { ...draft, type };
  // One of a site's feeds was chosen.
  if (typeof url === 'string') return { ...draft, url, type: /[./]json(?:$|\?)/i.test(url) ? 'json' : 'xml' };
  return { ...draft, more: moreText({ ...parseMore(draft.more), ...changes }) };
}

/** Throws if what was typed cannot be a source. */
export function definitionFrom(draft: Draft, original: Definition): Definition {
  const { id, name, schedule, type, target, more } = draft;
  const config = { ...settingsIn(draft, original.config), ...parseMore(more) };
  return {
    ...original,
    id: id || undefined,
    name: name || undefined,
    schedule: schedule || null,
    type,
    target,
    config,
  };
}

/** By the ending of the address. `.yml` is usually XML. */
function typeAt(address: string): string | undefined {
  if (shareAt(address)?.service === 'Google Sheets')
    return /(?:format=|output=|out:)csv/.test(address) ? 'csv' : 'xlsx';
  const [, type] = /\.(csv|xls|json|yaml)[xm]?$/i.exec(URL.parse(address.trim())?.pathname ?? '') ?? [];
  return type?.toLowerCase().replace('xls', 'xlsx');
}

/** A new source takes its type and target from its address, until a person chooses them. A table is a price list, as in Upload. */
export function withAddress(draft: Draft, url: string, usual: Pick<Definition, 'type' | 'target'>): Draft {
  const guessAt = (address: string): typeof usual => {
    const type = typeAt(address) ?? usual.type;
    return { type, target: type === 'csv' || type === 'xlsx' || shareAt(address) ? 'offers' : usual.target };
  };
  const earlier = guessAt(draft.url);
  const unchosen = (['type', 'target'] as const).filter((key) => draft[key] === earlier[key]);
  return { ...draft, url, ...withOnly(guessAt(url), unchosen) };
}

/** Some addresses are seldom right as they are typed, and reading one shows what to choose. */
export function needsPreview({ url, type, target }: Draft): boolean {
  // A site's front page is no feed, but names those that it has. A share link does not say what its file is.
  const isFrontPage = target === 'news' && type === 'xml' && /^https?:\/\/[^/?\s]+\/?$/i.test(url);
  return isFrontPage || shareAt(url) !== undefined;
}
