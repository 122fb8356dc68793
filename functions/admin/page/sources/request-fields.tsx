import type { JSX } from 'preact';
import { t } from '../i18n/index.ts';
import type { Bind } from '../ui/draft.ts';
import { type Choice, Select, TextArea } from '../ui/fields.tsx';
import type { Draft } from './draft.ts';

/** The form's fields for an API that takes more than a plain GET. */
export function RequestFields({ bind }: { bind: Bind<Draft> }): JSX.Element {
  const methods: Choice[] = [
    ['', t('POST if there is a body, else GET')],
    ['GET', 'GET'],
    ['POST', 'POST'],
  ];
  return (
    <div class="grid wide">
      <div class="stack">
        <Select label={t('Method')} choices={methods} {...bind('method')} />
        <TextArea
          label={t('Headers')}
          rows={2}
          class="code"
          hint={t('One a line, such as {0}. Keys belong in a secret.', 'Client-Id: 123')}
          {...bind('headers')}
        />
      </div>
      <TextArea label={t('Request body')} rows={6} class="code" hint={t('Usually JSON')} {...bind('body')} />
    </div>
  );
}
