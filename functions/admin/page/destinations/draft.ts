import { withOnly, without } from '../../portable.ts';
import { computeIn, type Line, linesFor } from '../compute/lines.ts';
import { serverConfig } from '../lib/config.ts';
import type { BodyOf } from '../lib/types.ts';
import { isPriced } from '../money/currency.ts';
import { linesOf } from '../ui/fields.tsx';

export type Destination = BodyOf<'POST /destinations'>;
export type DestinationType = Destination['type'];
type ShopKey = `shop_${keyof NonNullable<Destination['shop']>}`;
type TextKey = Exclude<keyof Destination, 'type' | 'shop' | 'best' | 'compute'> | ShopKey;
/** A destination as its form holds it. */
export type Draft = Record<TextKey, string> & { type: DestinationType; best: boolean; compute: Line[] };

export function isAlert(type: DestinationType): boolean {
  return serverConfig.destinationTypes[type].isAlert;
}

export function hasKey(type: DestinationType, key: string): boolean {
  const { needs, takes } = serverConfig.destinationTypes[type];
  return [...serverConfig.destinationKeys, ...needs, ...takes].includes(key);
}

export function draftOf(destination: Partial<Destination>): Draft {
  const { type = 'opensearch', filters = [], columns = [], to = [], searches = {}, chat = '' } = destination;
  const { id = '', collection = '', source = '', text = '', timezone = '', url = '', secret = '' } = destination;
  const { index = '', region = '', from = '', schedule = '', language = '' } = destination;
  const { currency = '', best = false, compute, format = '', shop } = destination;
  return {
    ...{ id, type, collection, source, text, timezone, url, secret, index, region, from, schedule, language },
    ...{ currency, best, compute: linesFor(compute), format },
    ...{ shop_name: shop?.name ?? '', shop_company: shop?.company ?? '', shop_url: shop?.url ?? '' },
    chat: String(chat),
    filters: filters.join('\n'),
    columns: columns.join(', '),
    to: [to].flat().join(', '),
    searches: Object.entries(searches)
      .map(([heading, own]) => (heading === own ? own : `${heading} = ${own}`))
      .join('\n'),
  };
}

/** A line with no heading is its own heading. */
function searchesIn(lines: string[]): Record<string, string> {
  return Object.fromEntries(lines.map((line) => /^(.+?) *= *(.+)$/.exec(line)?.slice(1) ?? [line, line]));
}

function withoutEmpty(values: object): object {
  const isEmpty = (value: unknown): boolean => !value || (typeof value === 'object' && Object.keys(value).length === 0);
  return Object.fromEntries(Object.entries(values).filter(([, value]) => !isEmpty(value)));
}

/** Without what is empty, and what was typed for another type or collection. */
export function definitionOf(draft: Draft): Destination {
  const entries = Object.entries(draft).map(([key, value]) => [key, typeof value === 'string' ? value.trim() : value]);
  const trimmed: Draft = Object.fromEntries(entries);
  const values = withoutEmpty({
    ...trimmed,
    filters: linesOf(draft.filters),
    currency: isPriced(draft.collection) && draft.currency,
    best: draft.collection === 'offers' && draft.best,
    compute: computeIn(draft.compute),
    columns: linesOf(draft.columns.replaceAll(',', '\n')),
    searches: searchesIn(linesOf(draft.searches)),
    shop: withoutEmpty({ name: trimmed.shop_name, company: trimmed.shop_company, url: trimmed.shop_url }),
  });
  return withOnly(
    values,
    Object.keys(values).filter((key) => hasKey(draft.type, key)),
  ) as Destination;
}

/** The part that decides what a message says. */
export function contentOf(draft: Draft): BodyOf<'POST /destinations/example'> {
  const keys = [...serverConfig.destinationKeys, 'searches', 'schedule', 'language'];
  const content = without(withOnly(definitionOf(draft), keys), ['type']);
  return { id: 'alert', collection: draft.collection, ...content };
}
