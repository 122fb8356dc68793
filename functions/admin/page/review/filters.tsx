import type { JSX } from 'preact';
import { present, unique } from '../../portable.ts';
import { label, language, t } from '../i18n/index.ts';
import { serverConfig } from '../lib/config.ts';
import { useTyped } from '../lib/hooks.ts';
import { goTo, linkTo } from '../lib/route.ts';
import type { QueryOf, ReviewCount } from '../lib/types.ts';
import { useSourceNames } from '../lib/use-sources.ts';
import { bindTo } from '../ui/draft.ts';
import { type Choice, Input, Select, startOfDay } from '../ui/fields.tsx';

const TITLES = { status: 'Status', conflict_type: 'Conflict', model_type: 'Kind', source_id: 'Source' } as const;

type Key = keyof typeof TITLES;
/** `from` and `to` are days, both included. */
type Texts = Record<Key | 'text' | 'from' | 'to', string>;
export type Filter = Texts & Pick<QueryOf<'GET /reviews'>, 'status'>;

const KEYS = Object.keys(TITLES) as Key[];

export function filterFrom(query: URLSearchParams): Filter {
  return {
    ...Object.fromEntries([...KEYS, 'text', 'from', 'to'].map((key) => [key, query.get(key) ?? ''])),
    status: query.get('status') ?? 'pending',
  } as Filter;
}

export function scopeOf({ text, from, to }: Filter): QueryOf<'GET /reviews/counts'> {
  return { text: text.slice(0, 200), from: startOfDay(from), before: startOfDay(to, 1) };
}

export function countMatching(counts: ReviewCount[], filter: Filter): number {
  const matches = (group: ReviewCount): boolean =>
    KEYS.every((key) => !filter[key] || (key === 'status' && filter[key] === 'all') || group[key] === filter[key]);
  return counts
    .filter((group) => matches(group) && (filter.source_id || !group.shared))
    .reduce((sum, { count }) => sum + count, 0);
}

/** Each choice shows how many reviews it would leave, given the other filters. */
export function Filters({ filter, counts }: { filter: Filter; counts: ReviewCount[] | undefined }): JSX.Element {
  const sourceName = useSourceNames();
  const change = (changes: Partial<Texts>, how?: 'push' | 'replace'): void =>
    goTo(linkTo('review', { ...filter, ...changes }), how);
  const bind = bindTo<Texts>(filter, change);
  const [typed, setTyped] = useTyped(filter.text, (text) => change({ text }, filter.text ? 'replace' : 'push'));
  const choices = (key: Key): Choice[] => {
    const values =
      key === 'status'
        ? [...serverConfig.reviewStatuses, 'all']
        : ['', ...unique(counts?.map((group) => group[key]).filter(present) ?? []).sort()];
    return values.map((value) => {
      const name =
        key === 'source_id' && value
          ? sourceName(value)
          : label(value === 'approved' ? 'approved_status' : value || 'all');
      return [
        value,
        counts ? `${name} (${countMatching(counts, { ...filter, [key]: value }).toLocaleString(language)})` : name,
      ];
    });
  };
  return (
    <div class="filters">
      <Input label={t('Search by name')} type="search" value={typed} onChange={setTyped} />
      {KEYS.map((key) => (
        <Select key={key} label={t(TITLES[key])} choices={choices(key)} {...bind(key)} />
      ))}
      <Input label={t('From day')} type="date" max={filter.to || undefined} {...bind('from')} />
      <Input label={t('To day')} type="date" min={filter.from || undefined} {...bind('to')} />
    </div>
  );
}
