import { DAY, fromNow, MINUTE, RETENTION_DAYS } from '../../../base/limits.ts';
import { type DestinationRow, subscriptionOf } from '../../../model/destination.ts';
import type { Store } from '../../../model/store.ts';
import { behindSince } from '../../../store/follower.ts';
import { isBeingImported } from '../imports.ts';

/** With a sweep's five minutes on top, this stays under the time after which a destination counts as stalled. */
const LONGEST_WAIT_FOR_A_RUN = 8 * MINUTE;
/** A rare digest goes early, before the log forgets its changes. */
const LONGEST_WAIT_FOR_A_DIGEST = (RETENTION_DAYS - 5) * DAY;

function unreadSince(store: Store, destination: DestinationRow): Promise<Date | undefined> {
  return behindSince(store, subscriptionOf(destination), destination.load.cursor ?? '0');
}

/** A digest waits for its hour. Any other alert waits for the import to end, so that one import is one message. */
export async function isTimeToLook(store: Store, destination: DestinationRow): Promise<boolean> {
  const { send_at, schedule, collection } = destination;
  if (send_at && send_at <= new Date()) return true;
  const since = await unreadSince(store, destination);
  if (!since) return false;
  if (schedule) return since < fromNow(-LONGEST_WAIT_FOR_A_DIGEST);
  return since < fromNow(-LONGEST_WAIT_FOR_A_RUN) || !(await isBeingImported(store, [collection], since));
}

/** Since when an alert has been late. Changes that wait for a digest's hour do not make it so. */
export async function lateSince(store: Store, destination: DestinationRow): Promise<Date | undefined> {
  const { outbox: [oldest] = [], schedule, send_at } = destination;
  if (oldest) return oldest.queued_at;
  if (!schedule) return unreadSince(store, destination);
  return send_at && send_at <= new Date() ? send_at : undefined;
}
