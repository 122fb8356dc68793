import { api } from './api.ts';
import { type Paged, useLoad, usePaged } from './hooks.ts';
import type { ItemOf } from './types.ts';

export type SourceInfo = ItemOf<'GET /sources'>;

export function useSources(): Paged<SourceInfo> {
  return usePaged((cursor) => api('GET /sources', { query: { limit: '200', cursor } }), ['sources']);
}

/** Outlives the components that ask, so that a name does not flash as an id each time. */
let knownNames = new Map<string, string>();

/** Gives a source's name for its id, and the id itself until the names have come. */
export function useSourceNames(): (id: string) => string {
  useLoad(async () => {
    knownNames = new Map(Object.entries(await api('GET /source-names', {})));
  }, []);
  return (id) => knownNames.get(id) ?? id;
}
