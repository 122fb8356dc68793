import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { type Problem, problemOf } from '../../portable.ts';
import { api, fetchPage, type Input, isPassing, type WithoutUnknownKeys } from './api.ts';
import { hasExpired } from './session.ts';
import type { AnswerOf, Endpoint, InputOf, ItemOf, ListEndpoint, PageOf } from './types.ts';

export interface Loaded<T> {
  data: T | undefined;
  problem: Problem | undefined;
  /** What is shown answers an earlier question. */
  stale: boolean;
  reload(): void;
}

/** How long a person has not typed for, before the page acts on the text. */
export const TYPING_PAUSE = 250;

/**
 * Keeps the last answer while the next one loads, and drops an answer that comes after a newer question.
 * With a `pause`, a changed question is asked only once it has stayed the same for that long.
 */
export function useLoad<T>(load: (signal: AbortSignal) => Promise<T>, inputs: unknown[], pause?: number): Loaded<T> {
  const question = JSON.stringify(inputs);
  const [state, setState] = useState<{ question?: string; data?: T; problem?: Problem }>({});
  const [round, setRound] = useState(0);
  const earlier = useRef(question);
  useEffect(() => {
    const asked = new AbortController();
    const ask = (): unknown =>
      asked.signal.aborted ||
      load(asked.signal).then(
        (data) => asked.signal.aborted || setState({ question, data }),
        (error) => asked.signal.aborted || setState({ question, problem: problemOf(error) }),
      );
    if (pause && question !== earlier.current) setTimeout(ask, pause);
    else ask();
    earlier.current = question;
    return () => asked.abort();
  }, [question, round]);
  const stale = state.question !== question;
  return {
    data: state.data,
    problem: stale ? undefined : state.problem,
    stale,
    reload: () => setRound((count) => count + 1),
  };
}

/** The answer to a request, which is sent again whenever it changes. */
export function useApi<To extends Endpoint, Given extends InputOf<To> & Input>(
  endpoint: To,
  input: WithoutUnknownKeys<Given, InputOf<To>>,
): Loaded<AnswerOf<To>> {
  return useLoad(() => api<To, Given>(endpoint, input), [endpoint, input]);
}

export interface Paged<Item, Answer = unknown> extends Loaded<Answer & { items: Item[] }> {
  items: Item[];
  more: (() => Promise<void>) | undefined;
}

/** A number for each list, which the tab keeps across a reload. */
function keptInTab(name: string): { get(list: string): number | undefined; set(list: string, value: number): void } {
  return {
    get: (list) => JSON.parse(sessionStorage.getItem(`${name} ${list}`) ?? 'null') ?? undefined,
    set: (list, value) => sessionStorage.setItem(`${name} ${list}`, String(value)),
  };
}

/** How many pages each list had open, for coming back to it. */
const pagesOpened = keptInTab('pages');

export function usePaged<To extends ListEndpoint, Given extends InputOf<To> & Input>(
  endpoint: To,
  input: WithoutUnknownKeys<Given, InputOf<To>>,
): Paged<ItemOf<To>, PageOf<To>> {
  const question = JSON.stringify([endpoint, input]);
  const withNextPage = async (whole: PageOf<To>): Promise<PageOf<To>> => {
    const { items, next } = await fetchPage(endpoint, input, whole.next ?? undefined);
    return { ...whole, items: [...whole.items, ...items], next };
  };
  const pages = (): number => pagesOpened.get(question) ?? 1;
  // A reload fetches as many pages as were open, so that the list keeps its length.
  const first = useLoad(async () => {
    let whole = await fetchPage(endpoint, input);
    for (let page = 1; page < pages() && whole.next; page++) whole = await withNextPage(whole);
    return whole;
  }, [question]);
  const [longer, setLonger] = useState<{ from: PageOf<To>; whole: PageOf<To> }>();
  const whole = longer && longer.from === first.data ? longer.whole : first.data;

  const more = async (): Promise<void> => {
    if (!first.data || first.stale || !whole?.next) return;
    setLonger({ from: first.data, whole: await withNextPage(whole) });
    pagesOpened.set(question, pages() + 1);
  };
  return { ...first, data: whole, items: whole?.items ?? [], more: whole?.next ? more : undefined };
}

export interface Action {
  busy: boolean;
  problem: Problem | undefined;
  /** Does nothing while an earlier call is still going, so that a double click acts once. */
  run(work: () => Promise<unknown>): Promise<void>;
}

export function useAction(): Action {
  const [state, setState] = useState<{ busy: boolean; problem?: Problem }>({ busy: false });
  const busy = useRef(false);
  const run = async (work: () => Promise<unknown>): Promise<void> => {
    if (busy.current) return;
    busy.current = true;
    setState({ busy: true });
    const problem = await work().then(() => undefined, problemOf);
    busy.current = false;
    setState({ busy: false, problem });
  };
  return { busy: state.busy, problem: state.problem, run };
}

function useLatest<T>(value: T): { current: T } {
  const latest = useRef(value);
  latest.current = value;
  return latest;
}

export function useEvent<Type extends Event>(name: string, handle: (event: Type) => void): void {
  const latest = useLatest(handle);
  useLayoutEffect(() => {
    const listener = (event: Event): void => latest.current(event as Type);
    addEventListener(name, listener);
    return () => removeEventListener(name, listener);
  }, [name]);
}

/** Not while the tab is hidden: deployed, every call is billed. Nor while calls would only pile up for a new sign-in. */
export function useRepeat(work: () => void, period: number): void {
  const latest = useLatest(work);
  useEffect(() => {
    const timer = setInterval(() => document.hidden || hasExpired() || latest.current(), period);
    return () => clearInterval(timer);
  }, [period]);
}

/** Asks again a while after each answer, so that slow answers never overtake one another, and after a moment offline. */
export function useReloadWhile(isUnsettled: boolean, { data, problem, reload }: Loaded<unknown>, pause: number): void {
  useEffect(() => {
    const isOffline = problem && isPassing(problem);
    const timer = isUnsettled || isOffline ? setTimeout(reload, isOffline ? 5000 : pause) : undefined;
    return () => clearTimeout(timer);
  }, [data, problem, isUnsettled]);
}

/** What is being typed. It is handed on at a pause, and follows `value` when that changes by itself. */
export function useTyped(value: string, onPause: (typed: string) => void): [string, (typed: string) => void] {
  const [typed, setTyped] = useState<string>();
  useEffect(() => {
    if (typed === undefined) return;
    const timer = setTimeout(() => {
      onPause(typed);
      setTyped(undefined);
    }, TYPING_PAUSE);
    return () => clearTimeout(timer);
  }, [typed]);
  return [typed ?? value, setTyped];
}

const scrolledTo = keptInTab('scroll');

/** On coming back to a list or reloading it, scrolls to where it was left, which the browser cannot do before the rows have come. */
export function useKeptScroll(list: string, isShown: boolean): void {
  const isRestored = useRef(false);
  useLayoutEffect(() => {
    if (!isShown || isRestored.current) return;
    isRestored.current = true;
    scrollTo(0, scrolledTo.get(list) ?? scrollY);
  }, [isShown]);
  const keep = (): unknown => isRestored.current && scrolledTo.set(list, scrollY);
  useEvent('click', keep);
  useEvent('pagehide', keep);
}
