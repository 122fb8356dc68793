import { Parser } from 'htmlparser2';
import { failure } from '../../base/errors.ts';
import { groupBy } from '../../base/lists.ts';
import { memorySpool } from '../../base/spool.ts';
import { addressesOf, type Source } from '../../model/source.ts';
import { attributes } from '../../pipeline/feeds/xml.ts';
import { decode } from '../../read/formats/decode.ts';
import { cleanText, decodeEntities } from '../../values/text.ts';

export interface Subscription {
  url: string;
  name: string | undefined;
  category: string | undefined;
  type: 'xml' | 'json';
}

function nameOf({ title, text }: Record<string, string>): string | undefined {
  return cleanText(decodeEntities(text || title || '')).slice(0, 200) || undefined;
}

/** Browsers once marked a feed's address as `feed://…` or `feed:https://…`. */
function addressOf(written: string): string {
  return written
    .trim()
    .replace(/^feed:(?=https?:)/i, '')
    .replace(/^feed:/i, 'http:');
}

/** The feeds of an OPML file, each in its innermost folder. Readers write bare ampersands, so the parser is a lenient one. */
export function readOpml(bytes: Buffer): Subscription[] {
  const feeds: Subscription[] = [];
  const folders: (string | undefined)[] = [];
  let root: string | undefined;
  const parser = new Parser(
    {
      onopentag(tag, attributes) {
        root ??= tag;
        if (tag !== 'outline') return;
        const { xmlurl, type = '', version = '', category = '' } = attributes;
        const name = nameOf(attributes);
        if (xmlurl?.trim()) {
          const filedUnder =
            folders.findLast(Boolean) ?? (category.split(',')[0]?.split('/').at(-1)?.trim() || undefined);
          const isJson = /json/i.test(type + version) || /[./]json(?:$|\?)/i.test(xmlurl.trim());
          feeds.push({ url: addressOf(xmlurl), name, category: filedUnder, type: isJson ? 'json' : 'xml' });
        }
        folders.push(xmlurl ? undefined : name);
      },
      onclosetag: (tag) => void (tag === 'outline' && folders.pop()),
    },
    { xmlMode: true, lowerCaseTags: true, lowerCaseAttributeNames: true },
  );
  const text = decode({ body: memorySpool().append(bytes) }, undefined, bytes.subarray(0, 1024));
  parser.end(text);
  if (root !== 'opml') throw failure('not_opml');
  if (!/<\/opml\s*>/i.test(text)) throw failure('opml_cut_off');
  if (feeds.length === 0) throw failure('opml_without_feeds');
  return feeds;
}

/** Readers differ in which of the two they show. */
function named(name: string): { text: string; title: string } {
  return { text: cleanText(name), title: cleanText(name) };
}

function outlineOf({ name, type, config }: Source): string {
  const version = type === 'json' ? 'JSON' : undefined;
  const xmlUrl = cleanText(addressesOf(config)[0] ?? '');
  return `<outline${attributes({ type: 'rss', version, ...named(name), xmlUrl })}/>`;
}

/** The news sources that a feed reader could subscribe to, with each category as a folder. */
export function writeOpml(sources: Source[]): string {
  const feeds = sources.filter(
    ({ target, type, config }) => target === 'news' && config.url && ['xml', 'json'].includes(type),
  );
  const outlines = [...groupBy(feeds, ({ config }) => config.category)].flatMap(([category, members]) => {
    if (category === undefined) return members.map(outlineOf);
    const within = members.map((source) => `  ${outlineOf(source)}`);
    return [`<outline${attributes(named(category))}>`, ...within, '</outline>'];
  });
  return `<?xml version="1.0" encoding="UTF-8"?>
<opml version="2.0">
  <head><title>Sluice</title></head>
  <body>
${outlines.map((line) => `    ${line}\n`).join('')}  </body>
</opml>
`;
}
