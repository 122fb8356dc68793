import type { Question } from '../../base/errors.ts';
import { asList, firstOf, unique } from '../../base/lists.ts';
import { notice } from '../../base/notices.ts';
import { isComputedAfresh } from '../../model/computing.ts';
import type { Choice, TableColumn, TableLayout } from '../../model/format.ts';
import { askWhichColumn, isNoneOfThese } from '../../model/questions.ts';
import { namesIn, pick } from '../../model/records/pick.ts';
import { type ChosenColumns, type RawRecord, textOf, textsOf } from '../../model/records/raw.ts';
import { type FoundRecord, parsed } from '../../model/records/unparsed.ts';
import type { Settings } from '../../model/source.ts';
import { chooseColumns, type Needs } from './choose.ts';
import { ask, askOrNone, Candidate } from './evidence.ts';
import { type Meaning, meaningOf } from './headers.ts';
import { closedKeysOf, keysOf } from './keys.ts';
import { hasOwnVocabulary, MOST_KEYS } from './record.ts';

export const SAMPLED_RECORDS = 300;

function keyAsColumn(records: RawRecord[], name: string): TableColumn {
  const cells = records.map((record) => textOf(pick(record, name).value) ?? '');
  const values = cells.filter(Boolean);
  return { name, cells, values, filled: values.length, end: cells.findLastIndex(Boolean) + 1 };
}

export function sampleRecords(records: Iterable<FoundRecord>): RawRecord[] {
  return firstOf(records, SAMPLED_RECORDS)
    .map(parsed)
    .filter(({ problem }) => !problem);
}

/** The first records, if their publisher chose their keys. Empty for a table, and for a format that fixes its names. */
export function sampleWithFreeKeys(records: Iterable<FoundRecord>): RawRecord[] {
  const [first] = records;
  return first && !first.origin.columns && !hasOwnVocabulary(first.origin) ? sampleRecords(records) : [];
}

/** The sample as a table, with a column for each key. */
export function keysAsColumns(sample: RawRecord[], keysOfRecord = keysOf): TableColumn[] {
  const keys = unique(sample.flatMap(({ data }) => keysOfRecord(data))).slice(0, MOST_KEYS);
  return keys.map((key) => keyAsColumn(sample, key));
}

export interface SampleTable {
  columns: TableColumn[];
  /** The values inside the objects that Sluice does not know. */
  closed: TableColumn[];
}

export function asTable(sample: RawRecord[]): SampleTable {
  const closed = keysAsColumns(sample, closedKeysOf).filter(({ filled }) => filled > 0);
  return { columns: keysAsColumns(sample), closed };
}

/** Whether an expression gives the field of this setting, such as `priceField`, so that no column is needed for it. */
export function isComputed(setting: string, settings: Settings): boolean {
  return isComputedAfresh(setting.replace('Field', ''), settings);
}

/** A table's title or currency may be taken by its values alone. A key that is found so is asked about instead. */
function confirmation({ chosen }: Choice, byKeys: ChosenColumns, columns: TableColumn[]): Question | undefined {
  for (const setting of ['titleField', 'currencyField'] as const) {
    const column = columns.find(({ name }) => name === chosen[setting] && name !== chosen.contentField);
    if (!column || byKeys[setting]) continue;
    return (setting === 'titleField' ? ask : askOrNone)(setting, [column]);
  }
  return undefined;
}

/** By setting: whether a path, or its last key alone, names that value. */
const NAMED_BY_PATH: Record<string, (whole: Meaning, last: Meaning, path: string) => boolean> = {
  priceField: ({ price }, _last, path) =>
    Boolean(price?.isNamed) && price?.kind !== 'notAsked' && (price?.kind !== 'value' || /price/i.test(path)),
  quantityField: ({ isOtherNumber }, { stock }) => !isOtherNumber && stock?.place === '' && stock.kind !== 'count',
  artistField: (_whole, { ranks }) => ranks.artist === 0,
};

/** What an offer lacks may be inside an object that Sluice does not know, as in `commerce.price`. That may be another thing's. */
function doubtAboutClosedKeys(
  columns: TableColumn[],
  settings: Settings,
  chosen: ChosenColumns,
  areOffers: boolean,
): Question | undefined {
  const closed = columns.map((column) => new Candidate(column));
  for (const [setting, isNamed] of Object.entries(NAMED_BY_PATH)) {
    // A key such as `priceRange` may be chosen by its name, and hold nothing but further objects.
    const keys = asList(chosen[setting]);
    const isInVain = keys.some((key) => closed.some(({ name }) => name.startsWith(`${key}.`)));
    const isSettled =
      (!isInVain && (keys.length > 0 || !areOffers)) || settings[setting as keyof Settings] !== undefined;
    if (isSettled || (setting === 'quantityField' && chosen.statusField)) continue;
    const likely = closed.filter(
      ({ name, meaning, values }) =>
        !meaning.isFormer &&
        isNamed(meaning, meaningOf(name.slice(name.lastIndexOf('.') + 1)), name) &&
        (setting !== 'priceField' || values.some((value) => Number(value) !== 0)),
    );
    if (likely.length > 0 && !isComputed(setting, settings)) return askOrNone(setting, likely);
  }
  return undefined;
}

/** Records are read by their keys alone. This is what the sample's values ask that those keys leave open. */
function doubtAboutValues(
  byValues: Choice,
  byKeys: ChosenColumns,
  columns: TableColumn[],
  settings: Settings,
  areOffers: boolean,
): Question | undefined {
  const areGoods = areOffers || byKeys.priceField !== undefined;
  const question = byValues.question ?? (areGoods ? confirmation(byValues, byKeys, columns) : undefined);
  if (!question || byKeys[question.setting] || isComputed(question.setting, settings)) return undefined;
  const isWorthAsking = question.candidates.some(isNoneOfThese) || (question.setting === 'titleField' && areGoods);
  return isWorthAsking ? question : undefined;
}

/** What a target that stores more than its own fields need not be asked. */
interface Leniency {
  /** It may drop a choice's question. */
  waive?(choice: Choice): Choice;
  /** Nothing inside an unknown object is lost. */
  keepsEveryKey?: boolean;
}

/** Asks about an unknown key that looks like what the sample lacks. */
export function judgeKeys(
  sample: RawRecord[],
  settings: Settings,
  needs: Needs,
  { waive = (choice: Choice): Choice => choice, keepsEveryKey }: Leniency = {},
): TableLayout | undefined {
  if (sample.length === 0) return undefined;
  const { columns, closed } = asTable(sample);
  const choice = chooseColumns(columns, settings, needs, closed);
  const keys = columns.map(({ name }) => name);
  const { chosen } = chooseColumns(keys, settings, needs);
  const question = choice.question?.isOfScale
    ? choice.question
    : (doubtAboutValues(waive(choice), chosen, columns, settings, needs.areOffers) ??
      (keepsEveryKey ? undefined : doubtAboutClosedKeys(closed, settings, chosen, needs.areOffers)));
  if (question) {
    const paths = question.candidates.flatMap(({ value }) => namesIn(value));
    const hasLists = sample.some((record) => paths.some((path) => textsOf(pick(record, path).value).length > 1));
    throw askWhichColumn(question, notice('the_file'), hasLists);
  }
  if (keepsEveryKey) return undefined;

  const filled = columns.filter(
    ({ name, filled }) => filled > 0 || closed.some((inner) => inner.name.startsWith(`${name}.`)),
  );
  return { columns: keys, filled: filled.map(({ name }) => name), chosen };
}
