import { type Query, queryString } from './api.ts';

export interface Route {
  /** As written in the address, so still escaped. */
  path: string[];
  query: URLSearchParams;
}

/** The fragment that the present one was reached from. */
let cameFrom: string | undefined;
addEventListener('hashchange', ({ oldURL }) => {
  cameFrom = oldURL ? new URL(oldURL).hash : undefined;
});

/** The fragment holds the whole place, so that reload, Back and a copied link all work. */
export function currentRoute(): Route {
  const [, path = '', query] = /^#?\/?([^?]*)\??(.*)$/s.exec(location.hash) ?? [];
  return { path: path.split('/'), query: new URLSearchParams(query) };
}

export function linkTo(path: string, query: Query = {}): string {
  return `#/${path}${queryString(query)}`;
}

/** This place, with some of its parameters changed. */
export function linkWith(changes: Query): string {
  const { path, query } = currentRoute();
  const kept = Object.fromEntries([...query.keys()].map((key) => [key, query.getAll(key)]));
  return linkTo(path.join('/'), { ...kept, ...changes });
}

/** Unlike `location.assign`, it is not mistaken for Back. `replace` is for what Back should not step through, such as each letter typed. */
export function goTo(link: string, how: 'push' | 'replace' = 'push'): void {
  const oldURL = location.href;
  if (link === location.hash) return;
  history[`${how}State`](null, '', link);
  dispatchEvent(new HashChangeEvent('hashchange', how === 'push' ? { oldURL } : {}));
}

export function go(changes: Query, how?: 'push' | 'replace'): void {
  goTo(linkWith(changes), how);
}

/** Puts the id of what is open in the address. Back closes it, however many others have been opened in its place. */
export function setOpened(key: string, id: string | undefined): void {
  go({ [key]: id }, currentRoute().query.has(key) ? 'replace' : 'push');
}

/** Closes it as Back would, if that is where Back leads. */
export function closeOpened(key: string): void {
  if (!history.state && cameFrom === linkWith({ [key]: undefined })) history.back();
  else go({ [key]: undefined }, 'replace');
  cameFrom = undefined;
}

/** Unlike `decodeURIComponent`, it does not throw at an address that was cut short. */
export function unescaped(part: string): string {
  return new URLSearchParams(`id=${part}`).get('id') ?? '';
}
