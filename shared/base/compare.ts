function sortKeys(_key: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** JSON in which neither the order of keys nor an undefined one shows. */
export function canonicalJson(value: unknown): string {
  return JSON.stringify(value, sortKeys) ?? '';
}

export function isSame(a: unknown, b: unknown): boolean {
  return a === b || (typeof a === 'object' && typeof b === 'object' && canonicalJson(a) === canonicalJson(b));
}

export function differingKeys(a: object, b: object): string[] {
  const [one, other] = [a, b] as [Record<string, unknown>, Record<string, unknown>];
  return Object.keys({ ...a, ...b }).filter((key) => !isSame(ownValue(one, key), ownValue(other, key)));
}

/** A feed may name a field `constructor`. */
export function ownValue(row: Record<string, unknown>, key: string): unknown {
  return Object.hasOwn(row, key) ? row[key] : undefined;
}

export function withOnly(row: object, keys: string[]): Record<string, unknown> {
  return Object.fromEntries(Object.entries(row).filter(([key, value]) => keys.includes(key) && value !== undefined));
}

export function without(row: object, keys: string[]): Record<string, unknown> {
  return Object.fromEntries(Object.entries(row).filter(([key, value]) => !keys.includes(key) && value !== undefined));
}

/** The row without a change to some of its fields. A field that has been changed again since keeps its value. */
export function withoutChange(
  row: object,
  { before = {}, after = {} }: { before?: object; after?: object },
): Record<string, unknown> {
  const isAsWritten = (field: string): boolean => isSame(withOnly(row, [field]), withOnly(after, [field]));
  const fields = Object.keys({ ...before, ...after }).filter(isAsWritten);
  return { ...without(row, fields), ...withOnly(before, fields) };
}
