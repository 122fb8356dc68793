import type { ReviewRow, ReviewStatus } from '../../../shared/model/rows/review.ts';
import type { Store } from '../../../shared/model/store.ts';
import { finishDecision, getReview, recordDecision, recordUndo } from '../../../shared/operations/reviews/decide.ts';
import { findReviews, type ReviewView, viewOf } from '../../../shared/operations/reviews/list.ts';
import { localUser } from '../../local/user.ts';
import { type Options, stackOn, storeFor } from '../context.ts';
import { warnOfFailedJobs } from '../failed-jobs.ts';
import { printRows, warn } from '../output.ts';

function reviewSummary({
  id,
  source_id,
  also_from = [],
  conflict_type,
  model_type,
  subject,
  duplicates,
  reason,
  status,
  resolved_by,
}: ReviewView): object {
  const candidates = duplicates.map((duplicate) => `${duplicate.name} (${duplicate.id})`);
  return {
    id,
    source: [source_id, ...also_from].filter(Boolean).join(', '),
    conflict: conflict_type,
    model: model_type,
    subject,
    status,
    by: resolved_by,
    reason,
    candidates,
  };
}

async function carryOut(store: Store, review: ReviewRow, options: Options): Promise<void> {
  const stack = await stackOn(store);
  await finishDecision(stack.services, review);
  await stack.drained();
  const result = await getReview({ store }, review._id);
  if (review.admin_decision === 'retry' && result.status === 'pending') warn(`it failed again: ${result.reason}`);
  else await warnOfFailedJobs(store);
  await printRows([viewOf(result)], options, reviewSummary);
}

export async function list(options: Options & { status: ReviewStatus | 'all'; source?: string }): Promise<void> {
  const filter = { status: options.status === 'all' ? undefined : options.status, source_id: options.source };
  await printRows(findReviews(await storeFor(options), filter), options, reviewSummary);
}

export async function resolve(
  id: string,
  decision: string,
  options: Options & { into?: string; note?: string },
): Promise<void> {
  const store = await storeFor(options);
  await carryOut(
    store,
    await recordDecision(store, id, { decision, into: options.into, note: options.note, by: localUser() }),
    options,
  );
}

export async function undo(id: string, options: Options): Promise<void> {
  const store = await storeFor(options);
  await carryOut(store, await recordUndo(store, id, localUser()), options);
}
