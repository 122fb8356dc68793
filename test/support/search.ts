import { searchScope } from '../../shared/operations/search.ts';
import { findRows } from '../../shared/search/find.ts';
import { prepareSearch } from '../../shared/search/search.ts';

export async function searchIn(store, name, { source, ...query } = {}) {
  return prepareSearch(await searchScope(store, name, source), query);
}

export async function rowsFound(store, name, query) {
  return findRows(await searchIn(store, name, query));
}
