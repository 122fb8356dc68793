import { messageOf } from '../../shared/base/errors.ts';
import { MINUTE } from '../../shared/base/limits.ts';
import type { Store } from '../../shared/model/store.ts';
import { followLog } from '../../shared/pipeline/follow-log.ts';

const LONGEST_WAIT = 2 * MINUTE;

/** For a command that has written, since no stack may be running to follow it. What is left waits for the next one. */
export async function awaitFollowers(store: Store): Promise<void> {
  const deadline = Date.now() + LONGEST_WAIT;
  await followLog(store, () => Date.now() > deadline, deadline).catch((error) =>
    process.stderr.write(`warning: what follows the change log is behind, and catches up later: ${messageOf(error)}\n`),
  );
}
