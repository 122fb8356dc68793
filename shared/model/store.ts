import type { ClientSession, Collection, Db, Document, IndexDescription, MongoClient } from 'mongodb';
import type { AlertRules } from './alert-rules.ts';
import type { AnyRow, ChangeLogRow, ChangeSet, Mention } from './change.ts';
import type { DestinationRow, MatchRow } from './destination.ts';
import type { FeedRules } from './feed.ts';
import type { ChunkRow } from './rows/chunk.ts';
import type { HeldChunkRow } from './rows/hold.ts';
import type { JobRow } from './rows/job.ts';
import type { LeaseRow } from './rows/lease.ts';
import type { LedgerRow } from './rows/ledger.ts';
import type { LogPosition, MetaRow } from './rows/meta.ts';
import type { PreviewRow } from './rows/preview.ts';
import type { RejectionsRow } from './rows/rejection.ts';
import type { ReviewRow } from './rows/review.ts';
import type { RunRow } from './rows/run.ts';
import type { MemoRow, RemovedSourceRow, SourceRow } from './rows/source.ts';
import type { TimerRow } from './rows/timer.ts';

/** The row of each collection. A target's description adds its own to this interface. */
export interface Rows {
  review_queue: ReviewRow;
  sources: SourceRow;
  runs: RunRow;
  ledger: LedgerRow;
  timers: TimerRow;
  rejections: RejectionsRow;
  memos: MemoRow;
  sightings: { _id: string; keys: string[]; expires_at: Date };
  chunks: ChunkRow;
  held_chunks: HeldChunkRow;
  changes: ChangeLogRow;
  destinations: DestinationRow;
  matches: MatchRow;
  previews: PreviewRow;
  removed_sources: RemovedSourceRow;
  secret_origins: { _id: string; origins: string[] };
  /** A piece of the list of rows that an export in several parts goes through. */
  exports: { _id: string; ids: unknown[]; is_last: boolean; expires_at: Date };
  leases: LeaseRow;
  jobs: JobRow;
  locks: { _id: string; turns: number };
  meta: MetaRow | LogPosition;
}

export const FIELD_TYPES = ['string', 'float', 'int', 'bool', 'date'] as const;
export type FieldType = (typeof FIELD_TYPES)[number];

/** A field that holds the ids of other rows. Their words find this row too. */
export interface SearchLink {
  field: string;
  /** A collection that can be searched. */
  to: string;
  /** The column that shows their stored names. */
  as: string;
  /** What those rows have in common. With it, a filter on that column takes their names too. */
  among?: Record<string, string>;
  /** Fields that a selection's columns and expressions may take from the linked row, each with its path there. */
  brings?: Record<string, string>;
}

/** Fields that a row shows, and that the rows of another collection hold. Those name their row in `by`. */
export interface KeptBeside {
  collection: string;
  by: string;
  fields: string[];
  /** The fields are those of the cheapest such row in stock. Otherwise each is a list, gathered from them all. */
  isStock?: boolean;
}

/** Which rows offer the same thing, so that `best` keeps only the cheapest of them. */
export interface Grouping {
  /** The field that holds the id of what they offer. */
  link: string;
  /** What else they must share. Of each list, the first field that has a value counts. */
  alike: string[][];
}

/** All that search, the lists of the page and export know of a collection. Orders are fields, with `-` for descending. */
export interface Searchable {
  /** What `--in` calls it, if not by the collection's name. */
  name?: string;
  /** The fields whose words find a row and put it first. In a collection that is linked to, the first is a row's name. */
  title: string[];
  /** The other fields whose words find a row. */
  fields: string[];
  /** The one of `fields` that holds a long text, from which a snippet is cut. */
  body?: string;
  /** Fields that find a row by their whole value, however it is spaced or punctuated. */
  codes?: string[];
  /** The fields that are not text. A source's `schema` may type more. */
  types: Record<string, FieldType>;
  /** For a source whose `schema` names none. */
  facets: string[];
  /** For a field, another in which its filters look too, as a category's do in the categories above it. */
  alsoIn?: Record<string, string>;
  /** What a list shows. */
  columns: string[];
  /** The order of a list with no text. Its fields may not hold lists. */
  order: string[];
  /** Where a row stores what `order`'s columns show, if they show the names of other rows. */
  orderedBy?: string[];
  /** The order of rows that match a text equally well, if not the shortest title first. */
  foundOrder?: string[];
  /** Fields that the index of `order` holds too, so that counting and sorting by them reads no rows. No lists. */
  covered?: string[];
  links?: SearchLink[];
  /** A collection that links to this one by `field`, and whose rows' words find the row that they link to. */
  linkedFrom?: { collection: string; field: string };
  keptBeside?: KeptBeside;
  /** The fields that hold an amount in the row's `currency`. `price` is one of them. */
  prices?: string[];
  grouping?: Grouping;
  /** Its rows are named things. People type a name in part, in another alphabet, or with its model number run together. */
  ofNames?: boolean;
  /** Rows that leave their source stay, with `deleted_at`. */
  keepsRemoved?: boolean;
  /** Its target stores each row's terms in `_search`. Otherwise search keeps them in a collection beside it. */
  holdsTerms?: boolean;
  /** Other programs write to it, and leave nothing in the change log. */
  writtenByOthers?: boolean;
}

/** `before` has the earlier values of the fields that a change wrote. `row` is as it is now, if it exists. */
export type LeavingTest = (before: AnyRow, row: AnyRow | undefined) => boolean;

/** Which rows are a source's, in a collection whose rows do not bear its id. */
export interface SourceMembership {
  filter(store: Store, sourceId: string): Promise<Document>;
  /** The rows that a transaction may have added to a source, or taken from it, by changing other rows. */
  changedLinks(tx: Tx, changes: ChangeSet): Promise<Mention[]>;
  /** Whether a change to a row itself may have taken it from the source. */
  leavingTest?(store: Store, sourceId: string): Promise<LeavingTest>;
}

export interface CollectionDescription {
  indexes: IndexDescription[];
  /** Readers may follow its changes. */
  followed?: boolean;
  /** Sluice's own fields, which are left out of what people and readers see. */
  internal?: string[];
  /** Fields that follow from the others or from the clock. A change to them alone is nobody's edit. */
  derived?: string[];
  /** A field that is set on a row which has left its source, if that is not `deleted_at`. */
  removedMark?: string;
  /** Several sources rest on one row, so undoing a run leaves it to the target to delete what the run added. */
  shared?: boolean;
  /** The field that names the row which this one is a part of, and stays or goes with. */
  partOf?: string;
  /** The rows that came from a source. By default, those with its `source_id`. */
  ofSource?: SourceMembership;
  search?: Searchable;
  alerts?: AlertRules;
  feed?: FeedRules;
}

export type Collections = Record<string, CollectionDescription>;

/** A target's description adds to this the collections that must be written through `saveRows`, which logs. */
export interface Logged {
  review_queue: true;
}

type Unwritable<Row extends Document> = Omit<
  Collection<Row>,
  'bulkWrite' | `${'insert' | 'update' | 'replace' | 'delete' | 'findOneAnd'}${string}`
>;

export type Store = {
  [Name in keyof Rows]: Name extends keyof Logged ? Unwritable<Rows[Name]> : Collection<Rows[Name]>;
} & {
  uri: string;
  client: MongoClient;
  db: Db;
  collections: Collections;
  /** When its transactions must have ended. */
  deadline?: number | undefined;
};

/** The store, and the transaction to use it in, if any. */
export interface Tx {
  store: Store;
  session?: ClientSession | undefined;
  changes?: ChangeSet;
  /** In a dry run, which has no session: the shared rows that its earlier chunks would have written. */
  dryRunChanges?: ChangeSet;
}
