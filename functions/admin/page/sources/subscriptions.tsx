import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { t } from '../i18n/index.ts';
import { noticeText } from '../i18n/notices.ts';
import { api, apiFile, saveFile } from '../lib/api.ts';
import { useAction } from '../lib/hooks.ts';
import type { AnswerOf } from '../lib/types.ts';
import { Dialog, Form } from '../ui/dialog.tsx';
import { ProblemNote } from '../ui/states.tsx';

type Imported = AnswerOf<'POST /opml'>;

async function base64Of(file: File): Promise<string> {
  return btoa(Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(''));
}

/** One request has time for only so many. */
async function importAll(file: File): Promise<Imported> {
  const body = { file: await base64Of(file) };
  const added: string[] = [];
  for (;;) {
    const result = await api('POST /opml', { body });
    added.push(...result.added);
    if (result.left === 0 || result.added.length === 0)
      return { ...result, added, known: result.known.filter((id) => !added.includes(id)) };
  }
}

function ImportDialog({ onClose }: { onClose(): void }): JSX.Element {
  const [file, setFile] = useState<File>();
  const [result, setResult] = useState<Imported>();
  return (
    <Dialog title={t('Import OPML')} onClose={onClose}>
      <Form
        submit={t('Add its feeds')}
        disabled={!file}
        onSubmit={async () => file && setResult(await importAll(file))}
      >
        <p>
          {t(
            'Feed readers export their subscriptions as OPML. Each feed becomes a news source, and its folder its category.',
          )}
        </p>
        <label class="field">
          {t('OPML file')}
          <input type="file" accept=".opml,.xml" onChange={(event) => setFile(event.currentTarget.files?.[0])} />
        </label>
        <div role="status">
          {result && (
            <p class="notice">{t('Added: {0}. There already: {1}.', result.added.length, result.known.length)}</p>
          )}
          {result?.refused.map((refusal, index) => (
            <p key={index} class="notice warn">
              {noticeText(refusal)}
            </p>
          ))}
        </div>
      </Form>
    </Dialog>
  );
}

async function exportAll(): Promise<void> {
  saveFile(await (await apiFile('GET /opml', {})).blob(), 'sluice.opml');
}

export function Subscriptions({ hasFeeds, onChange }: { hasFeeds: boolean; onChange(): void }): JSX.Element {
  const [isOpen, setIsOpen] = useState(false);
  const exporting = useAction();
  const close = (): void => {
    setIsOpen(false);
    onChange();
  };
  return (
    <>
      <button type="button" onClick={() => setIsOpen(true)}>
        {t('Import OPML')}
      </button>
      {hasFeeds && (
        <button type="button" disabled={exporting.busy} onClick={() => exporting.run(exportAll)}>
          {t('Export OPML')}
        </button>
      )}
      <ProblemNote problem={exporting.problem} />
      {isOpen && <ImportDialog onClose={close} />}
    </>
  );
}
