import type { JSX } from 'preact';
import { t } from '../i18n/index.ts';
import { type Bound, bindTo } from '../ui/draft.ts';
import { Input, TextArea } from '../ui/fields.tsx';
import type { JoinedFile } from './draft.ts';

const BLANK: JoinedFile = { name: '', url: '', ours: '', theirs: '', more: '' };

/** The form's fields for a source's `join`. */
export function JoinedFiles({ value: files, onChange }: Bound<JoinedFile[]>): JSX.Element {
  const fieldsOf = (file: JoinedFile, index: number): JSX.Element => {
    const bind = bindTo(file, (changes) => onChange(files.with(index, { ...file, ...changes })));
    const isRepeat = files.findIndex(({ name }) => name.trim() === file.name.trim()) < index;
    const fault = isRepeat ? t('An earlier file has this name.') : undefined;
    return (
      <fieldset key={index} class="card stack">
        <legend>{t('Joined file {0}', index + 1)}</legend>
        <Input label={t('Address')} required placeholder="https://" {...bind('url')} />
        <div class="grid">
          <Input label={t('Name')} required placeholder="stock" fault={fault} {...bind('name')} />
          <Input label={t('Key column')} required placeholder="sku" {...bind('ours')} />
          <Input label={t('The key in that file')} placeholder={file.ours} {...bind('theirs')} />
        </div>
        <TextArea label={t('Other settings, as JSON')} rows={2} class="code" {...bind('more')} />
        <div class="row">
          <button type="button" onClick={() => onChange(files.toSpliced(index, 1))}>
            {t('Remove')}
          </button>
        </div>
      </fieldset>
    );
  };
  return (
    <details>
      <summary>
        {t('Joined files')} {files.length > 0 && <span class="count">{files.length}</span>}
      </summary>
      <div class="stack">
        <p class="muted">
          {t('Each record is completed by the row with the same key in another file, such as its stock.')}
        </p>
        {files.map(fieldsOf)}
        <div class="row">
          <button type="button" onClick={() => onChange([...files, BLANK])}>
            {t('Join a file')}
          </button>
        </div>
      </div>
    </details>
  );
}
