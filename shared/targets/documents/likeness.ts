import { canonicalJson, without } from '../../base/compare.ts';
import { shortHash } from '../../base/hash.ts';
import type { Likeness } from '../../model/likeness.ts';
import type { Fields } from '../../model/records/fields.ts';
import { contentHash, untracked } from './identity.ts';
import type { DocumentFields } from './rows.ts';

interface DocumentTraits {
  signs: string[];
  /** The strongest first. Documents with an equal `sure` one are the same; a `likely` one only beats starting afresh. */
  sure: string[];
  likely: string[];
  /** Its id is a hash of its content, for want of a better one. */
  hasNoId: boolean;
  isEmpty: boolean;
}

const NOT_CONTENT = ['_id', '_search', 'id', 'field_id', 'deleted_at'];

function traitsOf(document: DocumentFields, fields?: Fields): DocumentTraits {
  const { id, title, content } = document;
  // Relative links move with the source's address.
  const portable = (text: string): string => untracked(text).replace(/https?:\/\/[^/"]+/g, '');
  const link = portable(document.url ?? '');
  const hasNoId = /^[\da-f]{24}$/.test(id);
  const allButId = without(document, NOT_CONTENT);
  const values = Object.values(without(allButId, ['source_id', 'currency'])).flat();
  const isEmpty = values.every((value) => value === '' || value === null);
  // A record that has gained an id may be stored under its hash or its link, with that id among its copied fields.
  const formerIds = fields ? [contentHash(fields), untracked(document.url ?? '')] : [];
  const sure = [untracked(id), ...formerIds, isEmpty ? '' : shortHash(portable(canonicalJson(allButId)))];
  const codes = fields ? [id] : values.filter((value) => hasNoId && typeof value === 'string' && value.length <= 100);
  const text = (title || content || link) && shortHash(title, content, link);
  const likely = [text, link, title, ...codes.filter(Boolean).map((code) => `code ${code}`)];
  return { signs: [...sure, ...likely].filter(Boolean), sure, likely, hasNoId, isEmpty };
}

/** Higher the earlier in `ours` a trait stands that is also in `theirs`. Zero if none is. */
function rankOfShared(ours: string[], theirs: string[]): number {
  const index = ours.findIndex((trait) => trait !== '' && theirs.includes(trait));
  return index < 0 ? 0 : 1 / (1 + index);
}

export const documentLikeness: Likeness<DocumentFields, DocumentTraits> = {
  keysDrift: () => false,
  traitsOf,
  fit(stored, incoming, { isAfterEdit }) {
    const sure = rankOfShared(incoming.sure, stored.sure);
    const likely = rankOfShared(incoming.likely, stored.likely);
    // Between two with one code, their text decides.
    if (sure > 0) return 1 + sure + likely / 100;
    const hasGainedId = stored.hasNoId && !incoming.hasNoId;
    return isAfterEdit || hasGainedId ? likely : 0;
  },
  // Without an id, each change of a record was stored as one more document.
  isLeftover: ({ hasNoId, isEmpty }, fitsAny) => hasNoId && (fitsAny || isEmpty),
};
