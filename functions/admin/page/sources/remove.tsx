import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { groupBy, SluiceError } from '../../portable.ts';
import { t } from '../i18n/index.ts';
import { api } from '../lib/api.ts';
import type { RemovedSource } from '../lib/types.ts';
import type { SourceInfo } from '../lib/use-sources.ts';
import { nameList } from '../ui/data.tsx';
import { ConfirmButton, Dialog, Form } from '../ui/dialog.tsx';
import { Checkbox } from '../ui/fields.tsx';
import { useSeveral } from './several.tsx';

const NAMES_SHOWN = 20;

function remove(id: string, purge: boolean): Promise<unknown> {
  return api('DELETE /sources/:id', { id, query: { purge: String(purge) } });
}

function whatHappens(target: string, purge: boolean): string {
  if (purge && target !== 'news')
    return t('It will no longer be read. Its rows and their history are deleted, and this cannot be undone.');
  if (target === 'offers') return t('It will no longer be read. Its offers leave the stock until you add it again.');
  if (target === 'rates') return t('It will no longer be read, and its rates are no longer used.');
  if (target === 'documents')
    return t('It will no longer be read. Its documents leave the search until you add it again.');
  return t('It will no longer be read. What it has stored is kept.');
}

export function RemoveDialog({ sources, onClose }: { sources: SourceInfo[]; onClose(): void }): JSX.Element {
  const [purge, setPurge] = useState(false);
  const [remaining, setRemaining] = useState(sources);
  const { withEach, progressNote } = useSeveral();
  const removeAll = async (): Promise<void> => {
    const { failed } = await withEach(remaining, ({ id }) => remove(id, purge));
    if (!failed[0]) return onClose();
    setRemaining(failed.map(({ source }) => source));
    throw SluiceError.from(failed[0].problem);
  };
  const names = remaining.map(({ name }) => name);
  const title = names.length === 1 ? t('Remove {0}?', ...names) : t('Remove these sources ({0})?', names.length);
  return (
    <Dialog title={title} onClose={onClose}>
      <Form submit={t('Remove')} throwaway onSubmit={removeAll}>
        {[...groupBy(remaining, ({ target }) => whatHappens(target, purge))].map(([effect, alike]) => (
          <div key={effect}>
            {names.length > 1 && (
              <p class="muted">
                {t('For each of these: {0}', nameList(alike.slice(0, NAMES_SHOWN).map(({ name }) => name)))}
                {alike.length > NAMES_SHOWN && '…'}
              </p>
            )}
            <p>{effect}</p>
          </div>
        ))}
        {remaining.some(({ target }) => target !== 'news') && (
          <Checkbox label={t('Delete its rows for good')} checked={purge} onChange={setPurge} />
        )}
        {progressNote}
      </Form>
    </Dialog>
  );
}

/** The removed sources that still have rows. */
export function RemovedSources({ all, onChange }: { all: RemovedSource[]; onChange(): void }): JSX.Element | null {
  const shown = all.filter(({ can_purge }) => can_purge);
  if (shown.length === 0) return null;
  return (
    <section class="stack">
      <h2>{t('Removed sources')}</h2>
      {shown.map(({ id, name, unfinished }) => (
        <div class="row" key={id}>
          <span>{name ?? id}</span>
          {unfinished && <span class="muted">{t('Its rows are being taken out')}</span>}
          <ConfirmButton text={t('Delete its rows for good')} onConfirm={() => remove(id, true).then(onChange)} />
        </div>
      ))}
    </section>
  );
}
