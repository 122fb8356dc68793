import { RecordError } from '../../../base/errors.ts';
import { notice } from '../../../base/notices.ts';
import type { HeaderHints } from '../../../model/format.ts';
import type { Mapping } from '../../../model/mapping.ts';
import type { Fields } from '../../../model/records/fields.ts';
import { type FieldNames, findColumn, foldName } from '../../../model/records/pick.ts';
import { type ChosenColumns, textOf, textsOf } from '../../../model/records/raw.ts';
import type { Identity } from '../../../model/target.ts';
import { inlineText } from '../../../values/text.ts';
import { columnsByName } from '../../usual-columns.ts';
import { distinctNames, MAX_NAME_LENGTH, nameKey } from '../names/key.ts';
import type { EntityKind } from '../rows.ts';
import { ENTITY_SETTINGS } from './settings.ts';

const MOST_SYNONYMS = 500;
const HEADERS = {
  name: `name, artist name, label name, artist_name, artistName, имя, название, наименование, имя исполнителя,
    название исполнителя, название группы, название лейбла, атауы, аты, title, artist, исполнитель, орындаушы, label, лейбл,
    style, стиль, seller, продавец, genre, жанр, künstler, nom, nombre, nome, naam, nazwa`.split(/,\s+/),
  synonyms: `synonyms, синонимы, aliases, alias, aka, also known as, other names, alternative names, name variations,
    namevariations, псевдонимы, другие названия, варианты написания, синонимдер, synonyme`.split(/,\s+/),
};

export interface IncomingEntity {
  kind: EntityKind;
  name: string;
  synonyms: string[];
}

function textsAt(fields: Fields, mapped: FieldNames | undefined, usual: string[], split?: RegExp): string[] {
  const values = (mapped === undefined ? usual : [mapped]).map((field) => fields.cell(field).value);
  const value = values.find((candidate) => textOf(candidate));
  // Markup goes first, since an entity such as &amp; holds a semicolon.
  const texts = textsOf(value).map(inlineText);
  return split && typeof value === 'string' ? texts.flatMap((text) => text.split(split)) : texts;
}

function nameOf(fields: Fields, { settings }: Mapping): string {
  const [name] = textsAt(fields, settings.nameField ?? settings.titleField, HEADERS.name);
  return name ?? inlineText(textOf(fields.record.inherited?.key ?? fields.record.data['#text']) ?? '');
}

export function normaliseEntity(fields: Fields, mapping: Mapping): IncomingEntity {
  const name = nameOf(fields, mapping);
  const synonyms = distinctNames(textsAt(fields, mapping.settings.synonymsField, HEADERS.synonyms, /[;|]/));
  if (!nameKey(name)) throw new RecordError(notice('no_name'));
  if ([name, ...synonyms].some(({ length }) => length > MAX_NAME_LENGTH))
    throw new RecordError(notice('name_too_long', { most: MAX_NAME_LENGTH }));
  if (synonyms.length > MOST_SYNONYMS) throw new RecordError(notice('too_many_synonyms', { most: MOST_SYNONYMS }));
  return { kind: mapping.settings.kind ?? ENTITY_SETTINGS.kind.default, name, synonyms };
}

export const entityHints: HeaderHints = {
  isKnown: (header) => [...HEADERS.name, ...HEADERS.synonyms, 'id'].includes(foldName(header)),
  unfound: (columns, settings) =>
    (settings.nameField ?? settings.titleField) !== undefined || HEADERS.name.some((name) => findColumn(columns, name))
      ? undefined
      : 'nameField',
};

export function entityColumns(columns: string[], mapping: Mapping): ChosenColumns {
  const { nameField, titleField } = mapping.settings;
  return columnsByName(HEADERS, columns, {
    ...mapping,
    settings: { ...mapping.settings, nameField: nameField ?? titleField },
  });
}

/** Rows with one name all count, since each may bring synonyms of its own. */
export function identifyEntity(fields: Fields, mapping: Mapping): Identity {
  return {
    key: `${mapping.settings.kind ?? ENTITY_SETTINGS.kind.default}:${nameKey(nameOf(fields, mapping))}`,
    copy: { fingerprint: undefined },
  };
}
