import type { JSX } from 'preact';
import type { Problem } from '../../portable.ts';
import { formatTime, label, t } from '../i18n/index.ts';
import { causeText, remedyText } from '../i18n/notices.ts';
import { announceChange, api } from '../lib/api.ts';
import { FirstShown } from '../ui/data.tsx';
import { DialogButton, Form } from '../ui/dialog.tsx';
import { Loading } from '../ui/states.tsx';
import type { Run } from './run.tsx';
import { linkToRun } from './run.tsx';

function Refusal({ problem, sourceId }: { problem: Problem; sourceId: string }): JSX.Element {
  const later = problem.notice?.key === 'later_run_stands' && String(problem.notice.params.run);
  return (
    <p class="muted">
      {causeText(problem)} {remedyText(problem)}{' '}
      {later && <a href={linkToRun({ id: later, source_id: sourceId })}>{t('Open the later run')}</a>}
    </p>
  );
}

/** The button that takes a run back, or why there is none. */
export function UndoButton({ run, onUndone }: { run: Run; onUndone(): void }): JSX.Element | null {
  if (run.undo) return null;
  if (run.undo_refusal) return <Refusal problem={run.undo_refusal} sourceId={run.source_id} />;
  const undo = async (close: () => void): Promise<void> => {
    await api('POST /runs/:id/undo', { id: run.id });
    close();
    announceChange();
    onUndone();
  };
  return (
    <DialogButton text={t('Undo this import')} title={t('Undo the import of {0}?', formatTime(run.started_at))}>
      {(close) => (
        <Form submit={t('Yes, undo it')} onSubmit={() => undo(close)}>
          <p>
            {t(
              'Its new rows ({0}) are deleted, and what it changed or removed is put back. What someone has edited since stays.',
              run.added,
            )}
          </p>
        </Form>
      )}
    </DialogButton>
  );
}

export function UndoOutcome({ undo }: { undo: NonNullable<Run['undo']> }): JSX.Element {
  const { finished, by, at, restored, deleted, kept, kept_count } = undo;
  if (!finished) return <Loading text={t('Undoing… You can leave this page.')} />;
  return (
    <>
      <p>
        {t('Rows put back: {0}. Rows deleted: {1}.', restored, deleted)}{' '}
        <span class="muted">
          {by} · {formatTime(at)}
        </span>
      </p>
      {kept_count > 0 && (
        <div class="notice warn">
          <strong>{t('Left as they are, since someone has changed or used them: {0}', kept_count)}</strong>
          <ul>
            {kept.map(({ collection, id, title }) => (
              <li key={`${collection}/${id}`}>
                {label(collection)}: {title || id}
              </li>
            ))}
          </ul>
          <FirstShown shown={kept} total={kept_count} />
        </div>
      )}
    </>
  );
}
