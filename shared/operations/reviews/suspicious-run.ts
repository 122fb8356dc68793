import { failure } from '../../base/errors.ts';
import type { Resolver } from '../../model/resolver.ts';
import type { Hold } from '../../model/rows/hold.ts';
import type { ReviewRow } from '../../model/rows/review.ts';
import type { Tx } from '../../model/store.ts';
import { trySourceLease } from '../../pipeline/fetch/lease.ts';
import { releaseIfApproved } from '../../pipeline/hold/release.ts';

async function setStatus({ store, session }: Tx, { _id, source_id }: ReviewRow, status: Hold['status']): Promise<void> {
  const { matchedCount } = await store.sources.updateOne(
    { _id: source_id ?? '', 'state.hold.review_id': _id },
    { $set: { 'state.hold.status': status } },
    { session },
  );
  if (matchedCount === 0) throw failure('hold_is_over');
}

export const resolver: Resolver = {
  async apply(tx, review, decision) {
    await setStatus(tx, review, decision === 'approve' ? 'approved' : 'rejected');
    return {};
  },

  async revert(tx, review) {
    if (review.admin_decision === 'approve') throw failure('approval_was_written', { run: review.run_id ?? '' });
    await setStatus(tx, review, 'pending');
  },

  async finish(services, { _id, source_id }, deadline) {
    const sourceId = source_id ?? '';
    const approved = { _id: sourceId, 'state.hold.review_id': _id, 'state.hold.status': 'approved' };
    if (!(await services.store.sources.findOne(approved))) return true;
    // A fetch that has the source sends the chunks itself, or else sweep does.
    const lease = await trySourceLease(services.store, sourceId);
    return lease?.during(() => releaseIfApproved(services, lease, deadline)) ?? false;
  },
};
