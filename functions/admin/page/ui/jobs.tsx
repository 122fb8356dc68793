import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { t } from '../i18n/index.ts';
import { announceChange, api } from '../lib/api.ts';
import { useEvent } from '../lib/hooks.ts';
import { linkTo } from '../lib/route.ts';
import type { AnswerOf } from '../lib/types.ts';

const PAUSE = 1000;

function JobFailed({ onSeen }: { onSeen(): void }): JSX.Element {
  useEvent('hashchange', onSeen);
  return (
    <p class="notice warn above" role="alert">
      {t('Some rows are not updated yet: the work failed, and will be tried again.')}
      <a href={linkTo('review', { conflict_type: 'failure' })}>{t('See why')}</a>
    </p>
  );
}

/** Shows how far the server has got with work that outlasted its request, until none is left, and says if some has failed. */
export function JobProgress(): JSX.Element | null {
  const [turn, setTurn] = useState(0);
  const [jobs, setJobs] = useState<AnswerOf<'GET /jobs'>>();
  const forget = (): void => setJobs(undefined);
  useEvent('sluice:accepted', () => setTurn((earlier) => earlier + 1));
  useEffect(() => {
    if (turn === 0) return;
    const timer = setTimeout(async () => {
      const answer = await api('GET /jobs', {}).catch(() => undefined);
      if (answer) setJobs(answer);
      if (answer?.going === 0) announceChange();
      else setTurn(turn + 1);
    }, PAUSE);
    return () => clearTimeout(timer);
  }, [turn]);

  if (!jobs) return null;
  if (jobs.going === 0) return jobs.items.some(({ last_error }) => last_error) ? <JobFailed onSeen={forget} /> : null;
  const { done, total } = jobs.items.find(({ is_going, progress }) => is_going && progress)?.progress ?? {};
  return (
    <p class="notice row" role="status">
      <progress aria-label={t('Working…')} {...(total && { value: done, max: total })} />
      {t('Working…')} {total ? t('{0} of {1}', done ?? 0, total) : t('Tasks left: {0}', jobs.going)}
    </p>
  );
}
