import type { File } from '../../model/format.ts';
import type { RawValue } from '../../model/records/raw.ts';
import { type Entry, plainName } from './entries.ts';
import { mayTellOfPages } from './paging.ts';

/** RFC 8288: `<address>; rel="next", <address>; rel="last"`. */
function links(header: string): Entry[] {
  return [...header.matchAll(/<([^<>]*)>([^<]*)/g)].flatMap(([, address = '', parameters = '']) => {
    const [, quoted, bare] = /;\s*rel\s*=\s*(?:"([^"]*)"|([\w-]+))/i.exec(parameters) ?? [];
    return (quoted ?? bare ?? '').split(' ').map((relation) => ({
      key: `Link: rel=${relation}`,
      name: plainName(relation),
      value: URL.canParse(address) || /^[/?]/.test(address) ? address : `./${address}`,
      aboutRecords: true,
    }));
  });
}

/** Whether an HTTP header may tell of further pages. Rate limits have totals too, and do not. */
function isPagingHeader(name: string): boolean {
  return /^(?:link|x-(?:wp-|pagination-)?(?:total|next|page-count)[\w-]*)$/.test(name);
}

export function headerEntries({ headers = {} }: Pick<File, 'headers'>): Entry[] {
  return Object.entries(headers)
    .filter(([key]) => isPagingHeader(key))
    .flatMap(([key, value]) =>
      key === 'link' ? links(value) : [{ key, name: plainName(key), value, aboutRecords: true }],
    );
}

/** What the headers say of pages. It can change while the body, and so its ETag, stays the same. */
export function pagingInHeaders({ headers = {} }: Pick<File, 'headers'>, pointerPath = ''): RawValue[] {
  const entries = headerEntries({ headers }).filter(({ name }) => mayTellOfPages(name));
  const pointer = headers[pointerPath.toLowerCase()];
  return [...entries.map(({ name, value }) => [name, value]), ...(pointer ? [pointer] : [])];
}
