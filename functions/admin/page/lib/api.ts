import { failure, type Problem, problemFor, SECOND, SluiceError } from '../../portable.ts';
import { accessToken, endSession, noteTokenAccepted, renew } from './session.ts';
import type { Accepted, AnswerOf, Endpoint, Failure, InputOf, ItemOf, ListEndpoint, PageOf } from './types.ts';

export type Query = Record<string, string | string[] | null | undefined>;

export interface Input {
  id?: string;
  query?: Query;
  body?: object;
}

/** The server refuses a key that it does not know. TypeScript by itself notices one only in a literal. */
export type WithoutUnknownKeys<Given, Wanted> = Given &
  NoInfer<{
    [Part in keyof Given]: Part extends keyof Wanted
      ? Record<Exclude<keyof Given[Part], keyof NonNullable<Wanted[Part]>>, never>
      : never;
  }>;

/** The server does nothing twice for these, so they are sent again if their answer is lost. */
const REPEATABLE: Endpoint[] = [
  'POST /reviews/:id/resolve',
  'POST /reviews/bulk',
  'POST /reviews/:id/undo',
  'POST /runs/:id/undo',
  'POST /names/merge',
  'POST /names/apart',
  'POST /names/:id/split',
  'DELETE /names/:id',
  'DELETE /sources/:id',
];
const PAUSES_BEFORE_REPEATS = [0.5 * SECOND, 2 * SECOND];

/** The network or a gateway failed, so the server may or may not have done what was asked. */
class LostAnswer extends SluiceError {
  constructor(problem = problemFor('no_answer')) {
    super(problem);
  }
}

function pause(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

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
  throw new LostAnswer();
}

export async function send(url: string, init: RequestInit): Promise<Response> {
  return fetch(url, init).catch(unreachable);
}

async function request(endpoint: Endpoint, { id = '', query = {}, body }: Input): Promise<Response> {
  const [method, route = ''] = endpoint.split(' ');
  const attempt = (): Promise<Response> =>
    send(`/api${route.replace(':id', encodeURIComponent(id))}${queryString(query)}`, {
      method,
      headers: { authorization: `Bearer ${accessToken()}`, 'content-type': 'application/json' },
      body: body && JSON.stringify(body),
    });
  let response = await attempt();
  // A renewal that got no answer is no reason to sign out.
  if (response.status === 401 && (await renew().catch(unreachable))) response = await attempt();
  if (response.status === 401) endSession();
  else noteTokenAccepted();
  if (response.ok) return response;
  const { error }: Partial<Failure> = await response.json().catch(() => ({}));
  if (error) throw SluiceError.from(error);
  const problem = problemFor('internal_error', { detail: `HTTP ${response.status}` });
  throw response.status >= 500 ? new LostAnswer(problem) : SluiceError.from(problem);
}

async function requestJson<To extends Endpoint>(endpoint: To, input: Input): Promise<[AnswerOf<To>, Accepted]> {
  const pauses = REPEATABLE.includes(endpoint) ? [...PAUSES_BEFORE_REPEATS] : [];
  for (;;) {
    try {
      const response = await request(endpoint, input);
      const answer = await response.json().catch(unreachable);
      return [answer, response.status === 202 ? answer : {}];
    } catch (error) {
      const wait = error instanceof LostAnswer && pauses.shift();
      if (!wait) throw error;
      await pause(wait);
    }
  }
}

/** Waits until the server has done a request that it left for later. */
async function jobEnded(id: string): Promise<void> {
  const { job } = await pollUntil(
    async () => ({ job: (await api('GET /jobs', {})).items.find((one) => one.id === id) }),
    ({ job }) => !job?.is_going,
  );
  if (job?.last_error) throw SluiceError.from(job.last_error);
}

/** A request that was left to a job is asked again once that is done, which only gives its result. */
export async function api<To extends Endpoint, Given extends InputOf<To> & Input>(
  endpoint: To,
  input: WithoutUnknownKeys<Given, InputOf<To>>,
): Promise<AnswerOf<To>> {
  for (let asked = 0; asked < 5; asked++) {
    const [answer, { job, pending_job }] = await requestJson(endpoint, input);
    if (job ?? pending_job) dispatchEvent(new Event('sluice:accepted'));
    if (!pending_job) return answer;
    await jobEnded(pending_job);
  }
  throw failure('still_working');
}

/** For an endpoint that answers with a file. */
export function apiFile<To extends Endpoint, Given extends InputOf<To> & Input>(
  endpoint: To,
  input: WithoutUnknownKeys<Given, InputOf<To>>,
): Promise<Response> {
  return request(endpoint, input);
}

/** The page of a list that begins at `cursor`. */
export function fetchPage<To extends ListEndpoint>(endpoint: To, input: Input, cursor?: string): Promise<PageOf<To>> {
  return requestJson(endpoint, { ...input, query: { ...input.query, cursor } }).then(([page]) => page as PageOf<To>);
}

/** Page by page, since one answer of a Lambda could not hold them all. */
export async function everyItem<To extends ListEndpoint, Given extends InputOf<To> & Input>(
  endpoint: To,
  input: WithoutUnknownKeys<Given, InputOf<To>>,
  cursor?: string,
): Promise<ItemOf<To>[]> {
  const { items, next } = await fetchPage(endpoint, input, cursor);
  return next ? [...items, ...(await everyItem<To, Given>(endpoint, input, next))] : items;
}

/** Tells the lists and the count in the header that rows and reviews may have changed. */
export function announceChange(): void {
  dispatchEvent(new Event('sluice:changed'));
}

/** The network or the database is away, and asking again may succeed. */
export function isPassing({ code }: Pick<Problem, 'code'>): boolean {
  return code === 'HTTP_ERROR' || code === 'DATABASE_ERROR';
}

/** Asks until `isDone`. Until the work has started, the answer is 404. */
export async function pollUntil<T>(
  ask: () => Promise<T>,
  isDone: (answer: T) => boolean,
  signal?: AbortSignal,
): Promise<T> {
  const started = Date.now();
  for (let wait = 200; ; wait = Math.min(wait * 1.3, 2000)) {
    await pause(wait);
    signal?.throwIfAborted();
    const answer = await ask().catch((error: SluiceError) => {
      // A moment without the network must not end the wait for a long import.
      if (error.code !== 'NOT_FOUND' && !isPassing(error)) throw error;
    });
    if (answer && isDone(answer)) return answer;
    if (Date.now() - started > 60 * 60_000) throw failure('still_working');
  }
}

export function saveFile(content: Blob, fileName: string): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement('a'), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
