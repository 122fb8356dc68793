import type { JSX } from 'preact';
import { useId, useState } from 'preact/hooks';
import { t } from '../i18n/index.ts';
import { causeText, remedyText } from '../i18n/notices.ts';
import { announceChange, api } from '../lib/api.ts';
import { useApi, useEvent } from '../lib/hooks.ts';
import type { Tidied } from '../lib/types.ts';
import { ChangeDialog, type NameDialogProps, type NameRef } from './change-dialog.tsx';
import { MergeDialog } from './merge-dialog.tsx';
import { SplitDialog } from './split-dialog.tsx';
import { pageOfName } from './usage.tsx';

export function RemoveDialog({ row, onClose }: NameDialogProps): JSX.Element {
  return (
    <ChangeDialog
      title={t('Remove {0}?', row.name)}
      submit={t('Remove')}
      outcome={t('“{0}” was removed.', row.name)}
      send={() => api('DELETE /names/:id', { id: row.id })}
      onClose={onClose}
    >
      <p>{t('Only what no offer or release links to can be removed.')}</p>
    </ChangeDialog>
  );
}

const DIALOGS = { 'Merge…': MergeDialog, 'Split…': SplitDialog, 'Remove…': RemoveDialog };
type Action = keyof typeof DIALOGS;

/** For a name's or release's own page. Afterwards it leads to the row that was kept or made, or to the list. */
export function NameActions({ row }: { row: NameRef }): JSX.Element {
  const [open, setOpen] = useState<Action>();
  const Open = open && DIALOGS[open];
  const usage = useApi('GET /names/:id/usage', { id: row.id });
  useEvent('sluice:changed', usage.reload);
  const reasonId = useId();
  const refusal = usage.data?.removal_refusal;
  /** Why an action could only fail. */
  const obstacles: Partial<Record<Action, string>> = {
    ...(usage.data?.offers === 0 && { 'Split…': t('It has no offers.') }),
    ...(refusal && { 'Remove…': `${causeText(refusal)} ${remedyText(refusal)}` }),
  };
  const close = (change?: Tidied): void => {
    setOpen(undefined);
    if (!change) return;
    location.assign(pageOfName(row.kind, open === 'Remove…' ? undefined : change.id));
    announceChange();
  };
  return (
    <>
      {(Object.keys(DIALOGS) as Action[]).map((action) => (
        <button
          key={action}
          type="button"
          disabled={action in obstacles}
          title={obstacles[action]}
          aria-describedby={refusal && action === 'Remove…' ? reasonId : undefined}
          onClick={() => setOpen(action)}
        >
          {t(action)}
        </button>
      ))}
      {refusal && (
        <p id={reasonId} class="muted obstacle">
          {t('It is in use, so it cannot be removed.')}
        </p>
      )}
      {Open && <Open row={row} onClose={close} />}
    </>
  );
}
