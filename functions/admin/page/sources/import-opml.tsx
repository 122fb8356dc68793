import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { t } from '../i18n/index.ts';
import { noticeText } from '../i18n/notices.ts';
import { api } from '../lib/api.ts';
import { useAction } from '../lib/hooks.ts';
import type { AnswerOf, BodyOf, ItemOf } from '../lib/types.ts';
import { Form } from '../ui/dialog.tsx';
import { useDraft } from '../ui/draft.ts';
import { Checkbox, toggled } from '../ui/fields.tsx';
import { Loading, ProblemNote } from '../ui/states.tsx';
import { USUALLY_WANTED, wantedIn } from './draft.ts';
import { WantedFields } from './wanted.tsx';

type Imported = AnswerOf<'POST /opml'>;
type Folder = ItemOf<'POST /opml/folders'>;

const NAMES_SHOWN = 5;

async function base64Of(file: File): Promise<string> {
  return btoa(Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(''));
}

/** One request has time for only so many. */
async function importAll(body: BodyOf<'POST /opml'>): Promise<Imported> {
  const added: string[] = [];
  for (;;) {
    const result = await api('POST /opml', { body });
    added.push(...result.added);
    if (result.left === 0 || result.added.length === 0)
      return { ...result, added, known: result.known.filter((id) => !added.includes(id)) };
  }
}

function folderText({ name, feeds }: Folder): string {
  const known = feeds.filter(({ is_known }) => is_known).length;
  const counts = known > 0 ? t('new: {0}, there already: {1}', feeds.length - known, known) : feeds.length;
  return `${name || t('In no folder')} (${counts})`;
}

function FolderChoice({
  folders,
  chosen,
  onChange,
}: {
  folders: Folder[];
  chosen: string[];
  onChange(names: string[]): void;
}): JSX.Element {
  return (
    <fieldset class="folders stack tight">
      <legend>{t('Folders')}</legend>
      {folders.length > 1 && (
        <Checkbox
          label={t('Every folder')}
          checked={chosen.length === folders.length}
          onChange={(isTicked) => onChange(isTicked ? folders.map(({ name }) => name) : [])}
        />
      )}
      {folders.map((folder) => (
        <div key={folder.name}>
          <Checkbox
            label={folderText(folder)}
            checked={chosen.includes(folder.name)}
            onChange={() => onChange(toggled(chosen, folder.name))}
          />
          <p class="muted indented">
            {folder.feeds
              .slice(0, NAMES_SHOWN)
              .map(({ name }) => name)
              .join(', ')}
            {folder.feeds.length > NAMES_SHOWN && '…'}
          </p>
        </div>
      ))}
    </fieldset>
  );
}

/** A file is first only looked into, so that what to take from it is chosen before any feed is read. */
export function ImportOpml(): JSX.Element {
  const [opened, setOpened] = useState<{ file: string; folders: Folder[] }>();
  const [chosen, setChosen] = useState<string[]>([]);
  const { draft, bind } = useDraft(USUALLY_WANTED);
  const [result, setResult] = useState<Imported>();
  const opening = useAction();

  const open = async (picked: File | undefined): Promise<void> => {
    setResult(undefined);
    setOpened(undefined);
    if (!picked) return;
    const file = await base64Of(picked);
    const { items } = await api('POST /opml/folders', { body: { file } });
    setOpened({ file, folders: items });
    setChosen(items.map(({ name }) => name));
  };
  const add = async (): Promise<void> => {
    setResult(undefined);
    if (opened) setResult(await importAll({ file: opened.file, folders: chosen, config: wantedIn(draft, 'news') }));
  };
  return (
    <Form submit={t('Add its feeds')} disabled={!opened || chosen.length === 0} onSubmit={add}>
      <p>
        {t(
          'Feed readers export their subscriptions as OPML. Each feed becomes a news source, and its folder its category.',
        )}
      </p>
      <label class="field">
        {t('OPML file')}
        <input
          type="file"
          accept=".opml,.xml"
          onChange={({ currentTarget }) => opening.run(() => open(currentTarget.files?.[0]))}
        />
      </label>
      {opening.busy && <Loading text={t('Reading…')} />}
      <ProblemNote problem={opening.problem} />
      {opened && <FolderChoice folders={opened.folders} chosen={chosen} onChange={setChosen} />}
      {opened && <WantedFields target="news" bind={bind} />}
      <div role="status" class="stack tight">
        {result && (
          <p class="notice good">{t('Added: {0}. There already: {1}.', result.added.length, result.known.length)}</p>
        )}
        {result?.refused.map((refusal, index) => (
          <p key={index} class="notice warn">
            {noticeText(refusal)}
          </p>
        ))}
      </div>
    </Form>
  );
}
