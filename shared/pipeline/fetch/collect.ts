import { canonicalJson } from '../../base/compare.ts';
import { failure } from '../../base/errors.ts';
import { MAX_RECORDS } from '../../base/limits.ts';
import { notice, someOf } from '../../base/notices.ts';
import { andThen, type Eventually, visitAll } from '../../base/turns.ts';
import { quote, type Warn } from '../../base/warnings.ts';
import { type Mapping, mappedFields } from '../../model/mapping.ts';
import { askWhatToStore } from '../../model/questions.ts';
import type { Fields } from '../../model/records/fields.ts';
import { type Origin, type RawRecord, textOf } from '../../model/records/raw.ts';
import { type FoundRecord, parsed } from '../../model/records/unparsed.ts';
import type { LedgerRow } from '../../model/rows/ledger.ts';
import type { Source } from '../../model/source.ts';
import type { Target } from '../../model/target.ts';
import { fieldsOf } from '../../read/dialects/index.ts';
import type { Page } from '../../read/pages.ts';
import { ledgerIdPrefix } from '../../store/ledger.ts';
import { prunes } from '../../targets/lookup.ts';
import type { Computer } from '../compute/computer.ts';
import type { CategoryCounter } from './categories.ts';
import type { RecordFilter } from './filter.ts';
import { TraitColumn, type Traits, traitsOf } from './traits.ts';

/** All that stays in memory of a record, of which there may be a million. */
export interface Collected<Content> {
  /** The ledger id that its identity gives. */
  key: string;
  /** Its row's id: the key, or `key#1` and so on for copies, or an older key if its identity has changed. */
  id: string;
  /** Found by the plan. Absent if it is new. */
  row?: LedgerRow | undefined;
  /** Set where records with one key all stay: the list's own id for it, which is empty if there is none. */
  ownId?: string | undefined;
  origin: Origin;
  place: string;
  sharedLink: boolean;
  sharedClues?: string[] | undefined;
  content: Content;
}

export interface RecordSet<Content> {
  records: Collected<Content>[];
  repeated: number;
  filtered: number;
  /** Every record of the source was seen and identified, so what is absent has really left. */
  complete: boolean;
}

/** A parsed record. It has no traits if the source's filters drop it. */
export interface Examined {
  /** Nothing of it would be stored but its id. */
  isEmpty?: boolean;
  fields: Fields;
  traits: Traits | undefined;
}

/**
 * Turns a record into what the caller needs of it, so that a large file's records are never all in memory. With
 * `maySkip`, a keeper that already knows what examining it would find need not do so. Undefined if it is dropped.
 */
export type Keeper<Content> = (
  record: FoundRecord,
  examine: (record: FoundRecord) => Eventually<Examined>,
  maySkip: boolean,
) => Eventually<{ traits: Traits; content: Content } | undefined>;

/** What whoever reads a source asks of the collector. */
export interface CollectRequest {
  source: Source;
  warn: Warn;
  /** Is told each record that is parsed, before anything is made of it. */
  showRecord?: ((record: RawRecord) => void) | undefined;
  /** Only a write asks which records share a clue. */
  ignoresClues?: boolean;
}

interface CollectOptions<Content> extends CollectRequest {
  target: Target;
  mapping: Mapping;
  filter: RecordFilter | undefined;
  /** Is told the categories of each record that is parsed, also of one that the filter drops. */
  categories: CategoryCounter | undefined;
  keep: Keeper<Content>;
  computer: Computer | undefined;
}

type MappedField = ReturnType<typeof mappedFields>[number];

function lacks(fields: Fields, { key, field }: MappedField): boolean {
  const { value } = fields.cell(field);
  return key === 'idField' ? !textOf(value) : value === undefined;
}

/** A misspelt idField would give every record a new identity, so it is refused. Other fields may be empty for a while. */
function reportUnmatched(unmatched: MappedField[], sample: RawRecord, warn: Warn): void {
  for (const { key, field } of unmatched) {
    const named = { field: quote(field), setting: key };
    if (key === 'idField')
      throw failure('no_ids', { ...named, fields: someOf(Object.keys(sample.data).map(quote), 20) });
    warn(notice('field_unmatched', named));
  }
}

/** Identifies every record of a source's pages, in source order, and drops the repeats. */
export class Collector<Content> {
  isFull = false;
  private readonly records: Collected<Content>[] = [];
  /** Where the record is that a later one with the same key, or fingerprint, replaces. */
  private readonly positions = new Map<string, number>();
  private readonly links = new TraitColumn();
  private readonly clues: { name: string; column: TraitColumn }[];
  private readonly keysIfLinkIsOwn: (string | undefined)[] = [];
  private readonly repeats: string[] = [];
  private readonly origins = new Map<string, Origin>();
  private lastOrigin: { own: Origin; shared: Origin } | undefined;
  private readonly idPrefix: string;
  private unmatched: MappedField[];
  private sample: RawRecord | undefined;
  /** With their repeats. */
  private kept = 0;
  private unreadable = 0;
  private filtered = 0;
  /** How many of the records that were examined lack each. Those that the memo knows are not examined. */
  private readonly lacking = { content: 0, id: 0 };

  constructor(private readonly options: CollectOptions<Content>) {
    this.idPrefix = ledgerIdPrefix(options.mapping);
    this.unmatched = mappedFields(options.mapping.settings);
    this.clues = (options.target.clueNames ?? []).map((name) => ({ name, column: new TraitColumn() }));
  }

  async addPage({ feed, number, repeats }: Page): Promise<void> {
    const { keep, filter, computer, showRecord } = this.options;
    const placeOf = ({ place }: FoundRecord): string => (number ? `page ${number}, ${place}` : place);
    const examine = (found: FoundRecord): Eventually<Examined> => {
      const record = number ? { ...parsed(found), place: placeOf(found) } : parsed(found);
      showRecord?.(record);
      return computer ? computer.complete(record).then((completed) => this.examine(completed)) : this.examine(record);
    };
    let position = 0;
    await visitAll(feed.records, (record) => {
      if (repeats?.has(position++)) return this.repeats.push(placeOf(record));
      // Only parsed records can show that a field which the source names is there.
      const maySkip = this.unmatched.length === 0 && !filter?.needsToSee && !computer?.names.needsToSee;
      return andThen(keep(record, examine, maySkip), (kept) => {
        if (kept) this.add(kept.traits, this.sharedOrigin(record.origin), placeOf(record), kept.content);
        else this.filtered++;
        return !this.isFull;
      });
    });
  }

  finish(): RecordSet<Content> {
    const { records, repeats, filtered, sample } = this;
    const { source, warn } = this.options;
    if (sample) reportUnmatched(this.unmatched, sample, warn);
    if (sample && this.lacking.content >= this.kept - this.unreadable) throw askWhatToStore(sample);
    if (this.lacking.id > 0 && !prunes(source)) warn(notice('changes_pile_up'));
    if (repeats.length > 0) warn(notice('repeats', { place: someOf(repeats, 5) }));
    this.settleLinks();
    for (const { name, column } of this.clues) {
      for (const position of column.shared()) {
        const holder = records[position] as Collected<Content>;
        holder.sharedClues = [...(holder.sharedClues ?? []), name];
      }
    }
    return { records, repeated: repeats.length, filtered, complete: !this.isFull && this.unreadable === 0 };
  }

  /** Each page brings its own, and only records with one origin can share a chunk. */
  private sharedOrigin(origin: Origin): Origin {
    if (origin === this.lastOrigin?.own) return this.lastOrigin.shared;
    const spelling = canonicalJson(origin);
    const shared = this.origins.get(spelling) ?? origin;
    this.origins.set(spelling, shared);
    this.lastOrigin = { own: origin, shared };
    return shared;
  }

  private examine(record: RawRecord): Examined {
    const { target, mapping, filter, categories, computer, ignoresClues } = this.options;
    const fields = fieldsOf(record, mapping.settings);
    if (!record.problem) categories?.add(fields.tags());
    if (filter && !filter.keeps(fields)) return { fields, traits: undefined };
    if (this.unmatched.length > 0) this.unmatched = this.unmatched.filter((field) => lacks(fields, field));
    // What is broken may differ on each read, so it is known only by its turn, and keeps one review.
    if (record.problem) return { fields, traits: traitsOf({ key: `unreadable:${++this.unreadable}` }) };
    this.sample ??= record;
    computer?.count(record);
    const identity = target.identify(fields, mapping);
    const lacked = target.lacks?.(fields);
    if (lacked) this.lacking[lacked]++;
    if (ignoresClues) identity.clues = undefined;
    return { fields, traits: traitsOf(identity), isEmpty: lacked === 'content' };
  }

  private add(traits: Traits, origin: Origin, place: string, content: Content): void {
    const { source, warn } = this.options;
    const { maxDocuments } = source.config;
    const { ownId, keyIfLinkIsOwn } = traits;
    this.kept++;
    const slot = ownId === undefined ? traits.key : traits.fingerprint;
    const earlier = slot === undefined ? undefined : this.positions.get(slot);
    if (earlier !== undefined) this.repeats.push(place);
    else if (this.records.length === maxDocuments) {
      warn(notice('stopped_at_records', { most: maxDocuments }));
      this.isFull = true;
      return;
    }

    const position = earlier ?? this.records.length;
    if (position === MAX_RECORDS) throw failure('too_many_records', { most: MAX_RECORDS });
    if (slot !== undefined) this.positions.set(slot, position);
    const key = this.idPrefix + traits.key;
    this.records[position] = { key, id: key, row: undefined, ownId, origin, place, sharedLink: false, content };
    this.keysIfLinkIsOwn[position] = keyIfLinkIsOwn;
    this.links.set(position, traits.link);
    this.clues.forEach(({ column }, index) => {
      column.set(position, traits.clues?.[index]);
    });
  }

  /** A link identifies a record only if no other has it, as its link or as its key. */
  private settleLinks(): void {
    const { records, positions } = this;
    for (const position of this.links.shared()) (records[position] as Collected<Content>).sharedLink = true;
    this.keysIfLinkIsOwn.forEach((key, position) => {
      const record = records[position];
      if (!record || key === undefined) return;
      record.sharedLink ||= positions.has(key);
      if (!record.sharedLink) record.id = record.key = this.idPrefix + key;
    });
  }
}
