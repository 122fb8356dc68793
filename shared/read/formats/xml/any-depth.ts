import { groupBy } from '../../../base/lists.ts';
import type { Notice } from '../../../base/notices.ts';
import type { Bytes } from '../../../base/spool.ts';
import { ANY_DEPTH, fitsPattern, recordName, unreadRecords } from '../any-depth.ts';
import type { XmlDocument } from './document.ts';
import { childPath, type Layout } from './layout.ts';
import { type Span, scan } from './scan.ts';

/** The outermost elements that fit a path with `**`, by their own paths. */
async function findAtAnyDepth(body: Bytes, root: number, pattern: string): Promise<Map<string, Span[]>> {
  const [head = ''] = pattern.split(ANY_DEPTH);
  const mayLeadThere = (path: string): boolean => head.startsWith(`${path}.`) || path.startsWith(head);
  const spans = await scan(body, root, {
    pathOf: childPath,
    role: (path) => (fitsPattern(pattern, path) ? 'wanted' : mayLeadThere(path) ? 'ancestor' : undefined),
    holdsHtml: () => false,
  });
  return groupBy(spans, ({ path }) => path);
}

/** The paths that a path with `**` stands for in this document, if there are any. */
export async function pathsFitting(body: Bytes, root: number, pattern: string): Promise<string[] | undefined> {
  const paths = pattern.includes(ANY_DEPTH) ? [...(await findAtAnyDepth(body, root, pattern)).keys()] : [];
  return paths.length > 0 ? paths : undefined;
}

/** `passedOver` has the names of the elements outside the records, so that most files are spared another scan. */
export async function unreadElements(
  document: XmlDocument,
  { records: [path = '', ...others] }: Layout,
  passedOver: Set<string>,
): Promise<Notice | undefined> {
  const name = recordName(path);
  if (!name || others.length > 0 || ![...passedOver].some((other) => childPath('', other) === name)) return undefined;
  // Loose HTML outside the records stops this strict scan, which is no reason to refuse the records.
  const found = await findAtAnyDepth(document.body, document.root.start, `${ANY_DEPTH}.${name}`).catch(() => []);
  const places = [...found].map(([path, spans]) => ({
    path,
    records: spans.length,
    first: document.dataOf(spans[0] as Span),
  }));
  return unreadRecords(path, places);
}
