import { cached } from '../../../base/cache.ts';

/** The prefix that Sluice knows each namespace by, whichever one the feed chose. */
const PREFIXES = new Map([
  ['w3.org/2005/atom', 'atom'],
  ['purl.org/atom/ns', 'atom'],
  ['purl.org/rss/1.0', 'rss'],
  ['my.netscape.com/rdf/simple/0.9', 'rss'],
  ['backend.userland.com/rss2', 'rss'],
  ['w3.org/1999/02/22-rdf-syntax-ns', 'rdf'],
  ['purl.org/rss/1.0/modules/content', 'content'],
  ['purl.org/dc/elements/1.1', 'dc'],
  ['purl.org/dc/elements/1.0', 'dc'],
  ['purl.org/dc/terms', 'dcterms'],
  ['search.yahoo.com/mrss', 'media'],
  ['w3.org/1999/xhtml', 'xhtml'],
  ['news.yandex.ru', 'yandex'],
  ['turbo.yandex.ru', 'turbo'],
  ['google.com/schemas/sitemap-news/0.9', 'news'],
  ['google.com/schemas/sitemap-image/1.1', 'image'],
  ['base.google.com/ns/1.0', 'g'],
]);

function knownPrefix(uri: string): string | undefined {
  if (uri.length > 200) return undefined;
  return PREFIXES.get(uri.toLowerCase().replace(/^\s*https?:\/\/(?:www\.)?|[/#]\s*$/g, ''));
}

export function localName(name: string): string {
  return name.slice(name.indexOf(':') + 1);
}

/** Renames elements by their namespace's URI. The feed's own vocabulary gets no prefix. */
export class Namespaces {
  readonly rename = cached(5000, (written) => this.resolve(written));

  /** `own` holds the URIs and known prefixes of the feed's vocabulary. Without it, names stay as written. */
  constructor(
    private readonly own?: Set<string>,
    private readonly declared: Map<string, string> = new Map(),
    private readonly outer?: Namespaces,
  ) {}

  /** The scope inside an element with these attributes. */
  within(attributes: Record<string, string>): Namespaces {
    let declared: Map<string, string> | undefined;
    for (const name of Object.keys(attributes)) {
      if (!name.startsWith('@xmlns')) continue;
      declared ??= new Map();
      declared.set(name.slice('@xmlns:'.length), attributes[name] ?? '');
    }
    return declared ? new Namespaces(this.own, declared, this) : this;
  }

  private uriOf(prefix: string): string | undefined {
    return this.declared.get(prefix) ?? this.outer?.uriOf(prefix);
  }

  private resolve(written: string): string {
    const local = localName(written);
    const uri = this.uriOf(written.slice(0, Math.max(0, written.indexOf(':'))));
    if (!uri || !this.own) return written;
    const prefix = knownPrefix(uri);
    if (this.own.has(prefix ?? uri)) return local;
    if (prefix) return `${prefix}:${local}`;
    // A stranger's <title xmlns="…"> must not pass for the item's own.
    return local === written ? `other:${local}` : written;
  }
}
