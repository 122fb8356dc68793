import type { Filter } from 'mongodb';
import { lookUp } from '../../base/errors.ts';
import { SECOND } from '../../base/limits.ts';
import type { JobKinds, JobRow, StoreAndSecrets } from '../../model/rows/job.ts';
import type { AdminServices, JobServices } from '../../model/services.ts';
import { dueJobs, runJobs } from '../../store/jobs.ts';
import { isHeld, takeNamedLease } from '../../store/lease.ts';
import { TARGETS } from '../../targets/index.ts';

const WORKER = 'jobs';
/** After so long, a job lets the others have a turn. */
const TURN = 60 * SECOND;

/** What an upgrade or a removal leaves behind. No later command on the same subject would finish these. */
const LEFTOVERS: JobKinds<StoreAndSecrets> = {
  removal: async () => (await import('../sources/remove.ts')).removalJob,
  redaction: async () => (await import('../../pipeline/redact/stored.ts')).redactionJob,
};

/** Every kind of job: those of the targets, and those of the pipeline itself. */
const KINDS: JobKinds = {
  ...Object.assign({}, ...Object.values(TARGETS).map(({ jobs }) => jobs)),
  ...LEFTOVERS,
  undo: async () => (await import('../changes/undo.ts')).undoJob,
  edit: async () => (await import('../../pipeline/follow-edit.ts')).followEditJob,
  decision: async () => (await import('../reviews/decide.ts')).decisionJob,
  verdicts: async () => (await import('../reviews/bulk.ts')).verdictsJob,
};

/** Runs the matching jobs that are due, in turns, until none can go on. Returns the ids of those that are not done. */
export async function doJobs(
  services: JobServices,
  filter: Filter<JobRow> = {},
  deadline: number = Infinity,
): Promise<string[]> {
  for (;;) {
    let wasCutShort = false;
    const unfinished = await runJobs<never>(services.store, filter, deadline, async (job) => {
      const handler = await lookUp(KINDS, job.kind, 'kind of job')();
      const endOfTurn = Math.min(deadline, Date.now() + TURN);
      const isDone = await handler(services, job, endOfTurn);
      wasCutShort ||= !isDone && Date.now() > endOfTurn;
      return isDone;
    });
    if (!wasCutShort || Date.now() > deadline) return unfinished;
  }
}

/** For someone who uses only the command line, and so has no sweep. */
export async function finishLeftovers(services: StoreAndSecrets, deadline: number): Promise<void> {
  await runJobs<never>(services.store, { kind: { $in: Object.keys(LEFTOVERS) } }, deadline, async (job) =>
    (await lookUp(LEFTOVERS, job.kind, 'kind of job')())(services, job, deadline),
  );
}

/** Does all jobs, unless another process is doing so. A request does its own job beside it, since steps can be repeated. */
export async function workOnJobs(services: JobServices, deadline: number): Promise<void> {
  const { store } = services;
  // It looks again after letting go, since a job that came meanwhile found it busy and woke nobody.
  for (let waiting: string[] = []; Date.now() < deadline; ) {
    if (!(await store.jobs.findOne(dueJobs({ _id: { $nin: waiting } })))) return;
    const lease = await takeNamedLease(store, WORKER);
    if (!lease) return;
    waiting = await lease.during(() => doJobs(services, {}, deadline));
  }
}

export async function wakeWorker({ store, startSweep }: Pick<AdminServices, 'store' | 'startSweep'>): Promise<void> {
  if (!isHeld((await store.leases.findOne({ _id: WORKER }))?.lease)) await startSweep({ onlyJobs: true });
}
