import { failure } from '../../../base/errors.ts';
import { MAX_WHOLE_BYTES } from '../../../base/limits.ts';
import { unique } from '../../../base/lists.ts';
import { notice, someOf } from '../../../base/notices.ts';
import type { Bytes } from '../../../base/spool.ts';
import type { Feed, File, ReadOptions } from '../../../model/format.ts';
import type { DialectName, Origin } from '../../../model/records/raw.ts';
import type { Settings } from '../../../model/source.ts';
import { decodeEntities } from '../../../values/text.ts';
import { findFileCurrency } from '../../envelope/currency.ts';
import { type Entry, plainName } from '../../envelope/entries.ts';
import { errorAnswer, findFailure, isErrorName } from '../../envelope/failure.ts';
import { findContinuation, pointerIn } from '../../envelope/paging.ts';
import { asUtf8 } from '../decode.ts';
import { refuseNonFeed } from '../not-a-feed.ts';
import { pathsFitting, unreadElements } from './any-depth.ts';
import { readCommerceMl } from './commerceml/read.ts';
import { FeedContext } from './context.ts';
import { XmlDocument } from './document.ts';
import { chooseLayout, type Layout, planFor, stepsOf } from './layout.ts';
import { noRecordsError } from './likely-paths.ts';
import { localName } from './namespaces.ts';
import { textAt } from './pointer.ts';
import { findRoot, type Root, tagAt } from './prolog.ts';
import { recordsOf, recordsWithLists } from './records.ts';
import { type Span, scan } from './scan.ts';

/** The XML declaration alone: a <meta charset> further on belongs to some item's HTML. */
function declaration(bytes: Buffer): Buffer {
  const head = bytes.toString('latin1', 0, 1024);
  return bytes.subarray(Math.max(0, head.search(/[^\t\n\r ]/)), head.indexOf('>') + 1 || 1024);
}

/** An empty list is an empty source, but a path whose very parent is missing is a mistake. */
async function findEmptyList({ body, root }: XmlDocument, layout: Layout, { itemPath }: Settings): Promise<Span> {
  const [path, ...otherPaths] = layout.records;
  if (!path) throw await noRecordsError(body, root.start, notice('unknown_root', { name: root.name }));
  const parents = [path, ...otherPaths.filter((other) => other.split('.').length > 2)].map((one) =>
    one.replace(/(?:\.\*\*\..*|\.[^.]*)$/, ''),
  );
  const lists = await scan(body, root.start, planFor({ ...layout, records: parents, context: [] }));
  const list = lists.find((span) => parents.includes(span.path));
  const holdsOthers =
    list && /<[^/!?]/.test(body.text(list.start + 1, Math.min(list.end, list.start + MAX_WHOLE_BYTES)));
  if (list && !(itemPath && holdsOthers)) return list;
  throw await noRecordsError(body, root.start, notice('element_missing', { path: itemPath ?? path }));
}

const NEWS_ENTRY = /<(?:[\w-]+:)?news[\s>]/;

/** A news sitemap on a day without news lists the home page, or older addresses. Some plain sitemaps declare every extension. */
function isIdleNewsSitemap({ tag }: Root, addresses: string[]): boolean {
  const extensions: string[] = tag.match(/schemas\/sitemap-\w+/g) ?? [];
  return extensions.includes('schemas/sitemap-news') && (extensions.length === 1 || addresses.length === 1);
}

/** Only a news sitemap has titles. An index or a plain sitemap is a list of addresses. */
function refuseOtherSitemaps(body: Bytes, root: Root, { itemPath }: Settings): void {
  const name = localName(root.name);
  if (itemPath || (name !== 'sitemapindex' && name !== 'urlset')) return;
  const text = body.text(0, MAX_WHOLE_BYTES);
  if (name === 'urlset' && (NEWS_ENTRY.test(text) || !/<(?:\w+:)?loc>/.test(text))) return;
  const addresses = Array.from(text.matchAll(/<loc>\s*(?:<!\[CDATA\[)?([^\s<\]]+)/g), ([, address = '']) =>
    decodeEntities(address),
  );
  if (name === 'urlset' && isIdleNewsSitemap(root, addresses)) return;
  const news = addresses.filter((address) => /news/i.test(URL.parse(address)?.pathname ?? ''));
  throw name === 'urlset'
    ? failure('plain_sitemap')
    : failure('sitemap_index', { addresses: someOf(news.length > 0 ? news : addresses, 5) });
}

function refuseError({ body, root }: XmlDocument, envelope: Entry[]): void {
  if (isErrorName(plainName(root.name)) || findFailure(envelope))
    throw errorAnswer(body.text(root.start, root.start + 8000));
}

/** A merchant's feed is RSS or Atom with Google's tags in it. */
function dialectOf(document: XmlDocument, spans: Span[], { dialect }: Layout, settings: Settings): DialectName {
  const mayBeMerchant = !settings.dialect && (dialect === 'rss' || dialect === 'atom');
  const hasMerchantTags = (span: Span): boolean =>
    Object.keys(document.dataOf(span)).some((key) => key.startsWith('g:'));
  return mayBeMerchant && spans.slice(0, 3).some(hasMerchantTags) ? 'google' : dialect;
}

export async function read(file: File, { settings, pointerPath, remembering, warn }: ReadOptions): Promise<Feed> {
  refuseNonFeed(file);
  const body = await asUtf8(file, settings.encoding, declaration(file.body.head(1024)));
  const root = findRoot(body);
  refuseOtherSitemaps(body, root, settings);
  const layout = chooseLayout(
    root.name,
    settings,
    await pathsFitting(body, root.start, stepsOf(settings.itemPath ?? '')),
  );
  const passedOver = new Set<string>();
  const found = await scan(body, root.start, { ...planFor(layout), passedOver });
  const document = new XmlDocument(body, root, layout.dialect);
  const isBareAddress = ({ start, end, broken }: Span): boolean =>
    layout.dialect === 'sitemap' && !broken && !NEWS_ENTRY.test(body.text(start, end));
  const recordPaths = new Set(layout.records);
  const spans = found.filter((span) => recordPaths.has(span.path) && !isBareAddress(span));
  const around = found.filter(({ path }) => !recordPaths.has(path) && layout.isEnvelope(path));
  const inheritable = found.filter(({ path }) => layout.context.includes(path));

  const pointer = pointerPath && pointerIn(await textAt(document, layout, pointerPath));

  const [first] = spans;
  if (!first) {
    refuseError(document, document.envelope(around, [root.tag]));
    const list = await findEmptyList(document, layout, settings);
    const envelope = document.envelope(around, [...list.ancestors, tagAt(document.startOf(list, 100_000), 0).tag]);
    return { records: [], count: 0, pointer, ...findContinuation(envelope, 0, file.url) };
  }

  const unread = settings.itemPath && (await unreadElements(document, layout, passedOver));
  if (unread) warn(unread);

  const startTags = unique(spans.map(({ ancestors }) => ancestors)).flat();
  const envelope = document.envelope(around, unique(startTags));
  const extent = { count: spans.length, pointer, ...findContinuation(envelope, spans.length, file.url) };
  if (layout.dialect === 'commerceml') {
    const origin: Origin = { dialect: 'commerceml', base: file.url };
    const parts = { spans, context: inheritable, envelope };
    return { records: await readCommerceMl(document, parts, origin, settings), ...extent };
  }

  const context = new FeedContext();
  for (const span of inheritable) context.add(span.path, document.dataOf(span));
  const origin: Origin = {
    dialect: dialectOf(document, spans, layout, settings),
    base: document.baseOf(first, context.site ?? file.url),
    currency: findFileCurrency(envelope),
  };
  const parts = { document, origin, inheritance: context };
  if (layout.dialect !== 'generic') return { records: recordsOf(spans, parts), ...extent };
  return { records: await recordsWithLists(spans, parts, settings, await remembering?.()), ...extent };
}
