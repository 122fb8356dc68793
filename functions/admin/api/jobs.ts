import type { Filter } from 'mongodb';
import { messageOf } from '../../../shared/base/errors.ts';
import { SECOND } from '../../../shared/base/limits.ts';
import type { JobRow, NewJob } from '../../../shared/model/rows/job.ts';
import type { AdminServices } from '../../../shared/model/services.ts';
import { doJobs, wakeWorker } from '../../../shared/operations/jobs/worker.ts';
import { addJob } from '../../../shared/store/jobs.ts';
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

/** For a change that is stored: does the jobs that follow from it, and leaves what does not fit to the worker. */
export async function withJobsDone<Answer extends object>(
  services: AdminServices,
  jobs: Filter<JobRow>,
  answer: () => Answer | Promise<Answer>,
): Promise<Answer & Accepted> {
  let job: string | undefined = UNKNOWN_JOB;
  try {
    [job] = await doJobs(services, jobs, Math.min(Date.now() + TIME_TO_FINISH, services.store.deadline ?? Infinity));
    if (job) await wakeWorker(services);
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
