import type { JobHandler, JobRow } from '../model/rows/job.ts';
import type { Store, Tx } from '../model/store.ts';
import { addJob, carryOnJob } from '../store/jobs.ts';
import { loadTarget, mappingOf } from '../targets/lookup.ts';

/** Notes that a source's stored rows may still bear what it was before, such as its old name. */
export async function noteEdit(tx: Tx, sourceId: string): Promise<void> {
  await addJob(tx, { kind: 'edit', subject: sourceId, source_id: sourceId });
}

/** The job stays while a fetch or a chunk from before the edit may yet write the old values, and goes over them again. */
async function followEdit(store: Store, { subject: id }: JobRow<unknown>, deadline: number): Promise<boolean> {
  const source = await store.sources.findOne({ _id: id });
  if (!source) return true;
  const unapplied = { source_id: id, payload: { $exists: true } };
  const isQuiet = !source.state.lease && !(await store.chunks.findOne(unapplied, { projection: { _id: 1 } }));
  const isDone = (await (await loadTarget(source.target)).followSource?.(store, mappingOf(source), deadline)) ?? true;
  return isDone && isQuiet;
}

export const followEditJob: JobHandler = ({ store }, job, deadline) => followEdit(store, job, deadline);

export async function carryOnEdit(store: Store, sourceId: string, deadline: number): Promise<void> {
  await carryOnJob(store, 'edit', sourceId, (job) => followEdit(store, job, deadline));
}
