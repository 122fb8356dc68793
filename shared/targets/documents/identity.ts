import { shortHash } from '../../base/hash.ts';
import type { Fields } from '../../model/records/fields.ts';
import type { Identity } from '../../model/target.ts';
import { withoutTracking } from '../../values/link.ts';

const LINK_WITH_QUERY = /https?:\/\/[^\s"\\?#]{1,2000}[?#][^\s"\\]*/g;

/** Tracking parameters change from one read to the next, so they are no part of any identity. */
export function untracked(text: string): string {
  return text.replace(LINK_WITH_QUERY, withoutTracking);
}

export function contentHash({ record }: Fields): string {
  return shortHash(untracked(JSON.stringify(record.data)));
}

export function identifyDocument(fields: Fields): Identity {
  const [id, url] = [fields.id(), fields.url()];
  const link = url && withoutTracking(url);
  if (id) return { key: untracked(id), link };
  return { key: contentHash(fields), link, keyIfLinkIsOwn: link };
}

/** Its own id, else a link that no other record shares, else a hash of its content. */
export function documentId(fields: Fields): string {
  const { key, keyIfLinkIsOwn } = identifyDocument(fields);
  return (!fields.record.sharedLink && keyIfLinkIsOwn) || key;
}
