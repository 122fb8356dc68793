import { asList, present } from '../../base/lists.ts';
import type { Settings } from '../source.ts';
import { type ChosenColumns, childOf, isObject, type Origin, type RawRecord } from './raw.ts';

const startsWith = (path: unknown, name: string): boolean => typeof path === 'string' && path.startsWith(`${name}.`);

/** Whether this is a path into a joined file, such as `stock.count`. */
export function isJoinedPath(path: unknown, { joined }: Settings): boolean {
  return joined?.some((name) => startsWith(path, name)) ?? false;
}

/** For a path into a joined file: the record's partner there, which is empty if it has none, and the rest of the path. */
export function partnerAt(
  record: RawRecord,
  path: string,
): { partner: RawRecord; field: string; isFound: boolean } | undefined {
  const { joins } = record.origin;
  const name = joins && Object.keys(joins).find((one) => startsWith(path, one));
  if (!name) return undefined;
  const data = childOf(record.inherited?.partners, name);
  const partner = { data: isObject(data) ? data : {}, origin: joins[name] as Origin, place: record.place };
  return { partner, field: path.slice(name.length + 1), isFound: isObject(data) };
}

/**
 * Where the joined files have the price and the stock that neither the mapping nor the record's own columns give.
 * A setting of null says only that the source's own file has no such column.
 */
export function joinedColumns({ joins = {} }: Origin, settings: Settings, own: ChosenColumns = {}): ChosenColumns {
  const found: ChosenColumns = {};
  const isOpen = (key: string): boolean => !own[key] && !found[key] && !present(settings[key as keyof Settings]);
  for (const [name, { chosen = {} }] of Object.entries(joins)) {
    // A file's currency goes with its own price, and its tracking with its own counts.
    const keys = [['priceField', 'currencyField'], ['quantityField', 'tracking'], ['statusField']]
      .filter(([main = '']) => isOpen(main))
      .flat();
    for (const key of keys.filter((one) => chosen[one] && isOpen(one)))
      found[key] = asList(chosen[key]).map((column) => `${name}.${column}`);
  }
  return found;
}
