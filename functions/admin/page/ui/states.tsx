import type { ComponentChildren, JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { Problem } from '../../portable.ts';
import { label, t } from '../i18n/index.ts';
import { causeText, namesControl, namesReadingControl, remedyText } from '../i18n/notices.ts';
import { type Loaded, type Paged, useAction } from '../lib/hooks.ts';

export function Loading({ text = t('Loading…') }: { text?: string }): JSX.Element {
  return (
    <p class="loading" role="status">
      {text}
    </p>
  );
}

export function Empty({
  title,
  hint,
  children,
}: {
  title: string;
  hint?: string | undefined;
  children?: ComponentChildren;
}): JSX.Element {
  return (
    <div class="empty">
      <h2>{title}</h2>
      {hint && <p>{hint}</p>}
      {children}
    </div>
  );
}

interface ProblemProps {
  problem: Problem | null | undefined;
  retry?: () => void;
  /** Where the controls are that a remedy may name. A source from sources.yaml has none. */
  controls?: 'here' | 'elsewhere' | 'none';
}

function Remedy({ problem, controls }: ProblemProps & { problem: Problem }): ComponentChildren {
  if (controls === 'here' || !namesControl(problem)) return remedyText(problem);
  if (controls === 'none')
    return (
      <>
        {t('This is set in sources.yaml.')} <span lang="en">{problem.remedy}</span>
      </>
    );
  if (!namesReadingControl(problem)) return remedyText(problem);
  const where = t(
    'These controls are under “Edit”, then “Preview”, in the source’s line of “Sources”, and appear when a file is uploaded.',
  );
  return `${remedyText(problem)} ${where}`;
}

export function ProblemNote({ problem, retry, controls = 'elsewhere' }: ProblemProps): JSX.Element | null {
  if (!problem) return null;
  return (
    <div class="notice bad" role="alert">
      <strong>{label(problem.code)}</strong>
      <span lang={problem.notice ? undefined : 'en'}>
        {causeText(problem)} <Remedy problem={problem} controls={controls} />
      </span>
      {retry && (
        <button type="button" onClick={retry}>
          {t('Try again')}
        </button>
      )}
    </div>
  );
}

interface ActionButtonProps {
  work(): Promise<unknown>;
  class?: string;
  disabled?: boolean;
  /** What it says while at work, if not the same. */
  busyText?: string;
  children: ComponentChildren;
}

/** Does its work once at a time, and says why that failed. It is not disabled meanwhile, which would lose the focus. */
export function ActionButton({ work, busyText, children, ...button }: ActionButtonProps): JSX.Element {
  const { busy, problem, run } = useAction();
  return (
    <>
      <button type="button" {...button} aria-disabled={busy} onClick={() => run(work)}>
        {(busy && busyText) || children}
      </button>
      <ProblemNote problem={problem} />
    </>
  );
}

/** The loading and error states of anything fetched. */
export function Await<T>({
  loaded,
  children,
}: {
  loaded: Loaded<T>;
  children: (data: T) => ComponentChildren;
}): ComponentChildren {
  if (loaded.problem) return <ProblemNote problem={loaded.problem} retry={loaded.reload} />;
  return loaded.data === undefined ? <Loading /> : children(loaded.data);
}

export function List<Item>({
  paged,
  empty,
  children,
}: {
  paged: Paged<Item>;
  empty: ComponentChildren;
  children: ComponentChildren;
}): JSX.Element {
  const { more } = paged;
  const list = useRef<HTMLDivElement>(null);
  // The button goes with the last page, and would take the keyboard's place with it.
  const showMore = async (): Promise<void> => {
    const controls = (): HTMLElement[] => [...(list.current?.querySelectorAll<HTMLElement>('a, button, input') ?? [])];
    const earlier = new Set(controls());
    await more?.();
    await new Promise(requestAnimationFrame);
    if (document.activeElement !== document.body) return;
    (controls().find((control) => !earlier.has(control)) ?? list.current)?.focus({ preventScroll: true });
  };
  return (
    <Await loaded={paged}>
      {() => (
        <div class="stack" ref={list} tabIndex={-1} aria-busy={paged.stale}>
          {paged.items.length === 0 ? empty : children}
          {more && (
            <ActionButton class="more" work={showMore}>
              {t('Show more')}
            </ActionButton>
          )}
        </div>
      )}
    </Await>
  );
}
