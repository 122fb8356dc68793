import { language } from '../i18n/index.ts';
import { api, everyItem } from './api.ts';
import { type Loaded, useLoad } from './hooks.ts';
import type { ItemOf } from './types.ts';

export type SourceInfo = ItemOf<'GET /sources'>;

/** All of them, since the page searches and orders them itself. */
export function useSources(): Loaded<SourceInfo[]> & { items: SourceInfo[] } {
  const loaded = useLoad(() => everyItem('GET /sources', { query: { limit: '200' } }), []);
  return { ...loaded, items: loaded.data ?? [] };
}

/** For a list to choose from, in the order of their names. */
export function sourceChoices(sources: { id: string; name: string }[]): [id: string, name: string][] {
  const { compare } = new Intl.Collator(language, { numeric: true });
  return sources.toSorted((a, b) => compare(a.name, b.name)).map(({ id, name }) => [id, name]);
}

/** Outlives the components that ask, so that a name does not flash as an id each time. */
let knownNames = new Map<string, string>();

/** Gives a source's name for its id, and the id itself until the names have come. A change of `needed` asks for them again. */
export function useSourceNames(needed?: unknown): (id: string) => string {
  useLoad(async () => {
    knownNames = new Map(Object.entries(await api('GET /source-names', {})));
  }, [needed]);
  return (id) => knownNames.get(id) ?? id;
}
