import type { ComponentChildren, JSX } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { t } from '../i18n/index.ts';
import { useAction, useEvent } from '../lib/hooks.ts';
import { addDialogEntry } from './dialog-history.ts';
import { ProblemNote } from './states.tsx';
import { unsavedFormIn, useUnsavedGuard } from './unsaved.ts';

interface DialogProps {
  title: string;
  onClose(): void;
  /** The address says that it is open, so Back closes it already. */
  inAddress?: boolean;
  children: ComponentChildren;
}

/** The browser's own dialog traps the focus and gives it back. It asks before closing on something typed and not saved. */
export function Dialog({ title, onClose, inAddress, children }: DialogProps): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => (inAddress ? undefined : addDialogEntry(id)), []);
  useLayoutEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    dialog.current?.showModal();
    dialog.current?.querySelector<HTMLElement>('input:enabled')?.focus();
    return () => void setTimeout(() => opener?.focus());
  }, []);
  // The screen behind listens on the window, and its shortcuts must not act while it cannot be seen.
  useLayoutEffect(() => {
    const keep = (event: Event): void => event.stopPropagation();
    document.addEventListener('keydown', keep);
    return () => document.removeEventListener('keydown', keep);
  }, []);
  const isDismissed = useRef(false);
  const dismiss = (): void => {
    isDismissed.current = true;
    if (history.state?.dialog === id) history.back();
    else onClose();
  };
  const [asks, setAsks] = useState(false);
  useUnsavedGuard(dialog, isDismissed, () => setAsks(true));
  // An `onClose` that leads to another address sets off `popstate` again before the dialog has gone.
  const isLeaving = useRef(false);
  useEvent('popstate', () => {
    if (inAddress || isLeaving.current) return;
    isLeaving.current = true;
    onClose();
  });
  const keepEditing = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => keepEditing.current?.focus(), [asks]);
  const leave = (): void => (unsavedFormIn(dialog.current) ? setAsks(true) : dismiss());
  const goOn = (): void => {
    setAsks(false);
    unsavedFormIn(dialog.current)?.querySelector<HTMLElement>('input:enabled')?.focus();
  };
  // The key itself is taken, since a browser lets a page cancel the closing only once.
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== 'Escape') return;
    event.preventDefault();
    event.stopPropagation();
    if (asks) goOn();
    else leave();
  };
  return (
    <dialog ref={dialog} aria-labelledby={id} onClose={dismiss} onKeyDown={onKeyDown}>
      <button type="button" class="close" onClick={leave}>
        {t('Close')}
      </button>
      <h2 id={id}>{title}</h2>
      {asks && (
        <div class="notice warn" role="alert">
          <strong>{t('What you typed has not been saved.')}</strong>
          <div class="row">
            <button ref={keepEditing} type="button" onClick={goOn}>
              {t('Keep editing')}
            </button>
            <button type="button" onClick={dismiss}>
              {t('Discard')}
            </button>
          </div>
        </div>
      )}
      {children}
    </dialog>
  );
}

interface DialogButtonProps {
  text: string;
  /** The dialog's, if it is not the button's text. */
  title?: string;
  isPrimary?: boolean | undefined;
  onClose?(): void;
  /** What the dialog holds, given the way to close that. */
  children(close: () => void): ComponentChildren;
}

export function DialogButton({ text, title = text, isPrimary, onClose, children }: DialogButtonProps): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const close = (): void => {
    setOpen(false);
    onClose?.();
  };
  return (
    <>
      <button type="button" class={isPrimary ? 'primary' : undefined} onClick={() => setOpen(true)}>
        {text}
      </button>
      {isOpen && (
        <Dialog title={title} onClose={close}>
          {children(close)}
        </Dialog>
      )}
    </>
  );
}

interface FormProps {
  submit: string;
  onSubmit(): Promise<unknown>;
  disabled?: boolean;
  /** Nothing in it is worth a question before it is closed. */
  throwaway?: boolean;
  /** Further buttons, beside the one that submits. */
  actions?: ComponentChildren;
  children: ComponentChildren;
}

export function Form({ submit, onSubmit, disabled, throwaway, actions, children }: FormProps): JSX.Element {
  const action = useAction();
  const [isUnsaved, setUnsaved] = useState(false);
  // In a long form the fault would come in below what is in view.
  const buttons = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (action.problem) buttons.current?.previousElementSibling?.scrollIntoView({ block: 'nearest' });
  }, [action.problem]);
  const handle = (event: Event): void => {
    event.preventDefault();
    void action.run(() => onSubmit().then(() => setUnsaved(false)));
  };
  return (
    <form
      class="stack"
      data-unsaved={(isUnsaved && !throwaway) || undefined}
      aria-busy={action.busy}
      onInput={() => setUnsaved(true)}
      onSubmit={handle}
    >
      {children}
      <ProblemNote problem={action.problem} />
      <div class="row form-buttons" ref={buttons}>
        <button type="submit" class="primary" disabled={action.busy || disabled}>
          {submit}
        </button>
        {actions}
      </div>
    </form>
  );
}

/** A button for what cannot be taken back. It asks once more, in place. */
export function ConfirmButton({ text, onConfirm }: { text: string; onConfirm(): Promise<unknown> }): JSX.Element {
  const [asks, setAsks] = useState(false);
  const action = useAction();
  return (
    <>
      <button type="button" class="quiet" disabled={action.busy} aria-expanded={asks} onClick={() => setAsks(!asks)}>
        {asks ? t('No, keep it') : text}
      </button>
      {asks && (
        <button type="button" disabled={action.busy} onClick={() => action.run(onConfirm)}>
          {t('Yes, delete it')}
        </button>
      )}
      <ProblemNote problem={action.problem} />
    </>
  );
}
