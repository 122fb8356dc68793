import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../base/errors.ts';
import { SECOND } from '../../base/limits.ts';
import type { DeliverEvent, WakeServices } from '../../model/services.ts';
import type { Store } from '../../model/store.ts';
import { dueFollowers } from '../follow-log.ts';
import { dueDestinations } from './backlog.ts';

const LONGEST_WAIT = 2 * SECOND;

async function dueEvents(store: Store): Promise<DeliverEvent[]> {
  const [destinations, followers] = await Promise.all([dueDestinations(store), dueFollowers(store)]);
  const events = destinations.map(({ id }) => ({ destinationId: id }));
  return followers.length > 0 ? [...events, { followers: true }] : events;
}

/** Starts each reader of the log that is due. It never fails: the next wake makes up for a lost one. */
export async function startDueDeliveries({ store, telemetry, startDelivery }: WakeServices): Promise<void> {
  const report = (error: unknown): void => telemetry.error('deliver not woken', { cause: messageOf(error) });
  await dueEvents(store)
    .then((due) => Promise.all(due.map((event) => startDelivery(event).catch(report))))
    .catch(report);
}

/** The same, for a caller that must not be kept waiting. */
export async function wakeDestinations(services: WakeServices): Promise<void> {
  await Promise.race([startDueDeliveries(services), sleep(LONGEST_WAIT, undefined, { ref: false })]);
}
