import type { JSX } from 'preact';
import { unique } from '../../portable.ts';
import { label, t } from '../i18n/index.ts';
import { go } from '../lib/route.ts';
import type { SourceInfo } from '../lib/use-sources.ts';
import { bindTo } from '../ui/draft.ts';
import { type Choice, Input, Select } from '../ui/fields.tsx';
import { HEALTHS, hasHealth, healthTag, type ListChoices } from './find.ts';

export function choicesIn(query: URLSearchParams): ListChoices {
  const given = (key: string): string => query.get(key) ?? '';
  return { text: given('text'), health: given('health'), target: given('target'), order: given('order') };
}

export function ListControls({ sources, choices }: { sources: SourceInfo[]; choices: ListChoices }): JSX.Element {
  const bind = bindTo(choices, (changes) => go(changes, 'replace'));
  const healths = ['', 'attention', ...HEALTHS].flatMap((health): Choice[] => {
    const count = sources.filter((source) => hasHealth(source, health)).length;
    return count > 0 || health === choices.health ? [[health, `${label(healthTag(health || 'all'))} (${count})`]] : [];
  });
  const targets = unique(['', choices.target, ...sources.map(({ target }) => target)]);
  const orders: Choice[] = [
    ['', t('Problems first')],
    ['name', t('By name')],
    ['last_run', t('Latest run first')],
  ];
  return (
    <search class="toolbar source-controls">
      <Input label={t('Search')} type="search" placeholder={t('Name, address or category')} {...bind('text')} />
      <Select label={t('Status')} choices={healths} {...bind('health')} />
      {(targets.length > 2 || choices.target) && (
        <Select
          label={t('Kind')}
          choices={targets.map((target) => [target, label(target || 'all')])}
          {...bind('target')}
        />
      )}
      <Select label={t('Order')} choices={orders} {...bind('order')} />
    </search>
  );
}
