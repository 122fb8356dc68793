import type { Filter } from 'mongodb';
import { messageOf } from '../../../shared/base/errors.ts';
import { SECOND } from '../../../shared/base/limits.ts';
import type { JobRow, NewJob } from '../../../shared/model/rows/job.ts';
import { JOB_MODEL } from '../../../shared/model/rows/review.ts';
import type { AdminServices } from '../../../shared/model/services.ts';
import type { Store } from '../../../shared/model/store.ts';
import { doJobs, wakeWorker } from '../../../shared/operations/jobs/worker.ts';
import { addJob, jobId, jobOf } from '../../../shared/store/jobs.ts';
import { isTransactionTooLong } from '../../../shared/store/transaction.ts';
import { route, type WithId, withId } from './route.ts';

const TIME_TO_FINISH = 10 * SECOND;
/** The database went away after the change was stored, so it cannot say which job is left. */
const UNKNOWN_JOB = 'unknown';

export type JobView = WithId<Omit<JobRow, 'args' | 'revision'>> & {
  /** Someone is waiting for it, and it has not failed. */
  is_going: boolean;
};

/** These may wait for long on something else, and nobody waits for them. */
const IN_THE_BACKGROUND = ['edit', 'redaction'];
const GOING = { last_error: { $exists: false }, kind: { $nin: IN_THE_BACKGROUND } };

/** An answer that names a `job` is sent as 202. */
export interface Accepted {
  /** What was asked for is stored, and this job has yet to carry it through to the rows that depend on it. */
  job?: string;
}

/** Also sent as 202. */
export interface Postponed {
  /** The request is left to this job. Once that is gone from /jobs, the same request answers with what was done. */
  pending_job: string;
}

/** The jobs that carry out the changes to these reviews or names. A `retry` of a failed job makes that job its own. */
async function jobsAbout(store: Store, subjects: string[]): Promise<Filter<JobRow>> {
  const isRetried = { _id: { $in: subjects }, model_type: JOB_MODEL, admin_decision: 'retry' as const };
  const retried = (await store.review_queue.find(isRetried).toArray()).map((review) => jobOf(review)._id);
  const own = subjects.flatMap((subject) => [jobId('relink', subject), jobId('decision', subject)]);
  return { _id: { $in: [...own, ...retried] } };
}

/** For a stored change to these reviews or names: does their jobs, and leaves what does not fit to the worker. */
export async function withJobsDone<Answer extends object>(
  services: AdminServices,
  subjects: string[],
  answer: () => Answer | Promise<Answer>,
): Promise<Answer & Accepted> {
  const { store } = services;
  let job: string | undefined = UNKNOWN_JOB;
  try {
    const jobs = await jobsAbout(store, subjects);
    const [unfinished] = await doJobs(
      services,
      jobs,
      Math.min(Date.now() + TIME_TO_FINISH, store.deadline ?? Infinity),
    );
    // A job that failed in an earlier request is not due yet, so it was not run, but its rows are still out of date.
    job = unfinished ?? (await store.jobs.findOne(jobs, { projection: { _id: 1 } }))?._id;
    if (unfinished) await wakeWorker(services);
  } catch (error) {
    services.telemetry.error('work left to sweep', { cause: messageOf(error) });
  }
  return { ...(await answer()), job };
}

export async function leaveToWorker(services: AdminServices, job: NewJob): Promise<Postponed> {
  const id = await addJob(services, job);
  await wakeWorker(services);
  return { pending_job: id };
}

/** Tries a change within the request. If the database is too slow for that, nothing is stored, and `job` makes it. */
export function nowOrLater<Answer>(
  services: AdminServices,
  job: NewJob,
  now: () => Promise<Answer>,
): Promise<Answer | Postponed> {
  return now().catch((error) => (isTransactionTooLong(error) ? leaveToWorker(services, job) : Promise.reject(error)));
}

export const jobRoutes = [
  route('GET /jobs', {
    summary: 'The work that is not finished yet, oldest first, with its progress and its last error',
    async handle({ services }): Promise<{ items: JobView[]; going: number }> {
      const options = { projection: { args: 0, revision: 0 }, sort: { not_before: 1 as const }, limit: 200 };
      const jobs = await services.store.jobs.find({}, options).toArray();
      const items = jobs.map((job) => ({
        ...withId(job),
        is_going: !job.last_error && !IN_THE_BACKGROUND.includes(job.kind),
      }));
      const going = await services.store.jobs.countDocuments(GOING);
      // The worker stops at its time limit, and whoever is watching should not wait for the next sweep.
      if (going > 0) await wakeWorker(services);
      return { items, going };
    },
  }),
];
