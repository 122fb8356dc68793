import type { WarningReport } from '../../base/warnings.ts';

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
  /** How many of its records are applied, also those that changed no row. Absent in formats 1 and 2. */
  applied?: number;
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
