import type { JSX } from 'preact';
import { t } from '../i18n/index.ts';
import { type Bind, Checkbox, TextArea } from '../ui/fields.tsx';
import { heeds } from './definition.ts';

interface WantedProps {
  target: string;
  bind: Bind;
}

const FILTERS = {
  include: { title: 'Keep only', forArticles: 'category=Экономика', forGoods: 'price>=100' },
  exclude: { title: 'Leave out', forArticles: 'title~реклама', forGoods: 'title~уценка' },
} as const;

export function WholeArticles({ bind }: { bind: Bind }): JSX.Element {
  const { value, onChange } = bind('fullText');
  const hint = <small class="muted">{t('The feed’s own full text, or else the text of each article’s page.')}</small>;
  return (
    <Checkbox
      label={[t('Whole articles'), ' ', hint]}
      checked={Boolean(value)}
      onChange={(isOn) => onChange(isOn ? 'on' : '')}
    />
  );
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
      {heeds(target, 'fullText') && <WholeArticles bind={bind} />}
      <div class="grid wide">
        <FilterField setting="include" target={target} bind={bind} />
        <FilterField setting="exclude" target={target} bind={bind} />
      </div>
    </>
  );
}
