import { without } from '../../base/compare.ts';
import type { Question } from '../../base/errors.ts';
import { addTo, asList, firstOf, unique } from '../../base/lists.ts';
import { at, notice, type Param, someOf } from '../../base/notices.ts';
import type { Spool } from '../../base/spool.ts';
import { visitAll } from '../../base/turns.ts';
import { quote, type Warn, Warnings } from '../../base/warnings.ts';
import type { TableColumn } from '../../model/format.ts';
import { cleanTextOf, type FieldName, pick } from '../../model/records/pick.ts';
import type { ChosenColumns, Notation, Origin, RawObject, RawRecord } from '../../model/records/raw.ts';
import { parsed } from '../../model/records/unparsed.ts';
import type { JoinedFile, Settings } from '../../model/source.ts';
import { detached, plainDigits } from '../../values/text.ts';
import { chooseColumns, type Needs } from '../columns/choose.ts';
import { keysOf } from '../columns/keys.ts';
import { asTable, SAMPLED_RECORDS, type SampleTable } from '../columns/sample.ts';
import type { Pages } from '../pages.ts';
import { joinFailure } from './open.ts';
import { asOne, bestVariant } from './repeats.ts';

/** What a joined file gives to a source's records with no mapping. */
const NEEDS: Needs = { roles: ['price', 'currency', 'quantity', 'status'], areOffers: true };
const EXAMPLES = 5;

function keyOf(record: RawRecord, field: FieldName): string {
  return plainDigits(cleanTextOf(pick(record, field)));
}

/** 1C gives a variant its product's id, "#" and an id of its own. */
function productOf(key: string, { dialect }: Origin): string {
  return dialect === 'commerceml' ? (key.split('#')[0] ?? key) : key;
}

function fieldsIn({ data, origin }: RawRecord): Param {
  return someOf((origin.columns ?? Object.keys(data)).map(quote), 20);
}

/** Counts keys, and keeps the first few. */
class KeyCount {
  count = 0;
  readonly keys: string[] = [];

  add(key: string): void {
    if (this.count++ < EXAMPLES) this.keys.push(quote(key));
  }
}

/** One joined file's records by their keys. Only the keys stay in memory. */
export class Partners {
  /** How the file writes its values, and where it has a price and a stock. */
  origin: Origin = { dialect: 'plain' };
  readonly warnings = new Warnings();
  /** By setting: what the file leaves open. It is only warned of, since nobody can be asked. */
  readonly questions = new Map<string, Question>();
  private readonly numbers = new Map<string, number>();
  /** All the records of a key that repeats, and all the variants of a 1C product. */
  private readonly repeats = new Map<string, number[]>();
  private readonly variants = new Map<string, number[]>();
  /** By a record's number: where it starts and ends in the spool, and how many of the source's records have taken it. */
  private readonly starts: number[] = [];
  private readonly ends: number[] = [];
  private uses = new Uint8Array();
  private readonly ourKey: FieldName;
  readonly theirKey: FieldName;
  private readonly conflicting = new KeyCount();
  private readonly shared = new KeyCount();
  private readonly unmatched = new KeyCount();
  private readonly unused = new KeyCount();
  private matched = 0;
  /** A record of the source, until one is met that has a key. */
  private keyless: RawRecord | null | undefined;

  constructor(
    readonly name: string,
    readonly file: JoinedFile,
    private readonly spool: Spool,
  ) {
    const [ours = '', theirs = ours] = asList(file.on);
    [this.ourKey, this.theirKey] = [ours, theirs];
  }

  /** Where the file has its price and stock. A column that would take a question is not read. Keys come with a `sample`. */
  sureColumns(columns: (TableColumn | string)[], settings: Settings, sample?: SampleTable): ChosenColumns {
    const { chosen, question: byNames } = chooseColumns(columns, settings, NEEDS);
    const byValues = sample && chooseColumns(sample.columns, settings, NEEDS, sample.closed).question;
    const question = byValues?.isOfScale ? byValues : byNames;
    if (!question) return chosen;
    const { setting } = question;
    this.questions.set(setting, question);
    // Only the first question is given, so the next is found by settling that one.
    const rest = this.sureColumns(columns, { ...settings, [setting]: chosen[setting] ?? null }, sample);
    return without(rest, [setting]) as ChosenColumns;
  }

  /** Throws unless the file is whole, since a partner that is merely missing would blank its record's values. */
  async read(pages: Pages): Promise<void> {
    const sample: RawRecord[] = [];
    let isCut = false;
    for await (const { feed, repeats: shown } of pages) {
      isCut ||= Boolean(feed.partial);
      let position = 0;
      await visitAll(feed.records, (found) => {
        if (shown?.has(position++)) return;
        const record = parsed(found);
        if (record.problem) throw joinFailure(this.name, at(record.place, record.problem));
        if (sample.length < SAMPLED_RECORDS) sample.push(record);
        this.add(record);
      });
    }
    if (isCut || !pages.isWhole)
      throw joinFailure(this.name, this.warnings.report.notices.at(-1) ?? notice('join_is_a_part'));
    const [first] = sample;
    if (!first) throw joinFailure(this.name, notice('join_is_empty'));
    if (this.numbers.size === 0)
      throw joinFailure(
        this.name,
        notice('join_key_missing', { field: quote(this.theirKey), fields: fieldsIn(first) }),
      );
    this.uses = new Uint8Array(this.starts.length);
    this.origin = this.originOf(first.origin, sample);
  }

  partnerOf(record: RawRecord): RawObject | undefined {
    const key = keyOf(record, this.ourKey);
    if (key) this.keyless = null;
    else if (this.keyless === undefined) this.keyless = record;
    const exact = this.numbers.get(key);
    const number = exact ?? this.numbers.get(productOf(key, record.origin));
    if (number === undefined) return void this.unmatched.add(key);
    this.matched++;
    if (this.uses[number] === 1 && exact !== undefined) this.shared.add(key);
    this.uses[number] = Math.min(2, (this.uses[number] ?? 0) + 1);
    const partner = this.dataUnder(exact === undefined ? productOf(key, record.origin) : key, number);
    if (!partner) this.conflicting.add(key);
    return partner;
  }

  /** `isWhole` says that all the source's records have been seen. Throws if the files have nothing in common. */
  report(isWhole: boolean, warn: Warn): void {
    const { name, keyless, unmatched, unused } = this;
    if (keyless)
      throw joinFailure(name, notice('own_key_missing', { field: quote(this.ourKey), fields: fieldsIn(keyless) }));
    if (isWhole && this.matched === 0 && unmatched.count > 0) {
      const theirs = firstOf(this.numbers.keys(), EXAMPLES).map(quote);
      throw joinFailure(name, notice('join_matches_nothing', { theirs, ours: unmatched.keys }));
    }
    if (isWhole)
      for (const [key, number] of this.numbers)
        if (this.uses[number] === 0 && this.isListedAs(key, number)) unused.add(key);
    const counts = [
      ['ours_without_partner', unmatched],
      ['theirs_without_partner', unused],
      ['join_keys_repeat', this.conflicting],
      ['own_keys_repeat', this.shared],
    ] as const;
    for (const [says, { count, keys }] of counts)
      if (count > 0) warn(notice(says, { count, keys: count > keys.length ? [...keys, '…'] : keys }));
  }

  private dataUnder(key: string, number: number): RawObject | undefined {
    const dataAt = (at: number): RawObject => JSON.parse(this.spool.textAt(this.starts[at] ?? 0, this.ends[at] ?? 0));
    const [repeats, variants] = [this.repeats.get(key), this.variants.get(key)];
    if (repeats) return asOne(repeats.map(dataAt), this.origin.chosen);
    return variants ? bestVariant(variants.map(dataAt), this.origin.chosen) : dataAt(number);
  }

  /** A variant stands under its product's id too, and is counted once. */
  private isListedAs(key: string, number: number): boolean {
    return productOf(key, this.origin) === key || this.numbers.get(productOf(key, this.origin)) !== number;
  }

  private add(record: RawRecord): void {
    const key = detached(keyOf(record, this.theirKey));
    if (!key) return void this.unused.add(key);
    const number = this.starts.push(this.spool.length) - 1;
    this.spool.append(JSON.stringify(record.data));
    this.ends.push(this.spool.length);
    const [product, earlier] = [productOf(key, record.origin), this.numbers.get(key)];
    if (product !== key || this.variants.has(key)) {
      const own = this.numbers.get(product);
      if (own !== undefined && !this.variants.has(product)) addTo(this.variants, product, own);
      addTo(this.variants, product, number);
    }
    if (earlier !== undefined && !this.variants.has(key)) {
      if (!this.repeats.has(key)) addTo(this.repeats, key, earlier);
      addTo(this.repeats, key, number);
    }
    for (const name of [key, product]) if (!this.numbers.has(name)) this.numbers.set(name, number);
  }

  private originOf({ dialect, currency, columns, spellings, chosen }: Origin, sample: RawRecord[]): Origin {
    const keys = columns ?? unique(sample.flatMap(({ data }) => keysOf(data)));
    const { decimal, dateOrder } = this.file;
    // What the file's settings state holds for every column, and the rest stays as the column's own values prove it.
    const notationOf = (key: string): Notation => ({
      decimal: decimal ?? spellings?.[key]?.decimal,
      dateOrder: dateOrder ?? spellings?.[key]?.dateOrder,
    });
    const stated = (decimal ?? dateOrder) && Object.fromEntries(keys.map((key) => [key, notationOf(key)]));
    return {
      dialect,
      currency,
      ...(columns && { columns }),
      spellings: { ...spellings, ...stated },
      chosen: chosen ?? this.sureColumns(keys, this.file, asTable(sample)),
    };
  }
}
