import { type Problem, problemFor, SluiceError } from '../../../../shared/base/errors.ts';
import type { Notice } from '../../../../shared/base/notices.ts';
import type { Accepted, JobView } from '../../api/jobs.ts';
import { accessToken, endSession, renew } from './session.ts';

/** A type as it arrives in JSON, where dates are text. */
export type Wire<T> = T extends Date
  ? string
  : T extends Notice
    ? T
    : T extends (infer Item)[]
      ? Wire<Item>[]
      : T extends object
        ? { [Key in keyof T]: Wire<T[Key]> }
        : T;

export type Query = Record<string, string | string[] | null | undefined>;

export function queryString(query: Query): string {
  const pairs = Object.entries(query).flatMap(([key, value]) =>
    [value ?? []]
      .flat()
      .filter(Boolean)
      .map((one) => [key, one]),
  );
  return pairs.length > 0 ? `?${new URLSearchParams(pairs)}` : '';
}

/** With the slashes and other marks of an id escaped: path`/offers/${id}`. */
export function path(parts: TemplateStringsArray, ...ids: string[]): string {
  return String.raw(parts, ...ids.map(encodeURIComponent));
}

function unreachable(): never {
  throw new SluiceError('HTTP_ERROR', '', '');
}

export async function send(url: string, init: RequestInit): Promise<Response> {
  return fetch(url, init).catch(unreachable);
}

export async function request(route: string, method = 'GET', body?: object): Promise<Response> {
  const attempt = (): Promise<Response> =>
    send(`/api${route}`, {
      method,
      headers: { authorization: `Bearer ${accessToken()}`, 'content-type': 'application/json' },
      body: body && JSON.stringify(body),
    });
  let response = await attempt();
  // A renewal that got no answer is no reason to sign out.
  if (response.status === 401 && (await renew().catch(unreachable))) response = await attempt();
  if (response.status === 401) endSession();
  if (response.ok) return response;
  const { error }: { error?: Problem } = await response.json().catch(() => ({}));
  throw SluiceError.from(error ?? problemFor('internal_error', { detail: `HTTP ${response.status}` }));
}

/** Waits until the server has done a request that it left for later. */
async function jobEnded(id: string): Promise<void> {
  const own = ({ items }: { items: Wire<JobView>[] }): Wire<JobView> | undefined => items.find((job) => job.id === id);
  const error = own(await pollUntil<{ items: JobView[] }>('/jobs', (jobs) => !own(jobs)?.is_going))?.last_error;
  if (error) throw SluiceError.from(error);
}

/** A request that was left to a job is asked again once that is done, which only gives its result. */
export async function api<T>(route: string, method = 'GET', body?: object): Promise<Wire<T>> {
  for (let asked = 0; asked < 5; asked++) {
    const response = await request(route, method, body);
    const answer = await response.json();
    const { job, pending_job }: Accepted = response.status === 202 ? answer : {};
    if (job ?? pending_job) dispatchEvent(new Event('sluice:accepted'));
    if (!pending_job) return answer;
    await jobEnded(pending_job);
  }
  throw new SluiceError('TIMEOUT', '', '');
}

/** Tells the lists and the count in the header that rows and reviews may have changed. */
export function announceChange(): void {
  dispatchEvent(new Event('sluice:changed'));
}

/** Asks until `isDone`. Until the work has started, the answer is 404. */
export async function pollUntil<T>(
  route: string,
  isDone: (answer: Wire<T>) => boolean,
  signal?: AbortSignal,
): Promise<Wire<T>> {
  const started = Date.now();
  for (let wait = 200; ; wait = Math.min(wait * 1.3, 2000)) {
    await new Promise((resolve) => setTimeout(resolve, wait));
    signal?.throwIfAborted();
    const answer = await api<T>(route).catch((error: SluiceError) => {
      // A moment without the network must not end the wait for a long import.
      if (!['NOT_FOUND', 'HTTP_ERROR', 'DATABASE_ERROR'].includes(error.code)) throw error;
    });
    if (answer && isDone(answer)) return answer;
    if (Date.now() - started > 60 * 60_000) throw new SluiceError('TIMEOUT', '', '');
  }
}

export function saveFile(content: Blob, fileName: string): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement('a'), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
