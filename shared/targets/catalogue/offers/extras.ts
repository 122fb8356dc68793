import { copiedFields } from '../../../model/mapping.ts';
import type { Fields } from '../../../model/records/fields.ts';
import { storedName, textsOf } from '../../../model/records/raw.ts';
import type { Settings } from '../../../model/source.ts';
import { cleanText } from '../../../values/text.ts';
import { LINK_FIELDS, type OfferFields } from '../rows.ts';

const RESERVED = ['id', 'url', 'names', 'extra_fields', 'review_ids', 'listed_as', 'last_listed', ...LINK_FIELDS];
/** Sluice's own times end so, and MongoDB's and search's fields start so. */
const RESERVED_SHAPE = /^_|_at$/;

/** What else a seller's list says, where the source asks for it. The values themselves are fields of the offer. */
export interface OfferExtras {
  url?: string | null | undefined;
  extra_fields?: string[] | undefined;
}

/** As text. A name that an offer has a use for already gets the prefix `field_`. */
export function readExtras(fields: Fields, settings: Settings, offer: OfferFields): OfferExtras {
  const copied = copiedFields(settings, fields).map(({ field, name: givenName }) => {
    const { name, value } = fields.cell(field);
    const wanted = storedName(givenName ?? (typeof field === 'number' ? name : field));
    const isTaken = wanted in offer || RESERVED.includes(wanted) || RESERVED_SHAPE.test(wanted);
    return [isTaken ? `field_${wanted}` : wanted, cleanText(textsOf(value).join('; ')) || null] as const;
  });
  const values = Object.fromEntries(copied);
  return {
    ...(settings.urlField !== undefined && { url: fields.link(fields.cell(settings.urlField).value) ?? null }),
    ...(copied.length > 0 && { ...values, extra_fields: Object.keys(values) }),
  };
}

/** Spread under the seller's new row, it takes away what the source no longer asks for. */
export function withoutExtras({ url, extra_fields }: OfferExtras = {}): OfferExtras {
  const names = [...(url === undefined ? [] : ['url']), ...(extra_fields ? [...extra_fields, 'extra_fields'] : [])];
  return Object.fromEntries(names.map((name) => [name, undefined]));
}
