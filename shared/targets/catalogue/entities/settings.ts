import { FIELD_SETTINGS } from '../../../model/common-settings.ts';
import { choiceSetting, fieldsSetting, identifying, type ValuesOf, withDefault } from '../../../model/setting.ts';
import { ENTITY_KINDS } from '../rows.ts';

const OWN = {
  kind: identifying(withDefault(choiceSetting('What the names are of', ENTITY_KINDS), 'artist')),
  nameField: fieldsSetting('name'),
  synonymsField: fieldsSetting('synonyms'),
};

declare module '../../../model/source.ts' {
  interface Config extends ValuesOf<typeof OWN> {}
}

export const ENTITY_SETTINGS = { ...OWN, titleField: FIELD_SETTINGS.titleField };
