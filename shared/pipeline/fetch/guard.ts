import { withOnly } from '../../base/compare.ts';
import { shortHash } from '../../base/hash.ts';
import { inWords, notice } from '../../base/notices.ts';
import type { Warn } from '../../base/warnings.ts';
import { type AnyRow, UPKEEP } from '../../model/change.ts';
import type { LedgerRow } from '../../model/rows/ledger.ts';
import type { SourceState } from '../../model/rows/source.ts';
import type { Source } from '../../model/source.ts';
import type { Store } from '../../model/store.ts';
import { type Batch, causeOf } from '../../model/target.ts';
import { closeSuperseded, raiseReviews } from '../../store/reviews.ts';
import { readAnyRows } from '../../store/rows.ts';
import { inTransaction, inTransactions } from '../../store/transaction.ts';
import { describeTarget, loadTarget, prunes } from '../../targets/lookup.ts';
import type { SourceLease } from './lease.ts';
import type { Plan } from './plan.ts';

const REVIEWS_REMEMBERED = 10;

function signatureOf(ids: string[]): string | undefined {
  return ids.length > 0 ? shortHash(ids.toSorted().join()) : undefined;
}

/** How many of these removals would wait for a person. None do if that very question has been answered. */
export function waitingAmong(ids: string[], held: SourceState['held']): number {
  return held && held.signature === signatureOf(ids) ? (held.waiting ?? 0) : ids.length;
}

/** The stored rows of these records, cut down to the columns that a person knows them by. */
export async function rowsToRemove(store: Store, target: string, held: LedgerRow[]): Promise<AnyRow[]> {
  const { collection, columns } = describeTarget(target);
  const { rowIdOf } = await loadTarget(target);
  const ids = held.map((row) => rowIdOf?.(row) ?? row._id);
  return [...(await readAnyRows({ store }, collection, ids)).values()].map((row) => withOnly(row, columns));
}

export function warnOfRemovals(source: Source, { withheld, live = 0 }: Plan, waiting: number, warn: Warn): void {
  if (waiting > 0) warn(notice('removals_held', { count: waiting, stored: live }));
  else if (withheld?.length) warn(notice('removals_declined', { count: withheld.length, stored: live }));
  else if (!withheld && prunes(source)) warn(notice('read_incomplete'));
}

/** Keeps the source's `mass_delete` review in step with the removals that the guard holds back. Returns how many wait. */
export async function holdRemovals(
  store: Store,
  lease: SourceLease,
  batch: Batch,
  ids: string[],
  live: number,
): Promise<number> {
  const { mapping, runId } = batch;
  const earlier = lease.row.state.held;
  const signature = signatureOf(ids);
  const isSame = signature === earlier?.signature;
  const reviewId =
    earlier && isSame ? earlier.review_id : shortHash('mass_delete', mapping.sourceId, runId, signature ?? '');

  // An undo may have reopened any earlier review, and not only the last.
  const pending = { source_id: mapping.sourceId, status: 'pending' as const, conflict_type: 'mass_delete' };
  const outdated = await store.review_queue.distinct('_id', { ...pending, _id: { $ne: reviewId } });

  // An approval removes only the rows that still bear the mark, and a record that comes back loses it.
  await inTransactions(store, UPKEEP, ids, { most: 1000 }, async (tx, part) => {
    await lease.update(tx);
    await store.ledger.updateMany(
      { _id: { $in: part }, $or: [{ held: { $ne: reviewId } }, { held_by: { $ne: reviewId } }] },
      { $set: { held: reviewId }, $push: { held_by: { $each: [reviewId], $slice: -REVIEWS_REMEMBERED } } },
      { session: tx.session },
    );
  });
  if (isSame) {
    if (outdated.length > 0)
      await inTransaction(store, causeOf(batch), (tx) => closeSuperseded(tx, outdated, 'read_again'));
    return signature ? waitingAmong(ids, earlier) : 0;
  }
  await inTransaction(store, causeOf(batch), async (tx) => {
    await lease.update(
      tx,
      signature
        ? { $set: { 'state.held': { review_id: reviewId, signature, waiting: ids.length } } }
        : { $unset: { 'state.held': true } },
    );
    await closeSuperseded(tx, outdated, 'read_again');
    if (!signature) return;
    const draft = {
      _id: reviewId,
      source_id: mapping.sourceId,
      run_id: runId,
      conflict_type: 'mass_delete' as const,
      model_type: mapping.target,
      subject: `${ids.length} of ${live} rows left ${mapping.sourceName}`,
      reason: inWords('maybe_incomplete'),
      incoming_data: { missing: ids.length, stored: live },
    };
    await raiseReviews(tx, [draft]);
  });
  return ids.length;
}
