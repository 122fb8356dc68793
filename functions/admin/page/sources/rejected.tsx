import type { JSX } from 'preact';
import { unique } from '../../portable.ts';
import { t } from '../i18n/index.ts';
import { columnText, placeText, reasonText } from '../i18n/notices.ts';
import { everyItem } from '../lib/api.ts';
import { usePaged } from '../lib/hooks.ts';
import type { DryRun } from '../lib/types.ts';
import { valueText } from '../ui/data.tsx';
import { List } from '../ui/states.tsx';
import { DownloadButton } from './download.tsx';
import type { Run } from './run.tsx';

async function spreadsheetOf(id: string): Promise<unknown[][]> {
  const rows = await everyItem('GET /runs/:id/rejected', { id, query: { limit: '200' } });
  const columns = unique(rows.flatMap(({ record }) => Object.keys(record)));
  const lines = rows.map((row) => {
    const cells = new Map(Object.entries(row.record));
    return [placeText(row.place), reasonText(row), ...columns.map((column) => cells.get(column))];
  });
  return [[t('Where'), t('Reason'), ...columns.map(columnText)], ...lines];
}

export function RejectedList({ rows }: { rows: DryRun['rejected_rows'] }): JSX.Element {
  return (
    <ul class="row-list">
      {rows.map((row, index) => (
        <li key={index}>
          <span>
            <strong>{placeText(row.place)}</strong>: {reasonText(row)}
          </span>
          <span class="muted excerpt">{Object.values(row.record).map(valueText).filter(Boolean).join(' · ')}</span>
        </li>
      ))}
    </ul>
  );
}

export function RejectedRows({ run }: { run: Run }): JSX.Element {
  const { id } = run;
  const paged = usePaged('GET /runs/:id/rejected', { id, query: { limit: '20' } });
  return (
    <section class="card stack">
      <div class="row spread">
        <h2>{t('Rejected rows')}</h2>
        {paged.items.length > 0 && (
          <DownloadButton
            text={t('Download rejected rows')}
            fileName={`${run.source_id}-rejected`}
            rows={() => spreadsheetOf(id)}
          />
        )}
      </div>
      <List paged={paged} empty={<p class="muted">{t('These rows are no longer on record.')}</p>}>
        <RejectedList rows={paged.items} />
      </List>
    </section>
  );
}
