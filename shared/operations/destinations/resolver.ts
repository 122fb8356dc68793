import { subscriptionOf } from '../../model/destination.ts';
import type { Resolver } from '../../model/resolver.ts';
import { logMentions } from '../../store/change-log.ts';
import { askForDelivery } from './registry.ts';

/** For a row that a destination refused, or a destination that has stopped. If that recurs, the review comes back. */
export const resolver: Resolver = {
  async apply(tx, { incoming_data: { destination: id, row_id } }, decision) {
    const destination = await tx.store.destinations.findOne({ _id: String(id) }, { session: tx.session });
    if (!destination || decision !== 'retry') return {};
    if (row_id === undefined) await askForDelivery(tx, destination.id);
    else await logMentions(tx, [{ ...subscriptionOf(destination), id: row_id, mayHaveLeft: true }]);
    return {};
  },
};
