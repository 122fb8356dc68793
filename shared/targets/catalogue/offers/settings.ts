import { FIELD_SETTINGS } from '../../../model/common-settings.ts';
import type { FieldName, FieldNames } from '../../../model/records/pick.ts';
import { fieldName, fieldNames, type Setting, textSetting, type ValuesOf } from '../../../model/setting.ts';

function columnSetting(what: string): Setting<FieldName | null> {
  return {
    about: `Where an offer has its ${what}: found if absent, not read if null`,
    bearsOn: 'records',
    check: (z) => fieldName(z).nullable(),
  };
}

function columnsSetting(about: string): Setting<FieldNames | null> {
  return {
    about: `${about}: found if absent, not read if null`,
    bearsOn: 'records',
    check: (z) => fieldNames(z).nullable(),
  };
}

const OWN = {
  artistField: columnSetting('artist'),
  quantityField: columnsSetting('Where an offer has its quantity, or several to add up'),
  statusField: columnsSetting('Where an offer has a status or flag, or several, that may say it cannot be bought'),
  formatField: columnSetting('format'),
  conditionField: columnSetting('condition'),
  labelField: columnSetting('label'),
  styleField: columnSetting('styles'),
  barcodeField: columnSetting('barcode'),
  catalogNumberField: columnSetting('catalogue number'),
  seller: textSetting("The seller, if that is not the source's name"),
};

declare module '../../../model/source.ts' {
  interface Config extends ValuesOf<typeof OWN> {}
}

// Unlike a document, an offer is not known by its link.
const urlField = { ...FIELD_SETTINGS.urlField, bearsOn: 'records' as const };
const { idField, titleField, priceField, currencyField, currency, fields } = FIELD_SETTINGS;

export const OFFER_SETTINGS = { titleField, priceField, ...OWN, currencyField, idField, currency, fields, urlField };
