export function unique<T>(values: Iterable<T>): T[] {
  return [...new Set(values)];
}

export function present<T>(value: T | null | undefined): value is T {
  return value !== null && value !== undefined;
}

export function asList<T>(value: T | T[] | null | undefined): T[] {
  if (!present(value)) return [];
  return Array.isArray(value) ? value : [value];
}

export function groupBy<T, Key>(values: Iterable<T>, keyOf: (value: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const value of values) addTo(groups, keyOf(value), value);
  return groups;
}

/** Puts each value in the group of every one of its keys. */
export function groupByEach<T, Key>(values: Iterable<T>, keysOf: (value: T) => Iterable<Key>): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const value of values) for (const key of keysOf(value)) addTo(groups, key, value);
  return groups;
}

export function addTo<T, Key>(groups: Map<Key, T[]>, key: Key, value: T): void {
  const group = groups.get(key);
  if (group) group.push(value);
  else groups.set(key, [value]);
}

export function byId<T extends { _id: string }>(rows: T[]): Map<string, T> {
  return new Map(rows.map((row) => [row._id, row]));
}

/** Consecutive runs of at most `count` values and, unless one value alone is heavier, of at most `weight`. */
export function* batches<T>(
  values: Iterable<T>,
  count: number,
  weight: number = Infinity,
  weigh: (value: T) => number = () => 0,
): Generator<T[]> {
  let batch: T[] = [];
  let total = 0;
  for (const value of values) {
    const own = weigh(value);
    if (batch.length === count || (batch.length > 0 && total + own > weight)) {
      yield batch;
      batch = [];
      total = 0;
    }
    batch.push(value);
    total += own;
  }
  if (batch.length > 0) yield batch;
}

export function idsOf<Id>(rows: { _id: Id }[]): Id[] {
  return rows.map(({ _id }) => _id);
}

export function inIdOrder(a: { _id: string }, b: { _id: string }): number {
  return a._id < b._id ? -1 : 1;
}

/** Values that are made anew for each loop over them, and so are never all in memory. */
export function replayable<T>(make: () => Iterator<T>): Iterable<T> {
  return { [Symbol.iterator]: make };
}

export function* matching<T>(values: Iterable<T>, test: (value: T) => boolean): Generator<T> {
  for (const value of values) if (test(value)) yield value;
}

export function* mapped<T, Result>(values: Iterable<T>, change: (value: T) => Result): Generator<Result> {
  for (const value of values) yield change(value);
}

export function firstOf<T>(values: Iterable<T>, count: number): T[] {
  const [first = []] = batches(values, count);
  return first;
}

export function countOf<T>(values: Iterable<T>, test: (value: T) => boolean): number {
  let count = 0;
  for (const value of values) if (test(value)) count++;
  return count;
}

/** The first of each list, then the second of each, for as long as the first list lasts. */
export function* sideBySide<T>(lists: Iterable<T>[]): Generator<T[]> {
  const [first = [], ...others] = lists;
  const rest = others.map((list) => list[Symbol.iterator]());
  for (const value of first) yield [value, ...rest.map((other) => other.next().value)];
}

export function holdsForAll<T>(values: Iterable<T>, test: (value: T) => boolean): boolean {
  for (const value of values) if (!test(value)) return false;
  return true;
}

/** Undefined for an empty list, so that the usual row does not store one. */
export function orNone<T>(list: T[]): T[] | undefined {
  return list.length > 0 ? list : undefined;
}
