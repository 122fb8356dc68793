import { useState } from 'preact/hooks';

/** What a control needs to show a value and to change it. */
export interface Bound<Value> {
  value: Value;
  onChange(value: Value): void;
}

/** Ties a control to one key of a draft. */
export type Bind<Draft> = <Key extends keyof Draft>(key: Key) => Bound<Draft[Key]>;

/** What a form holds until it is saved, and the ways to change that. */
export interface Editing<Draft> {
  draft: Draft;
  change(changes: Partial<Draft>): void;
  bind: Bind<Draft>;
}

export function bindTo<Draft>(draft: Draft, change: (changes: Partial<Draft>) => void): Bind<Draft> {
  return (key) => ({
    value: draft[key],
    onChange(value) {
      const changes: Partial<Draft> = {};
      changes[key] = value;
      change(changes);
    },
  });
}

export function useDraft<Draft>(initial: Draft | (() => Draft)): Editing<Draft> {
  const [draft, setDraft] = useState(initial);
  const change = (changes: Partial<Draft>): void => setDraft((earlier) => ({ ...earlier, ...changes }));
  return { draft, change, bind: bindTo(draft, change) };
}
