import type { Spool } from '../../base/spool.ts';
import type { LastAnswer } from '../../model/rows/source.ts';
import type { Progress } from '../../model/services.ts';
import type { Packed } from '../chunk.ts';
import { type Fetch, numberOf } from './fetch.ts';
import { readWithMemo } from './packing.ts';
import type { Plan } from './plan.ts';
import { type Reading, readKeys } from './read-source.ts';
import { MOST_FETCHES, PassOn, pagingDeadline } from './relay.ts';
import { SeenKeys } from './seen-keys.ts';

async function seenKeysOf(fetch: Fetch): Promise<SeenKeys> {
  const { services, source, run, progress } = fetch;
  fetch.seenKeys ??= await SeenKeys.load(services.store, source, run._id, progress?.sightings);
  return fetch.seenKeys;
}

/** Reads the source or, where its pages take several fetches, as many of the next ones as there is time for. */
export async function readPages(fetch: Fetch, spool: Spool, known: LastAnswer = {}): Promise<Reading<Packed>> {
  const { services, source, run, warnings } = fetch;
  const { from, isConfirming } = fetch.progress ?? {};
  const deadline = pagingDeadline(services.relay);
  const request = {
    source,
    spool,
    known,
    from,
    uploadKey: run.upload?.key,
    warn: warnings.add,
    pagingDeadline: deadline,
  };
  if (!from) return readWithMemo(services, request);

  const seen = await seenKeysOf(fetch);
  const withEarlierPages = (reading: Reading<Packed>): Reading<Packed> => ({
    ...reading,
    otherKeys: seen.keys,
    complete: reading.complete && seen.areAll,
  });
  if (!isConfirming) return withEarlierPages(await readWithMemo(services, request));

  // This is a second read, which only confirms which rows have left. Its records were counted in the first.
  const again = await readKeys(services, request);
  await seen.add(again.records);
  return withEarlierPages({
    ...again,
    records: [],
    repeated: 0,
    skipped: 0,
    filtered: 0,
    readAgain: undefined,
    isConfirming,
  });
}

/** Where the next fetch is to go on. Undefined if the run ends here. One whose second read cannot be finished removes nothing. */
export async function pagesLeft(
  fetch: Fetch,
  reading: Reading<Packed>,
  { unfinished }: Plan,
): Promise<Progress | undefined> {
  const from = reading.rest ?? unfinished?.rest;
  const isConfirming = reading.isConfirming || unfinished !== undefined;
  const isLastAllowed = numberOf(fetch) >= MOST_FETCHES;
  if (from && isLastAllowed && !isConfirming) throw new PassOn();
  if (!from || isLastAllowed) return undefined;

  const seen = await seenKeysOf(fetch);
  for (const read of [reading, unfinished]) await seen.add(read?.records ?? []);
  return { fetches: numberOf(fetch), from, isConfirming, sightings: seen.parts, sent: 0 };
}
