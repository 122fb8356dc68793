import { unique } from '../base/lists.ts';
import { storedName } from '../model/records/raw.ts';
import type { Source } from '../model/source.ts';
import type { Store } from '../model/store.ts';
import { collectionCalled, searchableOf } from '../search/declared.ts';
import { fieldTypes } from '../search/filters.ts';
import type { Scope } from '../search/search.ts';
import { filterFor } from '../store/selection.ts';
import { describeTarget } from '../targets/lookup.ts';
import { getSource, listSources } from './sources/registry.ts';

const BY_DEFAULT = 'documents';
/** Each is one more count over all that is found. */
const MOST_FACETS_OF_ALL_SOURCES = 12;

function facetsOf({ config: { schema = {} } }: Source, usual: string[]): string[] {
  const declared = Object.entries(schema).flatMap(([field, { facet }]) => (facet ? [storedName(field)] : []));
  return declared.length > 0 ? declared : usual;
}

/** Any collection, or the part of it that came from a source, which may since have been removed. */
export async function scopeOf(store: Store, collection: string, sourceId?: string): Promise<Scope> {
  const searchable = searchableOf(store, collection);
  const sources = (await listSources(store)).filter(({ id }) => id === (sourceId ?? id));
  const withSchema = sources.filter(({ target }) => {
    const described = describeTarget(target);
    return described.collection === collection && 'schema' in described.settings;
  });
  const facets = unique(withSchema.flatMap((source) => facetsOf(source, searchable.facets)));
  return {
    store,
    collection,
    searchable,
    within: await filterFor(store, { collection, sourceId }),
    types: withSchema.reduce((types, { config }) => fieldTypes(types, config), searchable.types),
    facets: facets.length > 0 ? facets.slice(0, sourceId ? undefined : MOST_FACETS_OF_ALL_SOURCES) : searchable.facets,
    dates: (sourceId && sources[0]?.config) || {},
  };
}

/** With no `name`, what the source stores. A source that never was is refused, as it would only find nothing. */
export async function searchScope(store: Store, name: string | undefined, sourceId?: string): Promise<Scope> {
  const wasRemoved = name && sourceId && (await store.removed_sources.findOne({ _id: sourceId }));
  const source = sourceId === undefined || wasRemoved ? undefined : await getSource(store, sourceId);
  const wanted = name ?? (source ? describeTarget(source.target).collection : BY_DEFAULT);
  return scopeOf(store, collectionCalled(store, wanted), sourceId);
}
