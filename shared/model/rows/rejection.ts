import { abridged } from '../../base/abridge.ts';
import type { Notice } from '../../base/notices.ts';
import { isObject } from '../records/raw.ts';
import type { ReviewRow } from './review.ts';

/** A bad row as one run met it. Its review goes on to follow the source, and this does not. */
export type Rejection = Pick<ReviewRow, '_id' | 'subject' | 'order' | 'reason' | 'incoming_data'>;

/** Some of a run's bad rows. Its id is their hash, so runs that met the same rows in the same places share it. */
export interface RejectionsRow {
  _id: string;
  source_id: string;
  run_ids: string[];
  rows: Rejection[];
  expires_at: Date;
}

/** The same, as a person is shown it. */
export interface RejectedRow {
  place: string;
  reason: string;
  notice?: Notice | undefined;
  record: Record<string, unknown>;
}

export function rejectedRow({ subject, reason, incoming_data: { record, notice } }: Rejection): RejectedRow {
  return {
    place: subject,
    reason,
    notice: notice as Notice | undefined,
    record: isObject(record) ? abridged(record) : {},
  };
}
