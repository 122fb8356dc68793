import type { Context } from 'aws-lambda';
import type { SweepEvent, SweepServices } from '../../shared/model/services.ts';
import { workOnJobs } from '../../shared/operations/jobs/worker.ts';
import { sweep } from '../../shared/operations/sweep/sweep.ts';

/** Open-ended chores stop halfway through the time allowed, and the next sweep carries on. */
export function handleSweep(
  services: SweepServices,
  context: Pick<Context, 'getRemainingTimeInMillis'>,
  { onlyJobs }: SweepEvent = {},
): Promise<void> {
  return (onlyJobs ? workOnJobs : sweep)(services, Date.now() + context.getRemainingTimeInMillis() / 2);
}
