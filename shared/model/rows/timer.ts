/** A stored record whose row will change with time alone, as when its sale starts or ends. */
export interface TimerRow {
  /** The record's ledger id. */
  _id: string;
  source_id: string;
  at: Date;
  /** As JSON: the record as its chunk had it, and that chunk's origin. */
  record: string;
  origin: string;
}
