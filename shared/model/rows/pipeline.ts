import type { Binary } from 'mongodb';
import type { Problem } from '../../base/errors.ts';
import type { Notice } from '../../base/notices.ts';
import type { WarningReport } from '../../base/warnings.ts';
import type { Config, Source } from '../source.ts';
import type { Hold } from './hold.ts';
import type { Leased } from './lease.ts';
import type { FoundTable } from './preview.ts';

export interface Validators {
  etag?: string | undefined;
  lastModified?: string | undefined;
}

/** How to know a source's answer again: by asking its address conditionally, or by the hash of its body. */
export interface LastAnswer extends Validators {
  url?: string | undefined;
  digest?: string | undefined;
  /** When the server last sent the whole answer. */
  downloaded_at?: Date | undefined;
}

/** It stands for the next read while the settings and the ledger are the same, and its run's chunks are applied. */
export interface LastRead extends LastAnswer {
  settings: string;
  run_id: string;
  ledger_edits?: number | undefined;
  /** What the same body would be found to hold again. */
  read: ReadSummary;
  complete: boolean;
}

/** Notes on a source's records. See `Memo`. */
export interface MemoRow {
  _id: string;
  notes: Binary;
  count: number;
  expires_at: Date;
}

/** Consecutive failed fetches, and the review that they share. */
export interface Outage {
  failures: number;
  review_id: string;
  error: Problem;
  not_before: Date;
}

export interface SourceState {
  lease?: Leased;
  cache?: LastRead;
  /** How often anything but a read has changed what its ledger wants. */
  ledger_edits?: number;
  /** Its last read was too large for a small fetch. */
  is_large?: true;
  /** Of its address. An uploaded file neither starts nor ends it. */
  outage?: Outage | undefined;
  failed_upload?: Outage | undefined;
  /** What was wrong with the last read, although it could be fetched. */
  trouble?: Problem;
  /** The removal that the prune guard is holding back. `waiting` counts its rows until a person decides. */
  held?: { review_id: string; signature: string; waiting?: number };
  hold?: Hold | undefined;
  /** The settings that were changed since the last read was written. They excuse what they bear on. */
  edited?: string[] | undefined;
  /** What an edit bore on. The next read then looks for each record's old row. */
  remap?: 'records' | 'identity' | undefined;
  /** Why Scheduler does not take the source's schedule. */
  schedule_error?: Problem | undefined;
  /** Its newest row, and for how many milliseconds after that its rhythm makes it usual to get no other. */
  latest?: { at: Date; title: string; patience: number } | undefined;
  /** The digest has said that nothing has come since this time. */
  told_quiet_since?: Date;
  last_run_at?: Date;
  last_success_at?: Date;
  last_upload_at?: Date;
  /** When the ledger last forgot the records that have left a source which never prunes. */
  ledger_trimmed_at?: Date;
}

export interface SourceRow extends Source {
  _id: string;
  /** It comes from sources.yaml, which may also change or remove it. */
  managed: boolean;
  /** A person turned it off, which outlasts the next deploy. */
  paused: boolean;
  updated_at: Date;
  state: SourceState;
}

/** What a target remembers about a record outside the row that it stores. */
// biome-ignore lint/suspicious/noEmptyInterface: targets add their fields to it.
export interface LedgerNote {}

export interface LedgerRow {
  _id: string;
  /** The checksum that the source last had; null once the record is pruned. Absent for a row restored by a person. */
  wanted?: string | null | undefined;
  /** The checksum that the store has; null once its removal is applied. Absent until it is known. */
  applied?: string | null | undefined;
  /** The id that its identity gives, where `_id` is another: it is a copy, or its identity has changed. */
  key?: string;
  /** A row was written for it, as opposed to it only ever being rejected. */
  stored?: boolean | undefined;
  /** The list's own id for the record, where that is not its key. */
  own_id?: string | undefined;
  /** The `mass_delete` review that decides on its removal. */
  held?: string;
  /** The last few reviews that did, since undoing a run opens the one before it again. */
  held_by?: string[];
  /** Its `invalid_record` review. */
  review_id?: string | undefined;
  note?: LedgerNote;
}

export const NO_COUNTS = { added: 0, changed: 0, removed: 0, rejected: 0, in_review: 0, waiting: 0 };
export type Counts = typeof NO_COUNTS;

export interface ChunkRow extends WarningReport {
  _id: string;
  run_id: string;
  source_id: string;
  /** `superseded`: a later run has taken its records over. `dropped`: a person rejected its failure. */
  state: 'queued' | 'failed' | 'done' | 'superseded' | 'dropped';
  /** The `failure` review of a failed one. */
  review_id?: string;
  size: number;
  /** The message, kept until it is applied. */
  payload?: string;
  sends: number;
  /** When sweep takes it for lost. */
  due_at: Date;
  counts: Counts;
  expires_at?: Date;
  /** Its records that have no ledger row are wanted, for this target. See `pipeline/new-records.ts`. */
  holds_wants_for?: string | undefined;
}

/** A chunk to store, with the changes to the ledger that make its records wanted. */
export interface OutgoingChunk {
  row: ChunkRow & { payload: string };
  wants: { id: string; checksum: string; key?: string | undefined }[];
  /** The ids of the records to remove. */
  removes: string[];
  /** Its records are written even if the ledger has them as applied. */
  again?: boolean | undefined;
  /** A `mass_delete` review removes its rows. They keep that review's mark, so that its undo restores no others. */
  keepsMarks?: boolean | undefined;
}

export type Trigger = 'schedule' | 'manual' | 'upload' | 'decision';

export interface Upload {
  key: string;
  /** When the person asked for the import: a delayed file must not replace a later one. */
  at: string;
  /** The file's own, where that is not the source's. */
  type?: string | undefined;
  /** The settings to read this file with, over the source's, and those of the source's to do without. */
  choices?: Config | undefined;
  forget?: string[] | undefined;
}

/** What fetch saw. Every row that was read is `skipped`, `filtered`, `repeated` or one of the `records`. */
export interface ReadSummary extends WarningReport {
  records: number;
  repeated: number;
  skipped: number;
  filtered?: number | undefined;
  /** The tables that were read, each with the mapping used. */
  tables?: Omit<FoundTable, 'columns'>[];
  /** Of the records: those that were rejected before and are the same now, and those still queued by an earlier run. */
  rejected?: number;
  queued?: number;
  /** Where the source had not changed: the run that last read it, and so has its bad rows. */
  rejected_in?: string | undefined;
}

/** A row that an undo left alone, since someone had touched it after the run. */
export interface KeptRow {
  collection: string;
  id: string;
  title: string;
}

export interface UndoReport {
  at: Date;
  by: string;
  finished: boolean;
  /** Of the rows of the source's target. */
  restored: number;
  deleted: number;
  /** The first thousand. */
  kept: KeptRow[];
  kept_count: number;
}

export interface RunRow extends Counts, WarningReport {
  _id: string;
  source_id: string;
  /** Absent in format 1. */
  target?: string;
  trigger: Trigger;
  upload?: Upload | undefined;
  status: 'fetching' | 'held' | 'applying' | 'succeeded' | 'failed';
  /** Why it was held, and the review that asks about it. A forced run has only the doubts. */
  doubts?: Notice[] | undefined;
  review_id?: string | undefined;
  started_at: Date;
  finished_at: Date | null;
  read: ReadSummary;
  not_modified?: boolean;
  /** How many records `include` and `exclude` left out. */
  filtered?: number;
  /** How many removals the prune guard held back. */
  held?: number;
  /** The source's settings that it changed by keeping an upload's choices. */
  saved_settings?: { before: object; after: object };
  /** Of its source's state, what an undo gives back. */
  state_before?: SourceState;
  /** Sweep made it, to start or end sales. */
  timed?: true;
  /** When taking it back began, and whether that is complete. */
  undo?: UndoReport;
  error: Problem | null;
  unchanged: number;
  /** Records and removals sent to the queue, and how many of them are applied or have failed. */
  sent: number;
  done: number;
  failed: number;
  expires_at: Date;
}

/** What is left of a removed source, so that another cannot take over its rows by taking its id. */
export interface RemovedSourceRow {
  _id: string;
  /** Unknown for some that were removed in format 1. */
  name?: string | undefined;
  config?: Config;
}

/** How far the change log is numbered and, for each collection, up to which number its changes have expired. */
export interface LogPosition {
  _id: 'changes';
  numbered: number;
  expired?: Record<string, number>;
}

export interface MetaRow {
  _id: 'format';
  version: number;
  /** The stamp of the last set of indexes that was built to the end. */
  indexes?: string;
}
