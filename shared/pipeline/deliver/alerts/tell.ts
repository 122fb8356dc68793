import { randomUUID } from 'node:crypto';
import { MINUTE } from '../../../base/limits.ts';
import { UPKEEP } from '../../../model/change.ts';
import type { Destination } from '../../../model/destination.ts';
import type { Message, QueuedMessage } from '../../../model/message.ts';
import { raiseReviews } from '../../../store/reviews.ts';
import { inTransaction } from '../../../store/transaction.ts';
import { nextFiring } from '../../../values/schedule.ts';
import { Matches } from '../matches.ts';
import type { Channel, Turn } from '../receiver.ts';
import { closeReviews, pendingReviewsOf, reviewOfRecipient } from '../refusals.ts';
import { findNews } from './round.ts';
import { isTimeToLook } from './timing.ts';

/** Leaves the function time to store and send what it has found. */
const LONGEST_ROUND = 5 * MINUTE;

export function queued(message: Message): QueuedMessage {
  return { ...message, id: randomUUID(), queued_at: new Date() };
}

export function nextDigestOf({ schedule, timezone }: Destination): Date | null {
  return schedule ? nextFiring(schedule, timezone, new Date()) : null;
}

/** One write moves the cursor and stores the message, so a crash on either side of it loses nothing. */
async function queueNews({ services: { store, pageUrl }, lease, stopped }: Turn): Promise<void> {
  const { row: destination } = lease;
  const found = await findNews(store, destination, pageUrl, Date.now() + LONGEST_ROUND, stopped);
  if (stopped.aborted) return;
  const { cursor: round = '' } = destination.load;
  const matches = new Matches(store, destination.load);
  await lease.update({ store });
  await matches.removeRound(round);
  await matches.add(found.ids, round);
  await lease.update(
    { store },
    {
      $set: { 'load.cursor': found.cursor, send_at: found.isComplete ? nextDigestOf(destination) : new Date() },
      ...(found.message && { $push: { outbox: queued(found.message) } }),
    },
  );
  await lease.reload();
}

/** A message leaves the outbox only once it is sent, so a crash repeats that one at most. */
async function emptyOutbox({ services: { store }, lease, tally }: Turn, channel: Channel): Promise<void> {
  for (const message of lease.row.outbox ?? []) {
    const refusals = await channel.post(message, async (done) => {
      await lease.update({ store }, { $addToSet: { 'outbox.0.done': { $each: done } } });
    });
    await inTransaction(store, UPKEEP, async (tx) => {
      await lease.update(tx, {
        $pull: { outbox: { id: message.id } },
        $inc: { 'load.sent': message.count },
        $set: { delivered_at: new Date() },
        $unset: { outage: true },
      });
      await raiseReviews(
        tx,
        refusals.map((refusal) => reviewOfRecipient(lease.row, refusal)),
        'failed_again',
      );
      if (lease.row.outage) await closeReviews(tx, pendingReviewsOf(lease.row.id, 'stop'), 'working_again');
    });
    tally.sent += message.count;
    tally.refused += refusals.length;
  }
}

/** Sends an alert what it is still owed and then, if it is time, one message of what has come to match. */
export async function tell(turn: Turn, channel: Channel): Promise<void> {
  const { services, lease, stopped } = turn;
  const { store } = services;
  await emptyOutbox(turn, channel);
  if (await isTimeToLook(store, lease.row)) {
    await queueNews(turn);
    if (!stopped.aborted) await emptyOutbox(turn, channel);
  }
  if (lease.row.outage && !stopped.aborted) await lease.update({ store }, { $unset: { outage: true } });
}
