import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { asList } from '../../portable.ts';
import { formatTime, label, t } from '../i18n/index.ts';
import { causeText } from '../i18n/notices.ts';
import { useAction } from '../lib/hooks.ts';
import { linkTo } from '../lib/route.ts';
import type { SourceInfo } from '../lib/use-sources.ts';
import { FactList, Link, Tag } from '../ui/data.tsx';
import { ProblemNote } from '../ui/states.tsx';
import { canPause, setPaused } from './actions.ts';
import { healthTag } from './find.ts';
import { linkToHistory } from './history.tsx';
import { isGoing, linkToHold, linkToRun, RunFigures, startRun } from './run.tsx';
import { RunChart } from './run-chart.tsx';
import { scheduleText } from './schedules.ts';

interface RowProps {
  source: SourceInfo;
  isSelected: boolean;
  /** It is the only one shown, so there is room for all about it. */
  isAlone: boolean;
  onSelect(): void;
  onChange(): void;
  onEdit(): void;
  onRemove(): void;
}

/** What a person has to decide, and the way there. */
function Waiting({ source: { id, health, held_review_id } }: Pick<RowProps, 'source'>): ComponentChildren {
  if (held_review_id)
    return (
      <p class="concern">
        {t('Its last read looks wrong, so nothing was written.')}{' '}
        <a href={linkToHold(id, held_review_id)}>{t('See why, and decide')}</a>
      </p>
    );
  if (health !== 'waiting') return null;
  return (
    <p class="concern">
      {t('Many rows have left this source. They are kept until you decide.')}{' '}
      <a href={linkTo('review', { source_id: id, conflict_type: 'mass_delete' })}>{t('See them and decide')}</a>
    </p>
  );
}

function Details({ source, onChange, onRemove }: Pick<RowProps, 'source' | 'onChange' | 'onRemove'>): JSX.Element {
  const { id, schedule, enabled, managed, config, runs, last_article_at } = source;
  const [url] = asList(config.url);
  const pausing = useAction();
  const facts = {
    [t('Id')]: id,
    ...(url && { [t('Address')]: <Link url={url}>{url}</Link> }),
    [t('Schedule')]: scheduleText(schedule),
    ...(last_article_at && {
      [t('Last new article')]: <span title={source.last_article_title ?? ''}>{formatTime(last_article_at)}</span>,
    }),
  };
  return (
    <>
      <ProblemNote problem={pausing.problem ?? source.error} controls={managed ? 'none' : 'elsewhere'} />
      {source.health === 'filtered_out' && (
        <p class="notice warn">
          {t('Its filters have left out every record, run after run. See what they drop under “Edit”, then “Preview”.')}
        </p>
      )}
      {source.health === 'quiet' && (
        <p class="notice warn">
          {t('This feed is read without fault, but has had nothing new for unusually long. It may have moved.')}
        </p>
      )}
      <div class="row spread">
        <FactList layout="facts inline" facts={Object.entries(facts)} />
        <div class="row">
          {runs.length > 0 && (
            <a class="button" href={linkToHistory(id)}>
              {t('All runs')}
            </a>
          )}
          {canPause(source) && (
            <button
              type="button"
              aria-disabled={pausing.busy}
              onClick={() => pausing.run(() => setPaused(source, enabled).finally(onChange))}
            >
              {t(enabled ? 'Pause' : 'Resume')}
            </button>
          )}
          {!managed && (
            <button type="button" onClick={onRemove}>
              {t('Remove')}
            </button>
          )}
        </div>
      </div>
    </>
  );
}

/** One line of the list. Its name opens the rest. */
export function SourceRow({
  source,
  isSelected,
  isAlone,
  onSelect,
  onChange,
  onEdit,
  onRemove,
}: RowProps): JSX.Element {
  const { id, name, target, managed, config, runs, error } = source;
  const [url] = asList(config.url);
  const [wasOpened, setOpened] = useState<boolean>();
  const isOpen = wasOpened ?? isAlone;
  const running = useAction();
  const [started, setStarted] = useState<{ id: string }>();
  const runNow = (): Promise<void> => running.run(() => startRun(id).then(setStarted).finally(onChange));
  const [latest] = runs;
  const ownRun = runs.find((run) => run.id === started?.id);
  const isRunning = running.busy || runs.some(isGoing);
  const about = [label(target), config.category, url && URL.parse(url)?.hostname, managed && 'sources.yaml'];
  const times = {
    [t('Last run')]: latest ? (
      <a href={linkToRun(latest)}>{formatTime(latest.started_at)}</a>
    ) : (
      formatTime(source.last_run_at)
    ),
    [t('Next run')]: formatTime(source.next_run_at),
  };
  return (
    <article class="source" aria-label={name}>
      <input type="checkbox" aria-label={t('Select {0}', name)} checked={isSelected} onChange={onSelect} />
      <button type="button" class="opener" aria-expanded={isOpen} onClick={() => setOpened(!isOpen)}>
        <strong>{name}</strong>
        <span class="muted">{about.filter(Boolean).join(' · ')}</span>
      </button>
      <Tag name={healthTag(source.health)} />
      <FactList layout="facts inline" facts={Object.entries(times)} />
      <RunChart runs={runs} />
      <div class="actions">
        {url && (
          <button type="button" disabled={isRunning} onClick={runNow}>
            {t(isRunning ? 'Running…' : 'Run now')}
          </button>
        )}
        {!managed && (
          <button type="button" onClick={onEdit}>
            {t('Edit')}
          </button>
        )}
      </div>
      <div class="below stack tight">
        <ProblemNote problem={running.problem} />
        {error && !isOpen && <p class="concern bad excerpt">{causeText(error)}</p>}
        <Waiting source={source} />
        {ownRun?.status === 'succeeded' && <RunFigures run={ownRun} />}
        {isOpen && <Details source={source} onChange={onChange} onRemove={onRemove} />}
      </div>
    </article>
  );
}
