import { asList } from '../base/lists.ts';
import { FETCH_MODEL, JOB_MODEL } from '../model/rows/review.ts';
import type { JobServices } from '../model/services.ts';
import { sendPayloads } from '../pipeline/dispatch.ts';
import { refetchRequest } from '../pipeline/fetch/outage.ts';
import { closeMendedFailures } from '../pipeline/runs.ts';
import { jobOf, makeDue } from '../store/jobs.ts';
import { doJobs } from './jobs/worker.ts';
import { failedChunksOf } from './reviews/retry.ts';

/** Does for the pending failures what a redrive does for the DLQ. Returns their ids; each closes if it succeeds. */
export async function replayFailures(services: JobServices, sourceId: string | undefined): Promise<string[]> {
  const { store, queue, startFetch } = services;
  const filter = {
    status: 'pending' as const,
    conflict_type: 'failure' as const,
    ...(sourceId !== undefined && { source_id: sourceId }),
  };
  const ids = await store.review_queue.distinct('_id', filter);
  for (const _id of ids) {
    const review = await store.review_queue.findOne({ _id, ...filter });
    if (!review) continue;
    if (review.model_type === FETCH_MODEL) await startFetch(refetchRequest(review));
    else if (review.model_type === JOB_MODEL) {
      await makeDue({ store }, review);
      await doJobs(services, jobOf(review));
    } else if (review.source_id === null) await sendPayloads(queue, asList(review.payload));
    else {
      for await (const { payload } of store.chunks.find(failedChunksOf(review)))
        await sendPayloads(queue, asList(payload));
      await closeMendedFailures(store, review.source_id);
    }
  }
  return ids;
}
