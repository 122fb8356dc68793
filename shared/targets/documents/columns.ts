import { without } from '../../base/compare.ts';
import { asList, firstOf, unique } from '../../base/lists.ts';
import type { Choice, HeaderHints, TableColumn } from '../../model/format.ts';
import { columnsNamedBy } from '../../model/mapping.ts';
import type { Fields } from '../../model/records/fields.ts';
import { joinedColumns } from '../../model/records/joined.ts';
import { findColumn } from '../../model/records/pick.ts';
import { type ChosenColumns, type RawRecord, textOf } from '../../model/records/raw.ts';
import type { Settings } from '../../model/source.ts';
import { chooseColumns, type Needs } from '../../read/columns/choose.ts';
import { isKnownHeader, isSureHeader } from '../../read/columns/headers.ts';
import { choiceFor, hasOwnVocabulary } from '../../read/columns/record.ts';
import { judgeKeys, keysAsColumns, sampleWithFreeKeys } from '../../read/columns/sample.ts';
import { shopifyVariants } from '../../read/columns/variants.ts';
import { USUAL_KEYS } from '../../read/dialects/plain.ts';
import { usualHints } from '../usual-columns.ts';
import { categoryColumn } from './further-fields.ts';

const NEEDS: Needs = {
  roles: ['title', 'content', 'url', 'tags', 'date', 'price', 'currency'],
  areOffers: false,
  usualNames: USUAL_KEYS,
};

const COMPARED_CODES = 20_000;

/** A document of generic XML keeps every key. */
const isGeneric = (record: RawRecord | undefined): boolean => record?.origin.dialect === 'generic';

/** A document that keeps all of several prices need not have a main one. */
function withoutNeedlessQuestion(choice: Choice, settings: Settings, keepsEveryKey = false): Choice {
  const { question, chosen } = choice;
  if (question?.setting !== 'priceField') return choice;
  const rivals = question.candidates.flatMap(({ value }) => asList(value).map(String));
  const copied = columnsNamedBy(settings, rivals);
  const copiesAll = keepsEveryKey || settings.fields === '*';
  if (!copiesAll && !rivals.every((name) => copied.includes(name))) return choice;
  return { chosen: without(chosen, ['priceField']) as Choice['chosen'] };
}

/** Tells `fields` where a table, or a record of no known dialect, has them. */
export function findFields(fields: Fields): Choice {
  const { record, settings, dialect } = fields;
  if (hasOwnVocabulary(record.origin)) {
    if (record.origin.joins) {
      const { name, value } = dialect.price?.(fields) ?? {};
      fields.found = joinedColumns(record.origin, settings, name && textOf(value) ? { priceField: name } : {});
    }
    return { chosen: {} };
  }
  const choice = withoutNeedlessQuestion(choiceFor(fields, NEEDS), settings, isGeneric(record));
  fields.found = choice.chosen;
  return choice;
}

/** Whether nothing of a record would be stored but its id, although it has other values. */
function isEmpty(fields: Fields): boolean {
  const { record, settings, dialect } = fields;
  if (fields.title() || fields.content() || fields.url() || fields.mainPrice() || record.inherited?.key) return false;
  if (settings.fields || settings.schema || settings.compute || dialect.extras || fields.tags().length > 0)
    return false;
  const id = fields.statedId() ?? fields.code();
  const read = Object.values(fields.found).flat();
  return Object.entries(record.data).some(([key, value]) => !read.includes(key) && (textOf(value) ?? id) !== id);
}

export function whatItLacks(fields: Fields): 'content' | 'id' | undefined {
  if (isEmpty(fields)) return 'content';
  return (fields.statedId() ?? fields.url() ?? fields.code()) ? undefined : 'id';
}

/** The column that gives the ids where `idField` names none, if it may be saved as that setting. */
function foundIdColumn({ urlField, ownId }: ChosenColumns, columns: TableColumn[]): string | undefined {
  const column = columns.find(({ name }) => name === ownId);
  if (!column || USUAL_KEYS.id.includes(column.name.toLowerCase())) return column?.name;
  // A link that no other record shares comes before a code.
  if (urlField) return undefined;
  // Rows that share a code all stay, but those that share an `idField` replace one another.
  const codes = firstOf(column.cells, COMPARED_CODES).filter(Boolean);
  return unique(codes).length === codes.length ? column.name : undefined;
}

/** Adds the columns that are read without being chosen, so that a report names them too. */
function withIdAndCategory(chosen: ChosenColumns, headers: string[], idField: string | undefined): ChosenColumns {
  const category = categoryColumn(headers);
  return { ...(idField && { idField }), ...chosen, ...(category && { category }) };
}

export const documentHints: HeaderHints = {
  isKnown: (header) => usualHints.isKnown(header) || isKnownHeader(header),
  isSure: (header) => usualHints.isKnown(header) || isSureHeader(header),
  choose(columns, settings) {
    const { chosen, question } = withoutNeedlessQuestion(chooseColumns(columns, settings, NEEDS), settings);
    const headers = columns.map(({ name }) => name);
    const idField =
      settings.idField === undefined ? foundIdColumn(chosen, columns) : findColumn(headers, settings.idField);
    return { chosen: withIdAndCategory(chosen, headers, idField), question };
  },
  judgeKeys(records, settings) {
    const sample = sampleWithFreeKeys(records);
    const keys = judgeKeys(sample, settings, NEEDS, {
      waive: (choice) => withoutNeedlessQuestion(choice, settings),
      keepsEveryKey: isGeneric(sample[0]),
    });
    if (!keys) return undefined;
    const { chosen = {}, columns } = keys;
    // In a dictionary of records, the keys come before a field called `id`.
    const codes = keysAsColumns(sample, () => asList(chosen.ownId));
    const found = sample[0]?.inherited?.key === undefined ? foundIdColumn(chosen, codes) : undefined;
    return { ...keys, chosen: withIdAndCategory(chosen, columns, settings.idField?.toString() ?? found) };
  },
  // WooCommerce's products have pages of their own, so they stay beside their variations.
  arrange: (records, columns, chosen) => shopifyVariants(records, columns, chosen) ?? records,
};
