import { failure } from '../../../base/errors.ts';
import type { DialectName } from '../../../model/records/raw.ts';
import type { Settings } from '../../../model/source.ts';
import { mayTellOfCurrency } from '../../envelope/currency.ts';
import { plainName } from '../../envelope/entries.ts';
import { mayTellOfFailure } from '../../envelope/failure.ts';
import { mayTellOfPages } from '../../envelope/paging.ts';
import { localName } from './namespaces.ts';
import type { ScanPlan } from './scan.ts';

/** Where a kind of document keeps its records, and the elements that they inherit from. Paths omit the root. */
interface Vocabulary {
  dialect: DialectName;
  records: string[];
  context: string[];
}

/** A vocabulary as it applies to one document. Paths begin with the root. */
export interface Layout extends Vocabulary {
  /** Whether this element stands around the records, and may tell of further pages, a failure or a currency. */
  isEnvelope(path: string): boolean;
}

const RSS: Vocabulary = { dialect: 'rss', records: ['channel.item', 'item'], context: ['channel.link'] };
const ATOM: Vocabulary = { dialect: 'atom', records: ['entry'], context: ['link', 'author'] };
const YML: Vocabulary = {
  dialect: 'yml',
  records: ['shop.offers.offer', 'offers.offer'],
  context: ['shop.url', 'shop.categories.category', 'categories.category', 'shop.promos.promo'],
};
const COMMERCEML: Vocabulary = {
  dialect: 'commerceml',
  records: ['каталог.товары.товар', 'пакетпредложений.предложения.предложение'],
  context: [
    'классификатор',
    'пакетпредложений.ид',
    'пакетпредложений.типыцен',
    'каталог.содержиттолькоизменения',
    'пакетпредложений.содержиттолькоизменения',
  ],
};
/** 1C's package of changes is refused: its offers have only the fields that changed, and a record replaces its whole row. */
const PACKAGE_OF_CHANGES = 'коммерческаяинформация.измененияпакетапредложений';
const SITEMAP: Vocabulary = { dialect: 'sitemap', records: ['url'], context: [] };
const GENERIC: Vocabulary = { dialect: 'generic', records: [], context: [] };

const BY_ROOT = new Map(
  Object.entries({
    rss: RSS,
    rdf: RSS,
    feed: ATOM,
    yml_catalog: YML,
    коммерческаяинформация: COMMERCEML,
    urlset: SITEMAP,
  }),
);
const HTML_FIELDS = new Set(['title', 'description', 'summary', 'content', 'encoded', 'full-text', 'fullitem', 'body']);

const step = (name: string): string => localName(name).toLowerCase();

export const childPath = (parent: string, name: string): string => (parent ? `${parent}.${step(name)}` : step(name));

function ancestorsOf(paths: string[]): Set<string> {
  return new Set(paths.flatMap((path) => Array.from(path.matchAll(/\./g), (dot) => path.slice(0, dot.index))));
}

export const stepsOf = (itemPath: string): string => itemPath.split(/[./]/).filter(Boolean).map(step).join('.');

function vocabularyOf(root: string, itemPath: string | undefined): Vocabulary {
  const vocabulary = BY_ROOT.get(step(root)) ?? GENERIC;
  if (!itemPath) return vocabulary;
  // These roots also hold other lists, such as orders or plain pages, which an itemPath reads field by field.
  const isGoods = COMMERCEML.records.some((path) => stepsOf(itemPath).endsWith(path));
  return vocabulary === SITEMAP || (vocabulary === COMMERCEML && !isGoods) ? GENERIC : vocabulary;
}

/** `paths` are what an `itemPath` with `**` stands for. */
export function chooseLayout(root: string, { dialect, itemPath }: Settings, paths?: string[]): Layout {
  const byRoot = vocabularyOf(root, itemPath);
  const named = [...BY_ROOT.values()].find((layout) => layout.dialect === dialect) ?? byRoot;
  const fromRoot = (path: string): string => `${step(root)}.${path}`;
  const records = paths ?? (itemPath ? [stepsOf(itemPath)] : named.records.map(fromRoot));
  const aroundRecords = ancestorsOf(records).add(step(root));
  return {
    dialect: dialect ?? byRoot.dialect,
    records,
    context: named.context.map(fromRoot),
    isEnvelope(path) {
      const dot = path.lastIndexOf('.');
      const name = plainName(path.slice(dot + 1));
      const mayTell = mayTellOfPages(name) || mayTellOfFailure(name) || mayTellOfCurrency(name);
      return dot > 0 && aroundRecords.has(path.slice(0, dot)) && mayTell;
    },
  };
}

export function planFor({ dialect, records, context, isEnvelope }: Layout): ScanPlan {
  const wanted = new Set([...records, ...context]);
  const ancestors = ancestorsOf([...wanted]);
  return {
    pathOf: childPath,
    role(path) {
      if (path === PACKAGE_OF_CHANGES) throw failure('package_of_changes');
      if (wanted.has(path)) return 'wanted';
      if (ancestors.has(path)) return 'ancestor';
      return isEnvelope(path) ? 'wanted' : undefined;
    },
    holdsHtml: (name) => dialect !== 'generic' && HTML_FIELDS.has(localName(name)),
  };
}
