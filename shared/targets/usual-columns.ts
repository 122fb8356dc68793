import { present, unique } from '../base/lists.ts';
import type { HeaderHints } from '../model/format.ts';
import type { Mapping } from '../model/mapping.ts';
import { type FieldNames, findColumn, foldName, namesIn } from '../model/records/pick.ts';
import type { ChosenColumns } from '../model/records/raw.ts';
import { USUAL_KEYS } from '../read/dialects/plain.ts';

const USUAL = new Set(Object.values(USUAL_KEYS).flat());
const ALSO_HEADERS = /^(?:sku|артикул|код|наименование|название|номенклатура|описание|цена|дата|ссылка)(?!\p{L})/u;

export const usualHints: HeaderHints = {
  isKnown: (header) => USUAL.has(foldName(header)) || ALSO_HEADERS.test(foldName(header)),
};

/** For each setting: the column that the source maps to it, else those with its usual names. */
export function columnsByName(
  usual: Record<string, string[]>,
  columns: string[],
  { settings }: Mapping,
): ChosenColumns {
  const found = Object.entries(usual).flatMap(([role, names]) => {
    const mapped = (settings as Record<string, FieldNames | undefined>)[`${role}Field`];
    const used = unique(namesIn(mapped ?? names).map((name) => findColumn(columns, name))).filter(present);
    // Each row takes the first of these that it fills.
    if (used.length > 1) return [[`${role}Field`, used]];
    return used.map((column) => [`${role}Field`, column]);
  });
  return Object.fromEntries(found);
}

export function usualColumns(columns: string[], mapping: Mapping): ChosenColumns {
  const { currency: _currency, ...mappable } = USUAL_KEYS;
  return columnsByName(mappable, columns, mapping);
}
