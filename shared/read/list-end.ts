import type { SluiceError } from '../base/errors.ts';
import { type Notice, notice } from '../base/notices.ts';
import type { Feed } from '../model/format.ts';
import type { Tally } from '../model/paging.ts';
import type { Answered } from './next-page.ts';
import { isCounted, isEndInSight, shortfall } from './tally.ts';

// A list has ended only on evidence: the server said so, or it never spoke of more. Each doubt is the reason for a warning.

/** An answer that is no page. Beyond the end of a list that is usual, and anywhere else it is a failure. */
export interface Refusal {
  /** Set where it says that nothing is there, as a 404 does. Equal for two that say so in the same way. */
  absence: string | undefined;
  error: SluiceError;
}

/** How the server has said that more follows the last page. A link or cursor outweighs a total, which may be the page's own. */
export function promiseOf(tally: Tally, { after, pointsOn, pointer, next, isLast }: Feed): Notice | undefined {
  const points = pointsOn ?? (pointer && !isLast ? notice('links_to_next_page') : undefined);
  return shortfall(tally) ?? after ?? (isCounted(tally) && !next && !pointer ? undefined : points);
}

/** A promised page that is empty ends the list if it says so, or if the page before it already looked like the last. */
export function doubtOfEmptyPage(tally: Tally, last: Feed, empty: Feed): Notice | undefined {
  const isEnd = empty.isLast || empty.saysNoNext || (isEndInSight(tally) && !last.after);
  const doubt = isEnd ? undefined : notice('promised_page_empty', { page: tally.pages + 1 });
  return empty.fault ?? shortfall(tally) ?? empty.after ?? doubt;
}

/** Some servers mark the end by leading to a page that was read. A broken one goes round in the same way. */
export function doubtOfLoop(tally: Tally, last: Feed, mayMarkEnd: boolean): Notice | undefined {
  const isEnd = !last.after && (isCounted(tally) || (mayMarkEnd && isEndInSight(tally)));
  return isEnd ? shortfall(tally) : notice('pages_loop', { page: tally.pages });
}

/** Whether the answer beyond one without records bears it out. A 404 does not, from a server that ends with `[]`. */
export function isSameEnd(page: Answered | Refusal, beyond: Answered | Refusal): boolean {
  if ('feed' in page) return !('feed' in beyond) || beyond.feed.count === 0;
  return !('feed' in beyond) && beyond.absence === page.absence;
}
