import { failure } from '../../base/errors.ts';
import type { Resolver } from '../../model/resolver.ts';
import type { ReviewRow } from '../../model/rows/review.ts';
import { dueJobs } from '../../store/jobs.ts';

const jobOf = ({ incoming_data }: ReviewRow): { _id: string } => ({ _id: String(incoming_data.job) });

/** For the `failure` of a job. Rejecting gives up a person's request. Any other job goes on being tried, unannounced. */
export const resolver: Resolver = {
  async apply({ store, session }, review, decision) {
    if (decision === 'retry')
      await store.jobs.updateOne(jobOf(review), { $set: { not_before: new Date() } }, { session });
    else await store.jobs.deleteOne({ ...jobOf(review), by: { $exists: true } }, { session });
    return {};
  },

  async revert(_tx, review) {
    if (review.admin_decision === 'retry') throw failure('retry_is_final');
  },

  async isAtWork(store, review) {
    return review.admin_decision === 'retry' && (await store.jobs.findOne(dueJobs(jobOf(review)))) !== null;
  },
};
