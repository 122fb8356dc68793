import type { ComponentChildren, JSX } from 'preact';
import { t } from '../i18n/index.ts';
import { wordsText } from '../i18n/notices.ts';
import { TYPING_PAUSE, useLoad } from '../lib/hooks.ts';
import type { ItemOf } from '../lib/types.ts';
import { nameList } from '../ui/data.tsx';

interface Check<Answer> {
  /** For the form as it now stands. Saving need not wait for it: the server refuses any duplicate that was not shown. */
  found: Answer | undefined;
  /** Saves and, if that is refused, checks again, so that the duplicate can be seen and confirmed. */
  guard<Result>(saving: Promise<Result>): Promise<Result>;
}

/** Checks a form as it is typed. */
export function useDuplicates<Typed, Answer>(
  typed: Typed | undefined,
  ask: (typed: Typed) => Promise<Answer>,
): Check<Answer> {
  const check = useLoad(async () => (typed ? ask(typed) : undefined), [typed], TYPING_PAUSE);
  return {
    found: check.stale ? undefined : check.data,
    guard: (saving) =>
      saving.catch((error) => {
        if (error.code === 'CONFLICT') check.reload();
        throw error;
      }),
  };
}

export function describeDuplicate({ name, synonyms = [], reason }: ItemOf<'POST /entities/duplicates'>): string {
  return `${name}${synonyms.length > 0 ? ` (${nameList(synonyms)})` : ''}: ${wordsText(reason)}`;
}

export function DuplicateNote({ lines, children }: { lines: string[]; children?: ComponentChildren }): JSX.Element {
  return (
    <div role="status">
      {lines.length > 0 && (
        <div class="notice warn">
          <strong>{t('Possible duplicates')}</strong>
          <ul>
            {lines.map((line, index) => (
              <li key={index}>{line}</li>
            ))}
          </ul>
          {children}
        </div>
      )}
    </div>
  );
}
