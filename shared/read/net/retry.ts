import { setTimeout as sleep } from 'node:timers/promises';
import { DAY, HOUR, MINUTE, SECOND } from '../../base/limits.ts';
import { type Answer, type GetOptions, get, HttpError } from './get.ts';

const ATTEMPTS = 3;
const LONGEST_WAIT_IN_A_RUN = 10 * SECOND;

export function isTransient(error: unknown): error is HttpError {
  return (
    error instanceof HttpError && (error.status === undefined || [408, 429, 500, 502, 503, 504].includes(error.status))
  );
}

interface RetryOptions {
  longestWait?: number;
  isRetried?: typeof isTransient;
  signal?: AbortSignal;
}

/** Waits before the next attempt, or throws the error. One that asks for more than `longestWait` is left to a later run. */
export async function pauseOrThrow(
  error: unknown,
  attempt: number,
  { longestWait = LONGEST_WAIT_IN_A_RUN, isRetried = isTransient, signal }: RetryOptions,
): Promise<void> {
  if (!isRetried(error) || attempt >= ATTEMPTS) throw error;
  const wait = error.retryAfterMs ?? attempt * 500 * (1 + Math.random());
  if (wait > longestWait) throw error;
  await sleep(wait, undefined, { signal });
}

/** Tries a request to a feed or a destination again after a short failure. */
export async function withRetries<Result>(ask: () => Promise<Result>, options: RetryOptions = {}): Promise<Result> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await ask();
    } catch (error) {
      await pauseOrThrow(error, attempt, options);
    }
  }
}

export function getWithRetries(address: string, options: GetOptions): Promise<Answer> {
  return withRetries(() => get(address, options));
}

/** How long scheduled runs leave a failing source alone. The cap is low because old news drops out of a feed. */
export function backOff(failures: number, error: unknown): number {
  const asked = error instanceof HttpError ? (error.retryAfterMs ?? 0) : 0;
  return Math.max(Math.min(asked, DAY), Math.min(2 ** (failures - 2) * MINUTE, HOUR - MINUTE));
}
