import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { t } from '../i18n/index.ts';
import { api } from '../lib/api.ts';
import type { NameKind, Tidied } from '../lib/types.ts';
import { Dialog, Form } from '../ui/dialog.tsx';
import { ActionButton } from '../ui/states.tsx';

export interface NameRef {
  id: string;
  kind: NameKind;
  name: string;
}

export interface NameDialogProps {
  row: NameRef;
  /** With the row that was kept, made or removed, if a change stands. */
  onClose(change?: Tidied): void;
}

interface ChangeDialogProps extends Pick<NameDialogProps, 'onClose'> {
  title: string;
  submit: string;
  /** What to say once it is done. */
  outcome: string;
  /** Absent until the form is complete. */
  send: (() => Promise<Tidied>) | undefined;
  children: ComponentChildren;
}

export async function undoChange({ review_id: id }: Tidied): Promise<void> {
  // By its step, the server knows an undo that is sent again.
  const { history } = await api('GET /reviews/:id', { id });
  await api('POST /reviews/:id/undo', { id, body: { step: history.length } });
}

/** Asks for a merge, split or removal, says that it is done, and offers to take it back. */
export function ChangeDialog({ title, submit, outcome, send, onClose, children }: ChangeDialogProps): JSX.Element {
  const [change, setChange] = useState<Tidied>();

  return (
    <Dialog key={change?.review_id} title={title} onClose={() => onClose(change)}>
      {change ? (
        <div class="stack">
          <p role="status">{outcome}</p>
          <p class="muted">{t('It can also be undone later, under “Review”.')}</p>
          <div class="row">
            <button type="button" class="primary" onClick={() => onClose(change)}>
              {t('Done')}
            </button>
            <ActionButton work={() => undoChange(change).then(() => setChange(undefined))}>{t('Undo')}</ActionButton>
          </div>
        </div>
      ) : (
        <Form throwaway submit={submit} disabled={!send} onSubmit={async () => setChange(await send?.())}>
          {children}
        </Form>
      )}
    </Dialog>
  );
}
