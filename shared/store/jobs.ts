import { randomUUID } from 'node:crypto';
import type { Filter } from 'mongodb';
import { problemOf } from '../base/errors.ts';
import { shortHash } from '../base/hash.ts';
import { fromNow, HOUR, MINUTE } from '../base/limits.ts';
import { UPKEEP } from '../model/change.ts';
import type { JobRow, NewJob } from '../model/rows/job.ts';
import { JOB_MODEL, type ReviewRow } from '../model/rows/review.ts';
import type { Store, Tx } from '../model/store.ts';
import { closeRecovered, failureReview, raiseReviews } from './reviews.ts';
import { inTransaction, isTransactionTooLong } from './transaction.ts';

export function jobId(kind: string, subject: string): string {
  return `${kind}:${subject}`;
}

export async function addJob({ store, session }: Tx, { args = {}, ...job }: NewJob): Promise<string> {
  const _id = jobId(job.kind, job.subject);
  const asked = { ...job, args, revision: randomUUID(), not_before: new Date() };
  const update = {
    $set: asked,
    $unset: { last_error: true as const },
    $setOnInsert: { created_at: new Date(), attempts: 0 },
  };
  await store.jobs.updateOne({ _id }, update, { session, upsert: true });
  return _id;
}

export async function findJob<Args>(
  { store, session }: Tx,
  kind: string,
  subject: string,
): Promise<JobRow<Args> | null> {
  return store.jobs.findOne<JobRow<Args>>({ _id: jobId(kind, subject) }, { session });
}

/** Saves how far a job has got, unless it has been asked for again since. */
export async function noteProgress<Args extends object>(
  { store, session }: Tx,
  { _id, revision }: JobRow<Args>,
  changes: Partial<Pick<JobRow<Args>, 'args' | 'progress'>>,
): Promise<void> {
  await store.jobs.updateOne({ _id, revision }, { $set: changes }, { session });
}

const reviewIdOf = ({ _id, created_at }: JobRow<unknown>): string => shortHash(_id, created_at.toISOString());

async function recordFailure(store: Store, job: JobRow<unknown>, error: unknown): Promise<void> {
  const { _id, kind, attempts } = job;
  const problem = problemOf(error);
  const failed = {
    attempts: attempts + 1,
    last_error: problem,
    not_before: fromNow(Math.min(2 ** attempts * MINUTE, HOUR)),
  };
  await inTransaction(store, UPKEEP, async (tx) => {
    if ((await store.jobs.updateOne({ _id }, { $set: failed }, { session: tx.session })).matchedCount === 0) return;
    const review = {
      _id: reviewIdOf(job),
      source_id: job.source_id ?? null,
      run_id: null,
      model_type: JOB_MODEL,
      subject: `Unfinished work: ${kind}`,
    };
    await raiseReviews(tx, [failureReview(review, problem, { job: _id, kind })], 'failed_again');
  });
}

/** Deletes a job that is done. A handler whose last step must not be repeated calls this in that step. */
export async function endJob(tx: Tx, job: JobRow<unknown>): Promise<void> {
  await tx.store.jobs.deleteOne({ _id: job._id, revision: job.revision }, { session: tx.session });
  if (job.attempts > 0) await closeRecovered(tx, [reviewIdOf(job)], 'job_done');
}

/** Gives a job one turn. A failure is thrown, once it is in the job's row and in a `failure` review. */
async function runJob(store: Store, job: JobRow<unknown>, perform: () => Promise<boolean>): Promise<boolean> {
  try {
    if (!(await perform())) return false;
    await (job.attempts > 0 ? inTransaction(store, UPKEEP, (tx) => endJob(tx, job)) : endJob({ store }, job));
    return true;
  } catch (error) {
    // A request gives a transaction only what time it has left, so the worker may yet succeed.
    if (isTransactionTooLong(error) && store.deadline !== undefined) return false;
    await recordFailure({ ...store, deadline: undefined }, job, error);
    throw error;
  }
}

/** Gives a subject's job a turn here and now, due or not, if it has one. False if some of it is left. */
export async function carryOnJob<Args>(
  store: Store,
  kind: string,
  subject: string,
  perform: (job: JobRow<Args>) => Promise<boolean>,
): Promise<boolean> {
  const job = await findJob<Args>({ store }, kind, subject);
  return !job || runJob(store, job, () => perform(job));
}

/** Ends the wait of the job that this `failure` review is about. */
export async function makeDue({ store, session }: Tx, review: ReviewRow): Promise<void> {
  await store.jobs.updateOne(jobOf(review), { $set: { not_before: new Date() } }, { session });
}

/** The filter for the job that a `failure` review is about. */
export function jobOf({ incoming_data }: ReviewRow): { _id: string } {
  return { _id: String(incoming_data.job) };
}

export function dueJobs(filter: Filter<JobRow> = {}): Filter<JobRow> {
  return { ...filter, not_before: { $lte: new Date() } };
}

/**
 * Runs the matching jobs that are due, oldest first, and those that they add. One that fails is put off and blocks no
 * other. Returns the ids of those that are not done: they have steps left, or have failed.
 */
export async function runJobs<Args>(
  store: Store,
  filter: Filter<JobRow>,
  deadline: number,
  perform: (job: JobRow<Args>) => Promise<boolean>,
): Promise<string[]> {
  const unfinished: string[] = [];
  for (;;) {
    const next = { $and: [dueJobs(filter), { _id: { $nin: unfinished } }] };
    const job = await store.jobs.findOne<JobRow<Args>>(next, { sort: { not_before: 1 } });
    if (!job) return unfinished;
    if (Date.now() > deadline) return [...unfinished, job._id];
    const isDone = await runJob(store, job, () => perform(job)).catch(async (error) => {
      // If not even the failure could be stored, the database is out of reach.
      if (await store.jobs.findOne({ ...dueJobs({ _id: job._id }), revision: job.revision })) throw error;
      return false;
    });
    if (!isDone) unfinished.push(job._id);
  }
}
