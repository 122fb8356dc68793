import type { Notice } from '../../base/notices.ts';
import type { Destination, DestinationRow, Load } from '../../model/destination.ts';
import type { QueuedMessage } from '../../model/message.ts';
import type { DeliverServices } from '../../model/services.ts';
import type { Credentials } from '../../read/net/credentials.ts';
import type { Change } from '../../store/follow.ts';
import type { Lease } from '../../store/lease.ts';

/** What each type's `open` is given. */
export interface Connection {
  services: DeliverServices;
  destination: Destination;
  credentials: Credentials | undefined;
  stopped: AbortSignal;
}

export interface Refusal {
  change: Change;
  reason: string;
  /** Absent where the reason is in the receiver's own words. */
  notice?: Notice;
}

/** A type of destination that keeps a copy of rows. A method throws if the receiver as a whole is at fault, and any may be repeated. */
export interface Receiver {
  batchSize: number;
  takesEarlierValues?: boolean;
  /** Makes it ready for rows, and returns a name that changes if it loses them. */
  prepare?(): Promise<string>;
  /** Returns the rows that it will never take as they are. It has taken the others. */
  send(changes: Change[], load: Load): Promise<Refusal[]>;
  /** Removes what earlier loads sent and this one did not. */
  removeStale?(load: Load): Promise<void>;
}

/** A type of destination that tells people. It throws if the message, or some of it, must be tried again. */
export interface Channel {
  /** Skips what is `message.done`, and notes there what else is. Returns why any recipients were refused for good. */
  post(message: QueuedMessage, noteDone: (done: string[]) => Promise<void>): Promise<Notice[]>;
}

/** How many rows a delivery has dealt with. */
export interface Tally {
  sent: number;
  /** Each has raised a review. A feed that is newly held counts as one. */
  refused: number;
}

/** One turn at a destination, under its lease. */
export interface Turn {
  services: DeliverServices;
  lease: Lease<DestinationRow>;
  tally: Tally;
  stopped: AbortSignal;
}
