import { failure, type SluiceError } from '../../../base/errors.ts';
import { MEGABYTE } from '../../../base/limits.ts';
import { groupBy, unique } from '../../../base/lists.ts';
import type { Notice } from '../../../base/notices.ts';
import type { Bytes } from '../../../base/spool.ts';
import { differInDepth, patternFor, recordName } from '../any-depth.ts';
import { scan } from './scan.ts';

const SEARCHED_FOR_PATHS = 10 * MEGABYTE;

/** An `itemPath`, and the own path of each element that it would read. */
type Candidate = [itemPath: string, elements: string[]];

const depthOf = (path: string): number => path.split('.').length;
const shallowest = (paths: string[]): string => unique(paths).sort((a, b) => depthOf(a) - depthOf(b))[0] ?? '';

/** For elements that stand at several depths, where a path to one depth would miss the rest. */
function inNestedGroups(elements: string[]): Candidate[] {
  return [...groupBy(elements, (path) => path.split('.').at(-1)).values()].flatMap((all): Candidate[] => {
    const top = shallowest(all);
    const deeper = unique(all).filter((path) => path !== top);
    const isNested = deeper.length > 0 && deeper.every((path) => recordName(path) && differInDepth(top, path));
    return isNested ? [[patternFor([top, ...deeper]), all]] : [];
  });
}

/** The paths of the elements that look most like records: those with children, the most frequent first. */
async function likelyPaths(body: Bytes, root: number): Promise<string[]> {
  const parents: string[] = [];
  const seen: string[] = [];
  try {
    await scan(body.slice(0, SEARCHED_FOR_PATHS), root, {
      pathOf: (parent, name) => (parent ? `${parent}.${name}` : name),
      role(path) {
        const last = seen.at(-1);
        if (last && path.startsWith(`${last}.`)) parents.push(last);
        seen.push(path);
        return 'ancestor';
      },
      holdsHtml: () => false,
    });
  } catch {
    // Loose HTML in a field stops this strict walk; the paths seen until then are advice enough.
  }
  const inner = (parents.length > 1 ? parents : seen).filter((path) => path.includes('.'));
  const weight = ([, all]: Candidate): number => (all.length - 1) / depthOf(shallowest(all)) ** 2;
  return [...groupBy(inner, String), ...inNestedGroups(inner)]
    .sort((a, b) => weight(b) - weight(a))
    .slice(0, 6)
    .map(([path, all]) => `${path} (${all.length})`);
}

export async function noRecordsError(body: Bytes, root: number, cause: Notice): Promise<SluiceError> {
  const paths = await likelyPaths(body, root);
  if (paths.length === 0) return failure('xml_without_list', { cause });
  return failure('xml_path_needed', { cause, paths });
}
