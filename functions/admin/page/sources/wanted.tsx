import type { JSX } from 'preact';
import { t } from '../i18n/index.ts';
import { TextArea } from '../ui/fields.tsx';
import { heeds } from './definition.ts';

interface WantedProps {
  target: string;
  bind(key: string): { value: string; onChange(value: string): void };
}

/** The form's fields for which records a source keeps, and how much of each article. */
export function WantedFields({ target, bind }: WantedProps): JSX.Element {
  const fullText = bind('fullText');
  const hasArticles = heeds(target, 'fullText');
  const [kept, dropped] = hasArticles ? ['category=Экономика', 'title~реклама'] : ['price>=100', 'title~уценка'];
  return (
    <>
      {hasArticles && (
        <label class="row">
          <input
            type="checkbox"
            checked={Boolean(fullText.value)}
            onChange={(event) => fullText.onChange(event.currentTarget.checked ? 'on' : '')}
          />
          {t('Whole articles')}
          <small class="muted">{t('The feed’s own full text, or else the text of each article’s page.')}</small>
        </label>
      )}
      <div class="grid">
        <TextArea
          label={t('Keep only')}
          rows={2}
          hint={t('One filter a line, such as {0}', kept)}
          {...bind('include')}
        />
        <TextArea
          label={t('Leave out')}
          rows={2}
          hint={t('One filter a line, such as {0}', dropped)}
          {...bind('exclude')}
        />
      </div>
    </>
  );
}
