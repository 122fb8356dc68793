import type { JSX } from 'preact';
import { t } from '../i18n/index.ts';
import { path, request } from '../lib/api.ts';
import { useAction } from '../lib/hooks.ts';
import { linkTo } from '../lib/route.ts';
import { WarningList } from '../sources/dry-run.tsx';
import { type Run, RunFigures } from '../sources/run.tsx';
import { ProblemNote } from '../ui/states.tsx';

/** Fetched and then saved, since a plain link could not carry the token. */
async function downloadRejected(sourceId: string): Promise<void> {
  const href = URL.createObjectURL(await (await request(path`/sources/${sourceId}/rejected`)).blob());
  Object.assign(document.createElement('a'), { href, download: `${sourceId}-rejected.csv` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function Progress({ run }: { run: Run | undefined }): JSX.Element {
  const isCounted = run?.status === 'applying' && run.sent > 0;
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

export function Result({ run, onAgain }: { run: Run; onAgain(): void }): JSX.Element {
  const download = useAction();
  return (
    <section class="card stack">
      <h2 role="status">{t(run.status === 'succeeded' ? 'Imported' : 'The import did not finish')}</h2>
      <ProblemNote problem={run.error ?? download.problem} />
      <RunFigures run={run} />
      <WarningList {...run} />
      <div class="row">
        <a class="button primary" href={linkTo('review', { source_id: run.source_id })}>
          {t('Go to its reviews')}
        </a>
        {run.rejected > 0 && (
          <button type="button" onClick={() => download.run(() => downloadRejected(run.source_id))}>
            {t('Download rejected rows')}
          </button>
        )}
        <button type="button" onClick={onAgain}>
          {t('Upload another file')}
        </button>
      </div>
    </section>
  );
}
