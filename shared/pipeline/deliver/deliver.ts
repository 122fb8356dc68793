import { problemOf } from '../../base/errors.ts';
import { fromNow, HOUR, MINUTE, SECOND } from '../../base/limits.ts';
import { UPKEEP } from '../../model/change.ts';
import type { DestinationRow, Outage } from '../../model/destination.ts';
import type { DeliverServices } from '../../model/services.ts';
import type { Store } from '../../model/store.ts';
import { HttpError } from '../../read/net/get.ts';
import { Lease, LeaseLost } from '../../store/lease.ts';
import { raiseReviews } from '../../store/reviews.ts';
import { inTransaction } from '../../store/transaction.ts';
import { tell } from './alerts/tell.ts';
import { isDue } from './backlog.ts';
import { connect } from './connect.ts';
import { Delivery } from './delivery.ts';
import { ReceiverGone } from './endpoint.ts';
import type { Tally, Turn } from './receiver.ts';
import { reviewOfStop } from './refusals.ts';

/** Under sweep's five minutes, so that each sweep tries once. */
const LONGEST_BACK_OFF = 4 * MINUTE;

export interface DeliveryReport extends Tally {
  /** Set if the receiver failed. Nothing is lost: the next delivery starts with the same batch. */
  outage?: Outage | undefined;
}

export function outageAfter(error: unknown, earlier: Outage | undefined): Outage {
  const failures = (earlier?.failures ?? 0) + 1;
  const asked = error instanceof HttpError ? Math.min(error.retryAfterMs ?? 0, HOUR) : 0;
  const wait = Math.max(asked, Math.min(5 * SECOND * 2 ** (failures - 1), LONGEST_BACK_OFF));
  const not_before = error instanceof ReceiverGone ? null : fromNow(wait);
  return { error: problemOf(error), since: earlier?.since ?? new Date(), failures, not_before };
}

/** One delivery at a time for each destination keeps its changes in order. An edit to it ends that delivery. */
function leaseOf(store: Store, id: string): Promise<Lease<DestinationRow> | undefined> {
  const place = {
    rows: store.destinations,
    id,
    field: 'lease',
    unchanged: ({ revision }: DestinationRow) => ({ revision }),
  };
  return Lease.take(store, place, { clears: { asked: true } });
}

async function deliverWith(
  services: DeliverServices,
  lease: Lease<DestinationRow>,
  report: DeliveryReport,
  stopped: AbortSignal,
): Promise<void> {
  const { store } = services;
  const turn: Turn = { services, lease, tally: report, stopped };
  try {
    if (lease.row.unchecked) await (await import('./check-selection.ts')).checkAgainstRows(store, lease);
    if (lease.row.type === 'feed') return await (await import('./publish/publish.ts')).publish(turn);
    const receiver = await connect(services, lease.row, stopped);
    if ('post' in receiver) await tell(turn, receiver);
    else await new Delivery(turn, receiver).run();
  } catch (error) {
    if (stopped.aborted || error instanceof LeaseLost) return;
    // Read again, since a batch that was taken meanwhile has ended the earlier outage.
    const outage = outageAfter(error, (await store.destinations.findOne({ _id: lease.row.id }))?.outage);
    await inTransaction(store, UPKEEP, async (tx) => {
      await lease.update(tx, { $set: { outage } });
      if (outage.not_before === null) await raiseReviews(tx, [reviewOfStop(lease.row, outage)], 'failed_again');
    });
    report.outage = outage;
  }
}

function record({ telemetry }: DeliverServices, destination: string, { sent, refused, outage }: DeliveryReport): void {
  if (sent + refused > 0) {
    telemetry.count('ChangesDelivered', sent);
    telemetry.info('delivered', { destination, sent, refused });
  }
  if (outage) telemetry.error('delivery failed', { destination, code: outage.error.code, cause: outage.error.message });
}

/** Sends until the destination has caught up, fails or is `stopped`. Returns nothing if another delivery has it, or it is gone. */
export async function deliver(
  services: DeliverServices,
  id: string,
  stopped: AbortSignal,
): Promise<DeliveryReport | undefined> {
  const { store } = services;
  let lease = await leaseOf(store, id);
  if (!lease) return undefined;
  const report: DeliveryReport = { sent: 0, refused: 0 };
  while (lease) {
    const held = lease;
    await held
      .during(() => deliverWith(services, held, report, stopped))
      .catch((error) => {
        if (!(error instanceof LeaseLost)) throw error;
      });
    // Whoever wrote while the lease was held woke nobody.
    const destination = stopped.aborted || report.outage ? null : await store.destinations.findOne({ _id: id });
    lease = destination && (await isDue(store, destination)) ? await leaseOf(store, id) : undefined;
  }
  record(services, id, report);
  return report;
}
