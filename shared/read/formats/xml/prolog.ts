import { failure, type SluiceError } from '../../../base/errors.ts';
import { MAX_WHOLE_BYTES } from '../../../base/limits.ts';
import { type Notice, notice, type Param } from '../../../base/notices.ts';
import type { Bytes } from '../../../base/spool.ts';
import { TAG } from './patterns.ts';

const USUAL_PROLOG = 16 * 1024;
const NEWLINE = 0x0a;

export interface Root {
  /** In bytes. */
  start: number;
  tag: string;
  name: string;
}

function lineAt(body: Bytes, at: number): number {
  let line = 1;
  for (const block of body.slice(0, at).blocks())
    for (let next = block.indexOf(NEWLINE); next !== -1; next = block.indexOf(NEWLINE, next + 1)) line++;
  return line;
}

export function invalidXml(body: Bytes, at: number, detail: Notice): SluiceError {
  return failure('broken_xml', { detail, line: lineAt(body, at) });
}

export function cutOff(body: Bytes, inside: Param): SluiceError {
  return failure('xml_cut_off', { inside, line: lineAt(body, body.length) });
}

/** The start tag at this place in a text, and its name. Both are empty if there is none. */
export function tagAt(text: string, at: number): Pick<Root, 'tag' | 'name'> {
  TAG.lastIndex = at;
  const [tag = '', , name = ''] = TAG.exec(text.replaceAll('\u00a0', ' ')) ?? [];
  return { tag, name };
}

/** Undefined if the text ends inside it. */
function afterDoctype(text: string, start: number): number | undefined {
  const tokens = /"[^"]*"|'[^']*'|<!--.*?(?:-->|$)|<!ENTITY|[[\]>]/gis;
  tokens.lastIndex = start;
  let inSubset = false;
  for (let token = tokens.exec(text); token; token = tokens.exec(text)) {
    if (/^<!ENTITY/i.test(token[0]))
      throw failure('xml_entities', { line: text.slice(0, token.index).split('\n').length });
    if (token[0] === '>' && !inSubset) return tokens.lastIndex;
    if (token[0] === '[' || token[0] === ']') inSubset = token[0] === '[';
  }
  return undefined;
}

/** The root, or else what the text ends inside. A DOCTYPE is stepped over and never loaded. */
function rootIn(text: string): Root | Notice {
  const filler = /[\s\p{Cc}]+|<\?.*?\?>|<!--.*?-->/suy;
  let at: number | undefined = 0;
  for (;;) {
    filler.lastIndex = at;
    if (filler.test(text)) at = filler.lastIndex;
    else if (/^<!(?:DOCTYPE|ENTITY)/i.test(text.slice(at, at + 9))) at = afterDoctype(text, at);
    else break;
    if (at === undefined) return notice('its_doctype');
  }
  if (at === text.length) return notice('its_prolog');
  if (text[at] !== '<') throw failure('not_xml', { start: JSON.stringify(text.slice(at, at + 40)) });
  return { start: Buffer.byteLength(text.slice(0, at)), ...tagAt(text, at) };
}

export function findRoot(body: Bytes): Root {
  // A long prolog is read whole, since a quote that is cut off could hide what follows it.
  const head = body.text(0, USUAL_PROLOG).replace(/\ufffd$/, '');
  const usual = /<!DOCTYPE[^>]*\[/i.test(head) ? undefined : rootIn(head);
  if (usual && 'tag' in usual && usual.tag) return usual;
  const root = rootIn(body.text(0, MAX_WHOLE_BYTES));
  if ('tag' in root) return root;
  throw cutOff(body, root);
}
