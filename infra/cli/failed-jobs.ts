import { formatProblem } from '../../shared/base/errors.ts';
import type { Store } from '../../shared/model/store.ts';
import { warn } from './output.ts';

/** A decision is stored even if the job that updates its rows fails, so the command succeeds, and says what is left. */
export async function warnOfFailedJobs(store: Store): Promise<void> {
  const failed = await store.jobs.findOne({ last_error: { $exists: true } }, { sort: { created_at: -1 } });
  if (failed?.last_error)
    warn(`some rows are not updated yet. ${formatProblem(failed.last_error)} Then run "sluice replay".`);
}
