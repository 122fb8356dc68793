import { setTimeout as sleep } from 'node:timers/promises';
import { MINUTE, SECOND } from '../../base/limits.ts';
import { type Answer, type GetOptions, get, HttpError } from './get.ts';
import { isTransient, withRetries } from './retry.ts';

/** For one page. Most limits are by the minute, and doubling waits pass a minute well within this. */
export const LONGEST_WAIT = 2.5 * MINUTE;
/** A stray 429 on an early page must not slow a long list to a crawl, so its wait is spread over at least this many. */
const FEWEST_PAGES = 20;

/** Fetches the pages of one list. It waits out a 429, and then asks no faster than the server has answered so far. */
export class Pace {
  private readonly startedAt = Date.now();
  private askedAt = Date.now();
  private answered = 0;

  /** `interval` is the time between requests, in milliseconds. */
  constructor(public interval = 0) {}

  async get(address: string, options: GetOptions): Promise<Answer> {
    const early = this.askedAt + this.interval - Date.now();
    if (early > 0) await sleep(early);
    const isRetried = (error: unknown): error is HttpError => isTransient(error) && error.status !== 429;
    const answer = await withRetries(() => this.getWhenAllowed(address, options), { longestWait: MINUTE, isRetried });
    this.answered++;
    return answer;
  }

  private async getWhenAllowed(address: string, options: GetOptions): Promise<Answer> {
    for (let waited = 0; ; ) {
      this.askedAt = Date.now();
      try {
        return await get(address, options);
      } catch (error) {
        if (!(error instanceof HttpError) || error.status !== 429) throw error;
        const wait = Math.max(error.retryAfterMs ?? waited + SECOND, SECOND);
        waited += wait;
        if (waited > LONGEST_WAIT) throw error;
        await sleep(wait);
        const allowed = (Date.now() - this.startedAt) / Math.max(this.answered, FEWEST_PAGES);
        this.interval = Math.max(this.interval, Math.ceil(allowed));
      }
    }
  }
}
