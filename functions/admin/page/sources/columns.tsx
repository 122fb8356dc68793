import type { JSX } from 'preact';
import { asList } from '../../portable.ts';
import { columnText, settingText } from '../i18n/notices.ts';
import { otherColumnsText } from '../upload/grid.tsx';
import type { Run } from './run.tsx';

/** What each column was read as. Sheets with the same columns share a line. */
export function ColumnsRead({ tables = [] }: Pick<Run['read'], 'tables'>): JSX.Element {
  const lines = tables.map((table) => {
    const roles = Object.entries(table.mapping).map(
      ([role, columns]) => `${settingText(role)}: ${asList(columns).map(columnText).join(', ')}`,
    );
    return [...roles, otherColumnsText(table)].filter(Boolean).join(' · ');
  });
  return (
    <>
      {[...new Set(lines)].map((line) => (
        <p key={line} class="muted">
          {line}
        </p>
      ))}
    </>
  );
}
