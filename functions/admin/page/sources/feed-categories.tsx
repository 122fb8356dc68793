import type { JSX } from 'preact';
import { language, t } from '../i18n/index.ts';
import type { DryRun } from '../lib/types.ts';
import type { Bind } from '../ui/draft.ts';
import { linesOf } from '../ui/fields.tsx';
import type { Wanted } from './draft.ts';

const CHOICES = { include: 'Keep only', exclude: 'Leave out' } as const;

/** The categories that a preview found in a feed. Each button writes its filter into the form's `include` or `exclude`. */
export function FeedCategories({
  categories = [],
  bind,
}: Pick<DryRun, 'categories'> & { bind: Bind<Wanted> }): JSX.Element | null {
  if (categories.length === 0) return null;
  const button = (name: string, setting: keyof typeof CHOICES): JSX.Element => {
    const filter = `category=${name}`;
    const isIt = (line: string): boolean => line.toLowerCase() === filter.toLowerCase();
    const isChosen = linesOf(bind(setting).value).some(isIt);
    const toggle = (): void => {
      for (const one of ['include', 'exclude'] as const) {
        const { value, onChange } = bind(one);
        const lines = [
          ...linesOf(value).filter((line) => !isIt(line)),
          ...(one === setting && !isChosen ? [filter] : []),
        ];
        if (lines.join() !== linesOf(value).join()) onChange(lines.join('\n'));
      }
    };
    const title = t(CHOICES[setting]);
    return (
      <button type="button" class="chip" aria-pressed={isChosen} aria-label={`${title}: ${name}`} onClick={toggle}>
        {title}
      </button>
    );
  };
  return (
    <fieldset class="card">
      <legend>{t('The feed’s own categories')}</legend>
      <div class="values all">
        {categories.map(({ name, count }) => (
          <div key={name} class="row feed-category">
            <span>
              {name} <span class="muted">{count.toLocaleString(language)}</span>
            </span>
            {button(name, 'include')}
            {button(name, 'exclude')}
          </div>
        ))}
      </div>
    </fieldset>
  );
}
