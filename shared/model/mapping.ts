import { asList, present } from '../base/lists.ts';
import type { Fields } from './records/fields.ts';
import { type FieldName, type FieldNames, findColumn, namesIn } from './records/pick.ts';
import type { Settings } from './source.ts';

/** Raise this when the same raw record would be stored differently: every source is then processed again. */
export const NORMALISER_VERSION = 4;

/** All that upsert needs to know of a source. It travels in each chunk, so it says nothing of how to fetch. */
export interface Mapping {
  sourceId: string;
  sourceName: string;
  target: string;
  settings: Settings;
  /** The source's address without its secrets, for a record that needs a link and has none. */
  home?: string | undefined;
}

/** A source's `fields`. Only a map gives them names, and `*` stands for all that a record has and no role has taken. */
export function copiedFields({ fields = [] }: Settings, from?: Fields): { field: FieldName; name?: string }[] {
  if (fields === '*') {
    const found = { ...from?.found, contentField: asList(from?.found.contentField)[0] };
    const taken = Object.entries(found).flatMap(([key, column]) => (key.endsWith('Field') ? [column] : []));
    return Object.keys(from?.record.data ?? {}).flatMap((field) => (taken.includes(field) ? [] : [{ field }]));
  }
  if (Array.isArray(fields)) return fields.map((field) => ({ field }));
  return Object.entries(fields).map(([name, field]) => ({ name, field }));
}

/** The fields that a source names, each with the setting that names it. */
export function mappedFields(settings: Settings): { key: string; field: FieldNames }[] {
  const single = Object.entries(settings).filter(([key, field]) => key.endsWith('Field') && present(field));
  return [
    ...single.map(([key, field]) => ({ key, field: field as FieldNames })),
    ...copiedFields(settings).map(({ field }) => ({ key: 'fields', field })),
  ];
}

/** The columns of a table that a source's settings name. */
export function columnsNamedBy(settings: Settings, columns: string[]): string[] {
  const named = [
    ...mappedFields(settings).flatMap(({ field }) => namesIn(field)),
    ...Object.keys(settings.schema ?? {}),
  ];
  return named.map((field) => findColumn(columns, field)).filter(present);
}
