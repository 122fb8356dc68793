import type { Notice } from '../../base/notices.ts';
import type { Load } from '../../model/destination.ts';
import type { Change } from '../../store/follow.ts';

export interface Refusal {
  change: Change;
  reason: string;
  /** Absent where the reason is in the receiver's own words. */
  notice?: Notice;
}

/** One type of destination. A method throws if the receiver as a whole is at fault, and any may be repeated. */
export interface Receiver {
  batchSize: number;
  /** Makes it ready for rows, and returns a name that changes if it loses them. */
  prepare?(): Promise<string>;
  /** Returns the rows that it will never take as they are. It has taken the others. */
  send(changes: Change[], load: Load): Promise<Refusal[]>;
  /** Removes what earlier loads sent and this one did not. */
  removeStale?(load: Load): Promise<void>;
}
