import { failure } from '../../base/errors.ts';
import { asList, mapped, replayable } from '../../base/lists.ts';
import { notice, someOf } from '../../base/notices.ts';
import { quote } from '../../base/warnings.ts';
import type { Feed, File, HeaderHints, Reader, ReadOptions } from '../../model/format.ts';
import { askWhichColumn, whichOf } from '../../model/questions.ts';
import { isUnheaded } from '../../model/records/pick.ts';
import { isObject, type Origin, type RawRecord, textOf } from '../../model/records/raw.ts';
import { parsed } from '../../model/records/unparsed.ts';
import { keysAsColumns, sampleRecords } from '../../read/columns/sample.ts';
import { parseCurrency } from '../../values/currency.ts';
import { BANKS, type BankRates, europeanTable, isEuropeanTable } from './banks.ts';
import { chooseRateColumns, currencyColumns, isRateHeader, unfoundIn } from './columns.ts';
import { latestRates } from './latest.ts';

/** A feed whose records are parsed, and each say in their origin which column is what. */
type Chosen = Omit<Feed, 'records'> & { records: Iterable<RawRecord> };

function ofBank({ records, chosen }: BankRates): Chosen {
  const origin: Origin = { dialect: 'plain', chosen: { ...chosen, baseField: 'base', dateField: 'date' } };
  const all = records.map((data, index) => ({ data, origin, place: `record ${index + 1}` }));
  // Banks go on listing withdrawn currencies. No price can be in one that Sluice does not know, so nobody is asked.
  const isUnknownCode = (text = ''): boolean => /^[A-Z]{3}$/.test(text) && !parseCurrency(text);
  const known = all.filter(({ data }) => !isUnknownCode(textOf(data[String(chosen.currencyField)])));
  return { records: known, count: known.length, skipped: all.length - known.length };
}

/** The bank and the date stand outside the records, so the root element is read as one record. */
async function readBank(file: File, options: ReadOptions, read: Reader): Promise<Chosen | undefined> {
  const head = file.body.head(4096).toString('latin1').replaceAll('\0', '');
  const root = /^[^<]{0,40}(?:<[?!][^>]*>\s*)*<(?:\w+:)?(\w+)/.exec(head)?.[1]?.toLowerCase() ?? '';
  const bank = BANKS.get(root);
  if (!bank) return undefined;
  const settings = { ...options.settings, dialect: 'generic' as const, itemPath: root };
  const [document] = (await read(file, { ...options, settings, remembering: undefined })).records;
  const rates = document && bank(parsed(document).data);
  return rates && ofBank(rates);
}

/** Records that are no table are weighed as one. They may have their currency as their key, and a base or date around them. */
function withColumnsChosen(feed: Feed, { settings }: ReadOptions): Iterable<RawRecord> {
  const around = Object.entries(feed.envelope ?? {}).filter(([key, value]) => isRateHeader(key) && textOf(value));
  const records = replayable(() =>
    mapped(mapped(feed.records, parsed), ({ inherited, ...record }): RawRecord => {
      const key = inherited?.key === undefined ? [] : [['key', inherited.key]];
      return { ...record, data: { ...Object.fromEntries([...around, ...key]), ...record.data } };
    }),
  );
  const columns = keysAsColumns(sampleRecords(records));
  const { chosen, question } = chooseRateColumns(columns, settings);
  const [where, unfound] = [notice('the_file'), unfoundIn(chosen, settings)];
  const keys = columns.map(({ name }) => name);
  if (unfound && keys.length > 0) {
    const missing = notice('column_recognised_as', { setting: unfound });
    throw failure('missing_column', { where, missing, columns: someOf(keys.map(quote)) }).asking(
      whichOf(unfound, keys),
    );
  }
  if (question) throw askWhichColumn(question, where);
  // Rate services write {base, rates: {USD: 1.1}} for the units that one of the base buys, and a person may mean their price.
  if (chosen.currencies && around.some(([key]) => key === chosen.baseField)) throw failure('rates_either_way');
  return mapped(records, (record) => ({ ...record, origin: { ...record.origin, chosen } }));
}

/** A row of a wide table, with a column for each currency, holds a record for each. */
function* oneForEachCurrency(records: Iterable<RawRecord>): Generator<RawRecord> {
  for (const record of records) {
    const { currencies, ...others } = record.origin.chosen ?? {};
    if (!currencies || record.problem) yield record;
    const columns = record.origin.columns && ['currency', 'rate', ...Object.values(others).flat()];
    const origin = { ...record.origin, columns, chosen: { ...others, currencyField: 'currency', rateField: 'rate' } };
    const shared = Object.entries(record.data).filter(([key]) => !asList(currencies).includes(key));
    for (const currency of record.problem ? [] : asList(currencies)) {
      const rate = record.data[currency];
      if (rate === undefined || rate === null) continue;
      yield { data: { ...Object.fromEntries(shared), currency, rate }, origin, place: record.place };
    }
  }
}

/** An unquoted 5,48 in a comma-separated row would otherwise be read as a rate of 5. */
function withSplitRateMarked(record: RawRecord): RawRecord {
  const last = record.origin.columns?.at(-1) ?? '';
  const hasExtraCell = isUnheaded(last) && record.data[last] !== undefined;
  return hasExtraCell ? { ...record, problem: notice('split_price') } : record;
}

async function readOwnRates(file: File, options: ReadOptions, read: Reader): Promise<Chosen> {
  const feed = await read(file, options);
  const [table] = feed.tables ?? [];
  if (!table) return { ...feed, records: oneForEachCurrency(withColumnsChosen(feed, options)) };
  const rows = mapped(feed.records, parsed);
  if (isEuropeanTable(table.columns)) return ofBank(europeanTable(Array.from(rows, ({ data }) => data)));
  const maySplit = table.delimiter === ',' && (table.headerRow ?? 0) > 0;
  return { ...feed, records: oneForEachCurrency(maySplit ? mapped(rows, withSplitRateMarked) : rows) };
}

export const rateHints: HeaderHints = {
  isKnown: isRateHeader,
  choose: chooseRateColumns,
  unfound: (_columns, settings, chosen) => unfoundIn(chosen, settings),
  isRecord: (document) => currencyColumns(Object.keys(document)).length > 0 && !Object.values(document).some(isObject),
  async readWith(file, options, read) {
    const feed = (await readBank(file, options, read)) ?? (await readOwnRates(file, options, read));
    const { records, skipped } = await latestRates(feed.records, options.settings);
    return { ...feed, records, count: records.length, skipped: (feed.skipped ?? 0) + skipped };
  },
};
