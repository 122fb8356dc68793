import type { JSX } from 'preact';
import { formatTime, label, language, t } from '../i18n/index.ts';
import { path } from '../lib/api.ts';
import { usePaged } from '../lib/hooks.ts';
import { linkTo } from '../lib/route.ts';
import type { ItemOf } from '../lib/types.ts';
import { useSourceNames } from '../lib/use-sources.ts';
import { Empty, List } from '../ui/states.tsx';
import { isGoing, linkToRun } from './run.tsx';

const COUNTS = ['added', 'changed', 'removed', 'held', 'rejected', 'failed'] as const;

/** The runs of one source, or of all. */
export function linkToHistory(sourceId?: string): string {
  return linkTo(sourceId ? path`sources/${sourceId}/runs` : 'sources/runs');
}

export function runSummary(run: ItemOf<'GET /sources/:id/runs'>): string {
  if (isGoing(run)) return t('Running…');
  if (run.undo) return t('This import was undone');
  if (run.status === 'held') return t('Held for review');
  if (run.error) return label(run.error.code);
  const counts = COUNTS.filter((key) => run[key]).map((key) => `${label(key)}: ${run[key]?.toLocaleString(language)}`);
  return counts.join(' · ') || t('Nothing changed');
}

export function RunHistory({ sourceId }: { sourceId?: string }): JSX.Element {
  const runs = usePaged('GET /runs', { query: { source_id: sourceId } });
  const nameOf = useSourceNames();
  return (
    <div class="stack narrow">
      <p class="muted">
        <a href={linkTo('sources')}>{t('Sources')}</a> › {sourceId ? nameOf(sourceId) : t('Latest runs')}
      </p>
      <List paged={runs} empty={<Empty title={t('No runs are on record')} />}>
        <ul class="card row-list" aria-label={t('All runs')}>
          {runs.items.map((run) => (
            <li key={run.id}>
              <span>
                <a href={linkToRun(run)}>{formatTime(run.started_at)}</a>{' '}
                {!sourceId && <strong>{nameOf(run.source_id)} </strong>}
                <span class="muted">{label(`by_${run.trigger}`)}</span>
              </span>
              <span class={run.status === 'failed' ? 'went-wrong' : undefined}>{runSummary(run)}</span>
            </li>
          ))}
        </ul>
      </List>
    </div>
  );
}
