import { DAY, fromNow, MINUTE, SECOND } from '../../../base/limits.ts';
import { asList, unique } from '../../../base/lists.ts';
import type { Destination, DestinationRow } from '../../../model/destination.ts';
import type { Store } from '../../../model/store.ts';
import { searchableOf, withLinked } from '../../../search/declared.ts';
import { behindSince } from '../../../store/follower.ts';
import { dueJobs } from '../../../store/jobs.ts';
import { isBeingImported } from '../imports.ts';

const SHORTEST_PAUSE = 30 * SECOND;
/** With a sweep's five minutes on top, this stays under the time after which a destination counts as stalled. */
const LONGEST_PAUSE = 8 * MINUTE;
const PAUSE_FOR_EACH_SECOND_OF_WORK = 4;

/** A feed shows the names and details of the rows that its own link to, so a change to those may change it. */
function collectionsShown(store: Store, { collection }: Destination): string[] {
  const beside = searchableOf(store, collection).keptBeside?.collection;
  return unique([...withLinked(store, collection), ...asList(beside)]);
}

/** When the oldest change that may bear on the feed was made, of those after the cursor. */
export function changedSince(store: Store, destination: Destination, cursor: string): Promise<Date | undefined> {
  const shown = collectionsShown(store, destination).map((collection) => ({
    collection,
    sourceId: destination.source,
  }));
  return behindSince(store, shown, cursor);
}

/** Whether an import, or a job such as an undo, may be midway through changing the feed's rows. */
export async function isMidway(store: Store, destination: Destination, since: Date): Promise<boolean> {
  if (await isBeingImported(store, collectionsShown(store, destination), since)) return true;
  return (await store.jobs.findOne(dueJobs(), { projection: { _id: 1 } })) !== null;
}

/** The least time between two makings of a feed whose rows keep changing. A large one thus takes a fifth of the time at most. */
function pauseAfter(took = 0): number {
  return Math.min(Math.max(SHORTEST_PAUSE, PAUSE_FOR_EACH_SECOND_OF_WORK * took), LONGEST_PAUSE);
}

/** When to make a feed again although the log shows no change. Other programs' writes, for one, are not in the log. */
export function nextLook(changesWithTime: boolean, took: number): Date {
  return fromNow(changesWithTime ? pauseAfter(took) : DAY);
}

/** A feed waits for an import to end, so that it is not made again for each chunk. It does not wait for long. */
export async function isTimeToPublish(store: Store, destination: DestinationRow): Promise<boolean> {
  const { load, send_at, feed } = destination;
  if (load.cursor === undefined || (send_at && send_at <= new Date())) return true;
  const since = await changedSince(store, destination, load.cursor);
  if (!since) return false;
  return since < fromNow(-pauseAfter(feed?.took)) || !(await isMidway(store, destination, since));
}
