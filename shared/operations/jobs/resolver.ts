import type { Resolver } from '../../model/resolver.ts';
import { dueJobs, jobOf, makeDue } from '../../store/jobs.ts';

/** For the `failure` of a job. Rejecting gives up a person's request. Any other job goes on being tried, unannounced. */
export const resolver: Resolver = {
  async apply(tx, review, decision) {
    if (decision === 'retry') await makeDue(tx, review);
    else await tx.store.jobs.deleteOne({ ...jobOf(review), by: { $exists: true } }, { session: tx.session });
    return {};
  },

  async isAtWork(store, review) {
    return review.admin_decision === 'retry' && (await store.jobs.findOne(dueJobs(jobOf(review)))) !== null;
  },
};
