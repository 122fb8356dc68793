import type { Spool } from '../../base/spool.ts';
import type { Progress } from '../../model/services.ts';
import { holdRun, judgePlan } from '../hold/hold-run.ts';
import { moveAllWantsToLedger } from '../new-records.ts';
import type { Fetch } from './fetch.ts';
import { finishRun, finishUnchanged } from './finish.ts';
import { warnOfRemovals } from './guard.ts';
import { rememberRead, summaryOf, together, usableLastRead } from './last-read.ts';
import { pagesLeft, readPages } from './long-lists.ts';
import { planRun } from './plan.ts';
import { sendDueAgain, sendPlan } from './send.ts';
import { Supplements } from './supplements.ts';
import { trimLedger } from './trim-ledger.ts';

/** A small fetch holds a ledger of this many rows with ease. */
const SMALL_LEDGER = 50_000;

/**
 * A run, from the source's bytes to the queue. `upsert/apply-chunk.ts` takes it from there to the stored rows.
 * Returns how far it got, if pages are left for another fetch.
 */
export async function performRun(fetch: Fetch, spool: Spool): Promise<Progress | undefined> {
  const { services, source, run, warnings } = fetch;
  const { store } = services;

  // 1. Download the source, or open its upload, and identify its records.
  const lastRead = await usableLastRead(store, source);
  const reading = await readPages(fetch, spool, lastRead);
  const thisRead = rememberRead(fetch, reading);
  const supplements = await Supplements.for(services, reading, warnings.add, run.trigger);

  // 2. Stop here if the server or the file's hash says that nothing has changed.
  if (reading.isUnchanged) {
    await sendDueAgain(fetch, reading, supplements);
    return finishUnchanged(fetch, reading, lastRead);
  }

  // 3. Compare the records with the ledger: which are new or changed, and which rows have left?
  // A last read that is still usable has left no chunk unapplied.
  if (!lastRead) await moveAllWantsToLedger(store, reading.mapping);
  const planned = await planRun(store, reading, source.state.remap);
  const isLarge = spool.isOnDisk || planned.ledgerRows > SMALL_LEDGER;

  // 4. Compare that plan with the stored rows. If it is not ordinary, keep it for a person to decide.
  const { plan, doubts, held } = await judgePlan(fetch, reading, planned);
  if (held) return holdRun(fetch, reading, plan, held, isLarge);

  // 5. Send the changes and the removals. Too many removals wait in a review instead.
  const found = await sendPlan(fetch, reading, plan, supplements);
  await sendDueAgain(fetch, reading, supplements);
  await trimLedger(fetch, reading);

  // 6. Save the report and let go of the source, unless pages are left.
  const next = await pagesLeft(fetch, reading, plan);
  if (!next) warnOfRemovals(source, plan, found.held, warnings.add);
  const read = together(fetch.progress?.read, summaryOf(reading, warnings.report, found));
  if (next) return { ...next, read };
  return finishRun(fetch, reading, { read, remembered: thisRead, isLarge, heldRemovals: found.held, doubts });
}
