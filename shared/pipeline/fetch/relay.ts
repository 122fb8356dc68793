import { problemFor, SluiceError } from '../../base/errors.ts';
import { MINUTE } from '../../base/limits.ts';
import type { SpoolOptions } from '../../base/spool.ts';
import type { Relay } from '../../model/services.ts';

/** Lambda ends a chain of invocations at the sixteenth. */
export const MOST_FETCHES = 12;
/** One transaction may take a minute. */
const TIME_TO_STOP = 1.5 * MINUTE;
const TIME_TO_SEND = 4 * MINUTE;

/** This fetch lacks the memory or the time to go on, and another is to. */
export class PassOn extends SluiceError {
  constructor() {
    super(problemFor('fetch_too_long'));
  }
}

/** A small fetch takes only what the spool holds in memory. */
export function spoolOptionsFor(relay: Relay | undefined): SpoolOptions {
  return {
    onFull() {
      if (relay?.isSmall) throw new PassOn();
    },
  };
}

export function pagingDeadline(relay: Relay | undefined): number | undefined {
  return relay && relay.deadline - TIME_TO_SEND;
}

export function isOutOfTime(relay: Relay | undefined): boolean {
  return relay !== undefined && Date.now() > relay.deadline - TIME_TO_STOP;
}
