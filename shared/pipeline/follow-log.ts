import type { FollowerDescription } from '../model/follower.ts';
import type { Store } from '../model/store.ts';
import { databaseFollower, follow, followerRows, isBehind, underLease } from '../store/follower.ts';
import { isHeld } from '../store/lease.ts';
import { TARGETS } from '../targets/index.ts';

function rowId({ keeps }: FollowerDescription): string {
  return `follower:${keeps}`;
}

/** Those that have changes to read. A target's follower starts with its first source. */
export async function dueFollowers(store: Store, { evenIfBusy = false } = {}): Promise<FollowerDescription[]> {
  const due: FollowerDescription[] = [];
  for (const [target, { follower }] of Object.entries(TARGETS)) {
    if (!follower) continue;
    const row = await followerRows(store).findOne({ _id: rowId(follower) });
    if (!evenIfBusy && isHeld(row?.lease)) continue;
    const isDue = row
      ? await isBehind(store, follower.reads, row.cursor)
      : await store.sources.findOne({ target }, { hint: { _id: 1 } });
    if (isDue) due.push(follower);
  }
  return due;
}

/**
 * Brings every target's follower up to date, or as far as there is time for. A caller that needs the result gives
 * `waitUntil`, and waits that long for whoever is at work already.
 */
export async function followLog(store: Store, isOver: () => boolean, waitUntil = 0): Promise<void> {
  // It asks again after letting go, since a write in the meantime found it busy and woke nobody.
  while (!isOver()) {
    const due = await dueFollowers(store, { evenIfBusy: Date.now() < waitUntil });
    if (due.length === 0) return;
    for (const description of due) {
      const { handler } = await description.load();
      await underLease(store, rowId(description), waitUntil, (lease) =>
        follow(store, databaseFollower(store, lease, description.reads, handler), isOver),
      );
    }
  }
}
