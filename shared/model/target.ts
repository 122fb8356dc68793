import type { Notice } from '../base/notices.ts';
import type { AnyRow, Cause, LoggedChange, RowChange } from './change.ts';
import type { FollowerDescription } from './follower.ts';
import type { HeaderHints } from './format.ts';
import type { Likeness } from './likeness.ts';
import type { Mapping } from './mapping.ts';
import type { Fields } from './records/fields.ts';
import type { ChosenColumns, RawRecord } from './records/raw.ts';
import type { Conflict } from './resolver.ts';
import type { Counts } from './rows/chunk.ts';
import type { JobKinds } from './rows/job.ts';
import type { LedgerNote, LedgerRow } from './rows/ledger.ts';
import type { SourceRow } from './rows/source.ts';
import type { Declarations } from './setting.ts';
import type { Settings } from './source.ts';
import type { Collections, Store, Tx } from './store.ts';
import type { Supplier, SupplierContext } from './supplier.ts';

export interface Identity {
  key: string;
  /** The record's link. Records with different keys and one link are marked as sharing it. */
  link?: string | undefined;
  /** The key to use instead while the link is this record's alone. */
  keyIfLinkIsOwn?: string | undefined;
  /** One for each of the target's `clueNames`. */
  clues?: () => (string | undefined)[];
  /**
   * Without this, the last record with a key wins. With it, records with one key all stay unless they have an equal
   * `fingerprint`. `ownId` is the list's own id or code for the record, which helps it to find its stored row again.
   */
  copy?: { fingerprint: string | undefined; ownId?: string | undefined };
}

export interface Entry<Row> {
  ledger: LedgerRow;
  /** As it was read, and as `normalise` made it. */
  record: RawRecord;
  row: Row;
  sharedLink: boolean;
  /** The names of its clues that another record of the same read has too. */
  sharedClues: string[];
}

export interface Batch {
  mapping: Mapping;
  runId: string;
  fetchedAt: string;
  /** The `mass_delete` review that asked for it. Only undoing that review takes it back. */
  reviewId?: string;
}

export interface WriteResult {
  /** What is added, changed or removed is counted from the rows themselves. */
  counts?: Partial<Pick<Counts, 'in_review' | 'waiting'>>;
  /** The ledger ids of records that came too late. They are forgotten, so that they count if they are read again. */
  passedOver?: string[];
  /** By ledger id. */
  notes?: Map<string, LedgerNote>;
}

/** How raw records become stored rows. Fetch calls `identify`; upsert calls the rest. */
export interface Target<Row extends object = object> {
  /** Small enough for one transaction on a throttled cluster. */
  chunkRecords: number;
  hints: HeaderHints;
  /** A source's further pages are its archive, and leaving them unread is worth no warning. */
  wantsLatestOnly?: boolean;
  /** Its rows have their record's id, and a run that would do something unusual to them waits for a person. */
  holdsSuspiciousRuns?: boolean;
  /** For a small target with rules of its own for that: why these changes are not ordinary, unless an edit accounts for them. */
  doubts?(changes: RowChange<Row>[], editedSettings: string[]): Notice[];
  /** Other signs by which it may recognise a record. One that two records of a read share says nothing. */
  clueNames?: string[];
  /** What it finds is remembered by the record's content, so it may depend on neither the record's place nor the time. */
  identify(fields: Fields, mapping: Mapping): Identity;
  /** Of a record that has been identified: whether it would be stored with nothing in it, or under a hash. */
  lacks?(fields: Fields): 'content' | 'id' | undefined;
  /** What `include` and `exclude` are tested on, if that is not the row itself. With it, a preview counts the records' tags. */
  filterable?(row: Row): object;
  /** Fetch asks it before it sends records. */
  supplier?(context: SupplierContext): Promise<Supplier | undefined>;
  /** The fields that `compute` sees, before any check, if that is not the row that `normalise` gives. */
  draft?(fields: Fields, mapping: Mapping): object;
  /** Throws RecordError if the record cannot be stored. */
  normalise(fields: Fields, mapping: Mapping): Row;
  /** Saves through `saveRows`, which is what lets a dry run, a diff and an undo work for every target. */
  write(tx: Tx, entries: Entry<Row>[], batch: Batch): Promise<WriteResult>;
  /** Marks the rows of these records as having left their source, or brings them back. */
  setRemoved?(tx: Tx, ids: string[], isRemoved: boolean): Promise<void>;
  /** Deletes a removed source's rows for good, with all that hangs on them. Their ledger rows are gone already. */
  purge?(tx: Tx, ids: string[], sourceId: string): Promise<void>;
  /** What the target keeps of rows that are gone, in case they come back. Every purge ends by deleting it, in this order. */
  leftovers?: { find(store: Store): Promise<string[]>; delete(tx: Tx, ids: string[]): Promise<void> };
  /** For a target whose rows do not have their record's id. */
  rowIdOf?(record: LedgerRow): string | undefined;
  /** For a target whose rows have their record's id: how a record finds its row where its key does not settle that. */
  likeness?: Likeness<Row>;
  /** Makes a source's stored rows bear its present name and the like. Repeatable; false if the deadline came first. */
  followSource?(store: Store, mapping: Mapping, deadline: number): Promise<boolean>;
  /**
   * Once a part of a run has been taken back: recomputes what depends on those rows. It is given the shared rows that the
   * run deleted, and those that it added, which go unless something still rests on them.
   */
  afterUndo?(tx: Tx, undone: LoggedChange[]): Promise<void>;
  /** Before each run. */
  prepareStore?(store: Store, settings: Settings): Promise<void>;
  /** In each sweep, given all sources. */
  tidyStore?(store: Store, sources: SourceRow[]): Promise<void>;
  /** Adds to each row in turn what only a preview shows. */
  previewer?(): { annotate(row: Row): object };
  /** For `preview --stories`: gives each row, as the previewer shows it, the story that it is in. */
  withStories?(shown: object[]): Promise<{ story: string }[]>;
  /** The column that each setting stands for in a table, mapped or found. Not needed where `hints` choose them. */
  columnsUsed?(columns: string[], mapping: Mapping): ChosenColumns;
}

/** All that the rest of Sluice knows of a target. It is light to import: the code that it names loads on first use. */
export interface TargetDescription {
  /** The settings that it heeds, beside those of every source. */
  settings: Declarations;
  /** Where its rows go. */
  collection: string;
  /** That collection and any others that it keeps. */
  collections: Collections;
  /** The fields to show in a table of its rows. */
  columns: string[];
  /** Whether a record that leaves the source is removed, unless `pruneDeleted` says otherwise. */
  prunes: 'by default' | 'on request' | 'never';
  conflicts?: Record<string, Conflict>;
  follower?: FollowerDescription;
  jobs?: JobKinds;
  /** From when the source counts as `quiet`, unless something new comes first. */
  quietFrom?(source: SourceRow): Date | undefined;
  /** Its share of the migration from format 1. */
  fromFormat1?(store: Store): Promise<void>;
  /** Its share of the migration from format 2. */
  fromFormat2?(store: Store): Promise<void>;
  /** Once a secret that format 2 stored is taken out of rows of its collection: mends what was computed from them. */
  afterRedaction?(tx: Tx, changes: { before: AnyRow; after: AnyRow }[]): Promise<void>;
  load(): Promise<{ target: Target }>;
}

/** A decision's chunks are logged whole too, since undoing an import takes its approved mass removal back. */
export function causeOf({ mapping, runId, reviewId }: Batch): Cause {
  return { kind: 'run', source_id: mapping.sourceId, run_id: runId, review_id: reviewId };
}
