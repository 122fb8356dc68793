import type { JSX } from 'preact';
import { t } from '../i18n/index.ts';
import type { Bind, Bound } from '../ui/draft.ts';
import { Checkbox, TextArea } from '../ui/fields.tsx';
import { heeds } from './definition.ts';
import type { Wanted } from './draft.ts';

interface WantedProps {
  target: string;
  bind: Bind<Wanted>;
}

const FILTERS = {
  include: { title: 'Keep only', forArticles: 'category=Экономика', forGoods: 'price>=100' },
  exclude: { title: 'Leave out', forArticles: 'title~реклама', forGoods: 'title~уценка' },
} as const;

export function WholeArticles({ value, onChange }: Bound<boolean>): JSX.Element {
  const hint = <small class="muted">{t('The feed’s own full text, or else the text of each article’s page.')}</small>;
  return <Checkbox label={[t('Whole articles'), ' ', hint]} checked={value} onChange={onChange} />;
}

export function FilterField({ setting, target, bind }: WantedProps & { setting: keyof typeof FILTERS }): JSX.Element {
  const { title, forArticles, forGoods } = FILTERS[setting];
  const hint = t('One filter or search text a line, such as {0}', heeds(target, 'fullText') ? forArticles : forGoods);
  return <TextArea label={t(title)} rows={2} hint={hint} {...bind(setting)} />;
}

/** The form's fields for which records a source keeps, and how much of each article. */
export function WantedFields({ target, bind }: WantedProps): JSX.Element {
  return (
    <>
      {heeds(target, 'fullText') && <WholeArticles {...bind('fullText')} />}
      <div class="grid wide">
        <FilterField setting="include" target={target} bind={bind} />
        <FilterField setting="exclude" target={target} bind={bind} />
      </div>
    </>
  );
}
