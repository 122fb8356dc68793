import { isComputedAfresh } from '../../../model/computing.ts';
import type { HeaderHints } from '../../../model/format.ts';
import { chooseColumns, type Needs } from '../../../read/columns/choose.ts';
import { isKnownHeader, isSureHeader } from '../../../read/columns/headers.ts';
import { judgeKeys, sampleWithFreeKeys } from '../../../read/columns/sample.ts';
import { isMedium } from '../../../read/columns/unread.ts';
import { shopifyVariants, wooCommerceVariations } from '../../../read/columns/variants.ts';
import { isWebAddress, namesPicture } from '../../../values/link.ts';
import { articleNumber, barcodeOf } from './codes.ts';

/** Goldmine's grades, but for the bare letters, which may as well be sizes. */
const GRADE = /^(?:NM|VG|EX|SS|M-|G\+|mint|near mint|very good)(?![\p{L}\d])|^[MGFP](?:$|\/)/iu;

export const OFFER_NEEDS: Needs = {
  roles: [
    'artist',
    'title',
    'label',
    'style',
    'format',
    'barcode',
    'catalogNumber',
    'condition',
    'image',
    'currency',
    'price',
    'quantity',
    'status',
  ],
  areOffers: true,
  recognises: {
    barcode: (value) => /^\d{11,14}$/.test(value) && articleNumber(barcodeOf(value)) !== undefined,
    format: isMedium,
    condition: (value) => GRADE.test(value),
    image: (value) => isWebAddress(value) && namesPicture(value),
  },
};

export const offerHints: HeaderHints = {
  isKnown: isKnownHeader,
  isSure: isSureHeader,
  unfound: (_headers, settings, chosen) =>
    chosen?.titleField || isComputedAfresh('title', settings) ? undefined : 'titleField',
  accepts(headers) {
    const { chosen } = chooseColumns(headers, {}, OFFER_NEEDS);
    const { titleField, priceField, artistField, barcodeField, quantityField } = chosen;
    return Boolean(titleField && (priceField ?? artistField ?? barcodeField ?? quantityField));
  },
  choose: (columns, settings) => chooseColumns(columns, settings, OFFER_NEEDS),
  judgeKeys: (records, settings) => judgeKeys(sampleWithFreeKeys(records), settings, OFFER_NEEDS),
  arrange: (records, columns, chosen) =>
    shopifyVariants(records, columns, chosen) ?? wooCommerceVariations(records, columns, chosen) ?? records,
};
