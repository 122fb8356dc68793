import { DAY, fromNow } from '../../base/limits.ts';
import { addressesOf } from '../../model/source.ts';
import { forgetAllBut } from '../../store/ledger.ts';
import { describeTarget } from '../../targets/lookup.ts';
import type { Fetch } from './fetch.ts';
import type { Reading } from './read-source.ts';

export const TRIMMED_EVERY = 7 * DAY;

/**
 * A target that never prunes has no use for the ledger rows of records that have left the source. If such a record comes
 * back, it is sent again, and the target finds the row that it stored.
 */
export async function trimLedger(fetch: Fetch, { mapping, records, rest }: Reading<unknown>): Promise<void> {
  const { services, source, run, progress } = fetch;
  const { store } = services;
  if (describeTarget(source.target).prunes !== 'never') return;
  if (Number(source.state.ledger_trimmed_at) > Number(fromNow(-TRIMMED_EVERY))) return;
  const isBesideTheFeed = run.upload && addressesOf(source.config).length > 0;
  // None of these shows what the source lists.
  if (records.length === 0 || rest || progress || isBesideTheFeed) return;
  await forgetAllBut(store, mapping, new Set(records.map(({ id }) => id)));
  await store.sources.updateOne({ _id: source._id }, { $set: { 'state.ledger_trimmed_at': new Date() } });
}
