import { XMLParser } from 'fast-xml-parser';
import { decodeEntities } from '../../normalise/text.ts';
import { type RawObject, type RawValue, setKey } from '../../records/raw.ts';
import type { Namespaces } from './namespaces.ts';
import type { Span } from './scan.ts';

type Attributes = Record<string, string>;
type Node = { ':@'?: Attributes; '#text'?: string; '#cdata'?: Node[] } & Record<string, unknown>;

/** The parser throws on names that mean something to JavaScript, so they pass through it marked. */
const MARK = '\0';

const parser = new XMLParser({
  preserveOrder: true,
  ignoreAttributes: false,
  attributeNamePrefix: '@',
  cdataPropName: '#cdata',
  ignorePiTags: true,
  parseTagValue: false,
  processEntities: false,
  trimValues: false,
  jPath: false,
  transformTagName: (name) => (name in Object.prototype || name === 'prototype' ? MARK + name : name),
});

function repaired(text: string, { start, end, repairs = [] }: Span): string {
  let result = '';
  let at = start;
  for (const repair of repairs) {
    const html = text.slice(repair.start, repair.end).replace(/<!\[CDATA\[|\]\]>/g, '');
    result += text.slice(at, repair.start) + (repair.markup ? `<![CDATA[${html.replaceAll(']]>', '')}]]>` : '&lt;');
    at = repair.end;
  }
  return result + text.slice(at, end);
}

function nameOf(node: Node): string {
  for (const key in node) if (key !== ':@') return key;
  return '';
}

function addChild(parent: RawObject, name: string, value: RawValue): void {
  const earlier = Object.hasOwn(parent, name) ? parent[name] : undefined;
  if (Array.isArray(earlier)) earlier.push(value);
  else setKey(parent, name, earlier === undefined ? value : [earlier, value]);
}

function toValue(children: Node[], attributes: Attributes | undefined, scope: Namespaces): RawValue {
  let object: RawObject | undefined;
  let text = '';
  for (const name in attributes) {
    if (name.startsWith('@xmlns')) continue;
    object ??= {};
    object[name.includes(':') ? `@${scope.rename(name.slice(1))}` : name] = decodeEntities(attributes[name] ?? '');
  }
  for (const child of children) {
    const name = nameOf(child);
    if (name === '#text') text += decodeEntities(child['#text'] ?? '');
    else if (name === '#cdata') text += child['#cdata']?.[0]?.['#text'] ?? '';
    else {
      const inner = child[':@'] ? scope.within(child[':@']) : scope;
      object ??= {};
      addChild(object, inner.rename(name.replace(MARK, '')), toValue(child[name] as Node[], child[':@'], inner));
    }
  }
  text = text.trim();
  if (object && text) object['#text'] = text;
  return object ?? text;
}

export function parseSpan(text: string, span: Span, scope: Namespaces): RawValue {
  const [node = {}] = parser.parse(repaired(text, span)) as Node[];
  return toValue(node[nameOf(node)] as Node[], node[':@'], scope.within(node[':@'] ?? {}));
}

export function attributesOf(startTag: string): Attributes {
  return (parser.parse(startTag) as Node[])[0]?.[':@'] ?? {};
}
