import type { ComponentChildren, JSX } from 'preact';
import { t } from '../i18n/index.ts';
import type { DryRun } from '../lib/types.ts';
import { Figures, FirstShown, Table } from '../ui/data.tsx';
import { columnsOf } from './definition.ts';
import { Diff } from './diff.tsx';
import { DoubtList } from './doubts.tsx';
import { RejectedList } from './rejected.tsx';
import { WarningList } from './warnings.tsx';

interface DryRunProps {
  id: string;
  result: DryRun;
  target: string;
  /** What can be done about it. It stands above the rows, which may be many. */
  children?: ComponentChildren;
}

export function DryRunView({ id, result, target, children }: DryRunProps): JSX.Element {
  const { added, changed, unchanged, removed, held, filtered, conflicts, rejected } = result.counts;
  const changesNothing = added + changed + removed === 0;
  const missing = t('Rows that are no longer in the source: {0}', held);
  return (
    <>
      <DoubtList doubts={result.doubts} />
      <Figures counts={{ added, changed, unchanged, removed, held, filtered, conflicts, rejected }} />
      <WarningList {...result} />
      {children}
      <Diff key={id} of="previews" id={id} counts={result.counts} target={target} fileName="preview" />
      {held > 0 && (
        <details>
          <summary>{missing}</summary>
          <Table name={missing} rows={result.held_rows} columns={columnsOf(target)} />
          <FirstShown shown={result.held_rows} total={held} />
        </details>
      )}
      {rejected > 0 && (
        <details>
          <summary>{t('Rejected rows')}</summary>
          <RejectedList rows={result.rejected_rows} />
          <FirstShown shown={result.rejected_rows} total={rejected} />
        </details>
      )}
      {changesNothing && result.sample.length > 0 && (
        <section>
          <h3>{t('First rows')}</h3>
          <Table name={t('First rows')} rows={result.sample} columns={columnsOf(target)} />
        </section>
      )}
    </>
  );
}
