import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { asList } from '../../portable.ts';
import { formatTime, label, t } from '../i18n/index.ts';
import { api } from '../lib/api.ts';
import { useAction } from '../lib/hooks.ts';
import { linkTo } from '../lib/route.ts';
import type { SourceInfo } from '../lib/use-sources.ts';
import { InlineFacts, Link, Tag } from '../ui/data.tsx';
import { ProblemNote } from '../ui/states.tsx';
import { scheduleChoices } from './form.tsx';
import { linkToHistory } from './history.tsx';
import { isGoing, linkToHold, linkToRun, RunFigures, startRun } from './run.tsx';
import { RunChart } from './run-chart.tsx';

/** These two words mean other things elsewhere on the page. */
const HEALTH_TAGS: Record<string, string> = { waiting: 'removals_waiting', quiet: 'gone_quiet' };

/** Imported feeds each have a minute of their own in the half hour. */
function scheduleText(schedule: string): string {
  const usual = schedule.replace(/^cron\([12]?\d\/30 /, 'cron(0/30 ');
  return scheduleChoices().find(([expression]) => expression === usual)?.[1] ?? schedule;
}

interface CardProps {
  source: SourceInfo;
  onChange(): void;
  onEdit(): void;
  onRemove(): void;
}

export function SourceCard({ source, onChange, onEdit, onRemove }: CardProps): JSX.Element {
  const { id, name, target, schedule, enabled, managed, config } = source;
  const [url] = asList(config.url);
  const [running, pausing] = [useAction(), useAction()];
  const [started, setStarted] = useState<{ id: string }>();
  const runNow = (): Promise<void> => running.run(() => startRun(id).then(setStarted).finally(onChange));
  const [latest] = source.runs;
  const ownRun = source.runs.find((run) => run.id === started?.id);
  const isRunning = running.busy || source.runs.some(isGoing);
  const togglePause = (): Promise<void> =>
    pausing.run(() => api(`POST /sources/:id/${enabled ? 'pause' : 'resume'}`, { id }).finally(onChange));
  const facts = {
    [t('Schedule')]: scheduleText(schedule ?? ''),
    [t('Last run')]: latest ? (
      <a href={linkToRun(latest)}>{formatTime(latest.started_at)}</a>
    ) : (
      formatTime(source.last_run_at)
    ),
    [t('Next run')]: formatTime(source.next_run_at),
    ...(source.last_article_at && {
      [t('Last new article')]: (
        <span title={source.last_article_title ?? ''}>{formatTime(source.last_article_at)}</span>
      ),
    }),
  };
  return (
    <article class="card source stack" aria-label={name}>
      <div class="row spread">
        <div>
          <h2 class="row">
            {name} <Tag name={HEALTH_TAGS[source.health] ?? source.health} />{' '}
            {managed && <span class="tag">sources.yaml</span>}
          </h2>
          <p class="muted">
            {id} · {label(target)}{' '}
            {url && (
              <>
                · <Link url={url}>{url}</Link>
              </>
            )}
          </p>
        </div>
        <RunChart runs={source.runs} />
      </div>
      <ProblemNote
        problem={running.problem ?? pausing.problem ?? source.error}
        controls={managed ? 'none' : 'elsewhere'}
      />
      {source.held_review_id && (
        <p class="notice warn">
          {t('Its last read looks wrong, so nothing was written.')}
          <a href={linkToHold(id, source.held_review_id)}>{t('See why, and decide')}</a>
        </p>
      )}
      {source.health === 'waiting' && !source.held_review_id && (
        <p class="notice warn">
          {t('Many rows have left this source. They are kept until you decide.')}
          <a href={linkTo('review', { source_id: id, conflict_type: 'mass_delete' })}>{t('See them and decide')}</a>
        </p>
      )}
      {source.health === 'quiet' && (
        <p class="notice warn">
          {t('This feed is read without fault, but has had nothing new for unusually long. It may have moved.')}
        </p>
      )}
      {ownRun?.status === 'succeeded' && <RunFigures run={ownRun} />}
      <div class="row spread">
        <InlineFacts facts={facts} />
        <div class="row">
          {latest && (
            <a class="button" href={linkToHistory(id)}>
              {t('All runs')}
            </a>
          )}
          {url && (
            <button type="button" disabled={isRunning} onClick={runNow}>
              {t(isRunning ? 'Running…' : 'Run now')}
            </button>
          )}
          {(schedule || !enabled) && (
            <button type="button" disabled={pausing.busy} onClick={togglePause}>
              {t(enabled ? 'Pause' : 'Resume')}
            </button>
          )}
          {!managed && (
            <button type="button" onClick={onEdit}>
              {t('Edit')}
            </button>
          )}
          {!managed && (
            <button type="button" onClick={onRemove}>
              {t('Remove')}
            </button>
          )}
        </div>
      </div>
    </article>
  );
}
