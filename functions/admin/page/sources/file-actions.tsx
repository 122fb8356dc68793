import type { JSX } from 'preact';
import { type Phrase, t } from '../i18n/index.ts';
import { apiFile, saveFile } from '../lib/api.ts';
import type { SourceInfo } from '../lib/use-sources.ts';
import { DialogButton } from '../ui/dialog.tsx';
import { ActionButton } from '../ui/states.tsx';
import { CheckFiles } from './check-files.tsx';
import { ImportOpml } from './import-opml.tsx';

/** The buttons that bring sources from a file, or give them as one. */
export function FileActions({ sources, onChange }: { sources: SourceInfo[]; onChange(): void }): JSX.Element {
  const exportButton = (text: Phrase, endpoint: 'GET /opml' | 'GET /sources.yaml', fileName: string): JSX.Element => (
    <ActionButton work={async () => saveFile(await (await apiFile(endpoint, {})).blob(), fileName)}>
      {t(text)}
    </ActionButton>
  );
  return (
    <>
      <DialogButton text={t('Import OPML')} onClose={onChange}>
        {() => <ImportOpml />}
      </DialogButton>
      {sources.some(({ target }) => target === 'news') && exportButton('Export OPML', 'GET /opml', 'sluice.opml')}
      {sources.length > 0 && exportButton('Export YAML', 'GET /sources.yaml', 'sources.yaml')}
      <DialogButton text={t('Check YAML')}>{() => <CheckFiles />}</DialogButton>
    </>
  );
}
