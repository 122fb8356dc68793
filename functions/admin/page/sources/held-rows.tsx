import type { JSX } from 'preact';
import { t } from '../i18n/index.ts';
import { api } from '../lib/api.ts';
import { useLoad, usePaged } from '../lib/hooks.ts';
import type { ReviewDetail } from '../lib/types.ts';
import { Table } from '../ui/data.tsx';
import { List } from '../ui/states.tsx';
import { linkToRun } from './run.tsx';
import { UndoButton } from './undo.tsx';

export function WrongFile({ runId, status }: { runId: string; status: string }): JSX.Element | null {
  // A run is kept for less long than its review may wait, so its absence is no error.
  const { data: run } = useLoad(() => api('GET /runs/:id', { id: runId }), [runId, status]);
  if (!run || run.undo) return null;
  return (
    <section>
      <h3>{t('Was it the wrong file?')}</h3>
      <div class="row">
        <UndoButton run={run} onUndone={() => location.assign(linkToRun(run))} />
        <a href={linkToRun(run)}>{t('See what it changed')}</a>
      </div>
    </section>
  );
}

/** For a `mass_delete` review: the way back from the import that raised it, and every row that it is about. */
export function HeldRows({ review: { id, run_id, status, waiting } }: { review: ReviewDetail }): JSX.Element {
  const rows = usePaged('GET /reviews/:id/rows', { id, query: { limit: '100' } });
  const title = t('Rows that are no longer in the source: {0}', waiting.count);
  return (
    <>
      {run_id && <WrongFile runId={run_id} status={status} />}
      {waiting.count > 0 && (
        <section>
          <h3>{title}</h3>
          <List paged={rows} empty={null}>
            <Table name={title} rows={rows.items} columns={waiting.columns} />
          </List>
        </section>
      )}
    </>
  );
}
