import { useState } from 'preact/hooks';
import { type Query, queryString } from './api.ts';
import { useEvent } from './hooks.ts';

export interface Route {
  path: string[];
  query: URLSearchParams;
}

/** Screens and filters live in the fragment, so that Back and a copied link both work. */
export function useRoute(): Route {
  const [, setHash] = useState(location.hash);
  useEvent('hashchange', () => setHash(location.hash));
  const [path = '', query] = location.hash.replace(/^#\/?/, '').split('?');
  return { path: path.split('/'), query: new URLSearchParams(query) };
}

export function linkTo(path: string, query: Query = {}): string {
  return `#/${path}${queryString(query)}`;
}
