import type { JSX } from 'preact';
import { csvLine } from '../../portable.ts';
import { language, t } from '../i18n/index.ts';
import { saveFile } from '../lib/api.ts';
import { ActionButton } from '../ui/states.tsx';

/** As Excel expects it in the page's language. The byte order mark tells it that this is UTF-8. */
function save(fileName: string, rows: unknown[][]): void {
  const lines = rows.map((row) => csvLine(row, language === 'ru' ? ';' : ','));
  saveFile(new Blob(['\ufeff', ...lines], { type: 'text/csv' }), `${fileName}.csv`);
}

interface DownloadProps {
  text: string;
  fileName: string;
  /** The header first. */
  rows(): Promise<unknown[][]>;
}

export function DownloadButton({ text, fileName, rows }: DownloadProps): JSX.Element {
  return (
    <ActionButton busyText={t('Loading…')} work={async () => save(fileName, await rows())}>
      {text}
    </ActionButton>
  );
}
