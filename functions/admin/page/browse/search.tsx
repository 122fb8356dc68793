import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { t } from '../i18n/index.ts';
import { useSettled } from '../lib/hooks.ts';
import { Input } from '../ui/fields.tsx';
import { Empty } from '../ui/states.tsx';

/** A search box, what to ask the server once typing pauses, and what to show if nothing is found. */
export function useSearch(): { text: string; box: JSX.Element; empty: JSX.Element } {
  const [typed, setTyped] = useState('');
  const text = useSettled(typed.trim());
  return {
    text,
    box: <Input label={t('Search')} type="search" value={typed} onChange={setTyped} />,
    empty: <Empty title={t(text ? 'Nothing matches' : 'Nothing here yet')} />,
  };
}
