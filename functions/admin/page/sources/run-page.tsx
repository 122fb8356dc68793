import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { formatTime, label, type Phrase, t } from '../i18n/index.ts';
import { announceChange } from '../lib/api.ts';
import { useApi, useReloadWhile } from '../lib/hooks.ts';
import { linkTo } from '../lib/route.ts';
import { Await, ProblemNote } from '../ui/states.tsx';
import { ColumnsRead } from './columns.tsx';
import { Diff } from './diff.tsx';
import { DoubtList } from './doubts.tsx';
import { linkToHistory } from './history.tsx';
import { RejectedRows } from './rejected.tsx';
import { isGoing, linkToHold, type Run, RunFigures } from './run.tsx';
import { SourceName } from './source-name.tsx';
import { UndoButton, UndoOutcome } from './undo.tsx';
import { WarningList } from './warnings.tsx';

function Progress({ run }: { run: Run }): JSX.Element {
  const isCounted = run.status === 'applying' && run.sent > 0;
  return (
    <section class="card stack">
      <h2>{t('Importing…')}</h2>
      {isCounted ? (
        <progress aria-label={t('Importing…')} max={run.sent} value={run.done} />
      ) : (
        <progress aria-label={t('Importing…')} />
      )}
      <p class="muted" role="status">
        {isCounted ? t('{0} of {1}', run.done, run.sent) : t('Reading…')} ·{' '}
        {t('You can leave this page; the import goes on.')}
      </p>
    </section>
  );
}

function Held({ run }: { run: Run }): JSX.Element {
  return (
    <section class="card stack">
      <h2 role="status">{t('This import is held')}</h2>
      <DoubtList doubts={run.doubts ?? []} />
      <WarningList {...run} />
      <ColumnsRead tables={run.read.tables} />
      <div class="row">
        <a class="button primary" href={linkToHold(run.source_id, run.review_id)}>
          {t('See why, and decide')}
        </a>
        <span class="muted">{t('Nothing was written')}</span>
      </div>
    </section>
  );
}

function headline({ undo, status, not_modified }: Run): Phrase {
  if (undo) return undo.finished ? 'This import was undone' : 'This import is being undone';
  if (status === 'failed') return 'The import did not finish';
  return not_modified ? 'The source had not changed' : 'Imported';
}

function Outcome({ run, onUndone }: { run: Run; onUndone(): void }): JSX.Element {
  if (run.status === 'held') return <Held run={run} />;
  const { source_id, undo, added, changed, removed, rejected, held = 0 } = run;
  const changesRows = added + changed + removed > 0;
  const mayRaiseQuestions = changesRows && run.target !== 'rates';
  const mayHaveReviews = !undo && (mayRaiseQuestions || rejected + held + run.in_review > 0 || run.status === 'failed');
  return (
    <>
      <section class="card stack">
        <h2 role="status">{t(headline(run))}</h2>
        <ProblemNote problem={run.error} />
        {undo ? <UndoOutcome undo={undo} /> : <RunFigures run={run} />}
        {!undo && Boolean(run.read.queued) && (
          <p class="notice warn">
            {t('Rows that an earlier run was still writing, and that count there: {0}', run.read.queued ?? 0)}
          </p>
        )}
        {!undo && <WarningList {...run} />}
        {!undo && <ColumnsRead tables={run.read.tables} />}
        <div class="row">
          {mayHaveReviews && (
            <a class="button primary" href={linkTo('review', { source_id })}>
              {t('Go to its reviews')}
            </a>
          )}
          {run.upload && (
            <a class="button" href={linkTo('upload')}>
              {t('Upload another file')}
            </a>
          )}
          {run.undo_refusal?.notice?.key !== 'nothing_to_undo' && <UndoButton run={run} onUndone={onUndone} />}
        </div>
      </section>
      {changesRows && (
        <section class="card stack">
          <h2>{t(undo ? 'What it had changed' : 'Changes')}</h2>
          <Diff of="runs" id={run.id} counts={run} target={run.target} fileName={source_id} />
        </section>
      )}
      {rejected > 0 && !undo && <RejectedRows run={run} />}
    </>
  );
}

export function RunPage({ id }: { id: string }): JSX.Element {
  const loaded = useApi('GET /runs/:id', { id });
  const isUnsettled = Boolean(loaded.data && (isGoing(loaded.data) || loaded.data.undo?.finished === false));
  useReloadWhile(isUnsettled, loaded, 700);
  useEffect(announceChange, [isUnsettled]);
  return (
    <div class="stack narrow">
      <Await loaded={loaded}>
        {(run) => (
          <>
            <p class="muted">
              <a href={linkTo('sources')}>{t('Sources')}</a> ›{' '}
              <a href={linkToHistory(run.source_id)}>
                <SourceName id={run.source_id} />
              </a>{' '}
              › {formatTime(run.started_at)} · {label(`by_${run.trigger}`)}
            </p>
            {isGoing(run) ? <Progress run={run} /> : <Outcome run={run} onUndone={loaded.reload} />}
          </>
        )}
      </Await>
    </div>
  );
}
