import { type Notice, notice, someOf } from '../../base/notices.ts';
import { isObject, type RawValue } from '../../model/records/raw.ts';

/** In an `itemPath`, it stands for any number of steps. A catalogue in nested groups has records at every depth. */
export const ANY_DEPTH = '**';

/** The records that stand at one dotted path. */
export interface Place {
  path: string;
  records: number;
  first: RawValue | undefined;
}

/** Whether a dotted path fits one that has `**` in it. */
export function fitsPattern(pattern: string, path: string): boolean {
  const [head = '', tail = ''] = `.${pattern}`.toLowerCase().split(`.${ANY_DEPTH}`);
  const whole = `.${path.toLowerCase()}`;
  return whole.startsWith(`${head}.`) && whole.slice(head.length).endsWith(tail);
}

/** The narrowest `itemPath` that fits all these paths, which end in one name. */
export function patternFor(paths: string[]): string {
  const [steps = [], ...others] = paths.map((path) => path.split('.'));
  const isShared = (step: string, at: number): boolean => others.every((other) => other.slice(0, -1)[at] === step);
  const shared = steps.findIndex((step, at) => at === steps.length - 1 || !isShared(step, at));
  return [...steps.slice(0, shared), ANY_DEPTH, steps.at(-1)].join('.');
}

/** The name of the records at a path. There is none if the path runs through that name, and so picks one level of a tree. */
export function recordName(path: string): string | undefined {
  const steps = path.split('.');
  const name = steps.pop();
  return name && !steps.includes(name) ? name : undefined;
}

/** Whether one path is the other with further groups in one place. `goods.items` and `brands.items` are different lists. */
export function differInDepth(one: string, other: string): boolean {
  const [short = [], long = []] = [one, other].map((path) => path.split('.')).sort((a, b) => a.length - b.length);
  const added = long.length - short.length;
  const parting = short.findIndex((step, at) => step !== long[at]);
  return added > 0 && short.every((step, at) => at < parting || step === long[at + added]);
}

/** A reference such as `<good id="7"/>` has a record's name, but few of its fields. */
function isLike(record: RawValue | undefined, other: RawValue | undefined): boolean {
  if (!isObject(record) || !isObject(other)) return false;
  const fields = Object.keys(record);
  return 2 * fields.filter((field) => Object.hasOwn(other, field)).length > fields.length;
}

/** Names the records that `itemPath` passes over. `places` are all where the records' name occurs. */
export function unreadRecords(itemPath: string, places: Place[]): Notice | undefined {
  const read = places.find(({ path }) => path.toLowerCase() === itemPath.toLowerCase());
  if (!read) return undefined;
  const unread = places.filter(({ path, first }) => differInDepth(read.path, path) && isLike(read.first, first));
  if (unread.length === 0) return undefined;
  const paths = unread.map(({ path }) => path);
  const count = unread.reduce((sum, { records }) => sum + records, 0);
  return notice('records_elsewhere', { count, paths: someOf(paths, 3), pattern: patternFor([read.path, ...paths]) });
}
