import type { JSX } from 'preact';
import { label, t } from '../i18n/index.ts';
import { useTyped } from '../lib/hooks.ts';
import { go } from '../lib/route.ts';
import { sourceChoices, useSources } from '../lib/use-sources.ts';
import { type Choice, Input, Select } from '../ui/fields.tsx';
import type { Answer, Asked } from './place.ts';

export function SearchBox({ text }: { text: string }): JSX.Element {
  const [typed, setTyped] = useTyped(text, (next) => go({ text: next }, text ? 'replace' : 'push'));
  const example = t('"a phrase", this OR that, -without, prefix*');
  return <Input label={t('Search')} type="search" placeholder={example} value={typed} onChange={setTyped} />;
}

export function SourceSelect({ target, chosen }: { target: string; chosen: string }): JSX.Element {
  const sources = useSources().items.filter((source) => source.target === target);
  const choices: Choice[] = [['', label('all')], ...sourceChoices(sources)];
  return (
    <Select label={t('Source')} value={chosen} choices={choices} onChange={(id) => go({ source_id: id, filter: [] })} />
  );
}

/** The numbers and dates that these rows have, or that are in use. */
export function rangesOf({ shape, items }: Answer, isInUse: (field: string) => boolean): string[] {
  return shape.ranges.filter((field) => isInUse(field) || items.some((row) => (row[field] ?? null) !== null));
}

export function SortSelect({ asked, found }: { asked: Asked; found: Answer | undefined }): JSX.Element {
  const ranges = found ? rangesOf(found, (field) => asked.sort.endsWith(field)) : [];
  const names = found?.shape.columns.filter((column) => column === 'title' || column === 'name') ?? [];
  const bothWays = (field: string): Choice[] => {
    const isDate = found?.shape.types[field] === 'date';
    return [
      [field, t(isDate ? '{0}: oldest first' : '{0}: lowest first', label(field))],
      [`-${field}`, t(isDate ? '{0}: newest first' : '{0}: highest first', label(field))],
    ];
  };
  const choices: Choice[] = [
    ['', t(asked.text ? 'Best match' : 'As usual')],
    ...ranges.flatMap(bothWays),
    ...names.map((field): Choice => [field, label(field)]),
  ];
  return <Select label={t('Order')} value={asked.sort} choices={choices} onChange={(sort) => go({ sort })} />;
}
