import { decodeHTMLStrict } from 'entities/decode';
import striptags from 'striptags';

const BLOCK_TAGS = new Set(
  `address article aside blockquote body br caption center dd details div dl dt figcaption figure footer form h1 h2 h3
  h4 h5 h6 head header hr html iframe img li main menu nav ol option p pre section summary table tbody td tfoot th thead
  title tr ul video`.split(/\s+/),
);
const INLINE_TAGS = new Set(
  `a abbr audio b big button cite code col del em embed font i input ins kbd label link mark meta nobr object param
  picture q s small source span strike strong sub sup time tt u var wbr`.split(/\s+/),
);

// Patterns, not htmlparser2: that is slower in a fresh process, and takes time with the square of the unclosed tags.
const HIDDEN = /<!--.*?(?:-->|$)|<(script|style|noscript|template)(?=[\s>]).*?(?:<\/\1\s*>|$)|<[!?][^<>]*>/gis;
// A quote only counts straight after "=", so that alt=it's does not swallow the rest of the text.
const TAG = /<(?:(\/?)([a-z][\w:-]*)(?=[\s/>]|$)((?:[^<>=]+|=\s*"[^"]*"|=\s*'[^']*'|=){0,200})(>?))?/gi;
const PLAIN_ATTRIBUTES = String.raw`(?: [\w-]+="[^"<>]*"){0,20} ?/?>`;
const plainTag = (names: Iterable<string>): string => `/?(?:${[...names].join('|')})${PLAIN_ATTRIBUTES}`;
const PLAIN_BLOCKS = new RegExp(`(?:<${plainTag(BLOCK_TAGS)}[\\t\\n\\r ]*){1,20}`, 'g');
const PLAIN_INLINE = new RegExp(`<${plainTag(INLINE_TAGS)}`, 'g');
const NO_PLAIN_TAG = new RegExp(`<(?!${plainTag([...BLOCK_TAGS, ...INLINE_TAGS])})`);
const CLOSING_TAG = /<\/[a-z][\w:-]*\s*>|<(?:br\s*\/?>|img\s)/i;
const ESCAPED_MARKUP = /<\/(?:p|div|a|b|i|strong|em|span|li)>|<br\s*\/?>/i;
// Joiners stay: emoji and several scripts need them.
const INVISIBLE = /[^\P{Cc}\s]|[\u00ad\u200b\u2060\ufeff\ufffe\uffff]/gu;
// biome-ignore lint/suspicious/noControlCharactersInRegex: it starts with ESC.
const TERMINAL_COLOUR = /\x1b\[[\d;]{0,30}m/g;
const LONE_SURROGATE = /\p{Cs}/gu;
/** Anything but printable characters and single spaces. Most text has none, and is spared all further passes. */
const UNTIDY = /[^ -~\u00a1-\u00ac\u00ae-\u167f\u2010-\u2027\u2030-\u205e\u2070-\u2fff]| {2}/;
/** Anything but printable characters and white space. */
const UNUSUAL = /[^ -~\u00a0-\u00ac\u00ae-\u167f\u2010-\u2027\u2030-\u205e\u2070-\ud7ff\t\n\r]/;
const UNEVEN_SPACE = / \s+|[^\S ]\s*/g;

/** Plain text on one line: single spaces, and no control or invisible characters. */
export function cleanText(text: string): string {
  if (!UNTIDY.test(text)) return text.trim();
  if (!UNUSUAL.test(text)) return text.trim().replace(UNEVEN_SPACE, ' ');
  return (
    text
      // These are windows-1252 quotes and dashes once read as Latin-1, and HTML's own table maps them back.
      .replace(/[\x80-\x9f]/g, (control) => decodeHTMLStrict(`&#${control.charCodeAt(0)};`))
      .replace(TERMINAL_COLOUR, '')
      .replace(INVISIBLE, '')
      .replace(LONE_SURROGATE, '\ufffd')
      .replace(UNEVEN_SPACE, ' ')
      .trim()
  );
}

const FULL_WIDTH = /[\uff01-\uff5e\uffe0-\uffe6]/g;
/** Arabic, then Persian. Each run of ten starts at a multiple of 16. */
const EASTERN_DIGIT = /[\u0660-\u0669\u06f0-\u06f9]/g;

/** For a number or a code, which an East Asian keyboard types in full width: "４９８８" is "4988". Names keep their form. */
export function plainDigits(text: string): string {
  return text
    .replace(FULL_WIDTH, (character) => character.normalize('NFKC'))
    .replace(EASTERN_DIGIT, (digit) => String(digit.charCodeAt(0) % 16));
}

/** Decodes only references that end in ";", because "&copy=2" in a link is not "©=2". */
export function decodeEntities(text: string): string {
  return text.includes('&') ? decodeHTMLStrict(text) : text;
}

/**
 * striptags alone keeps scripts, glues blocks together and drops whatever follows "<5%".
 * So it is given one block at a time, with only bare tags in it and every other "<" escaped.
 */
function removeMarkup(html: string, betweenBlocks = ' '): string {
  // Most markup is tidy, and leaves nothing to judge.
  if (!NO_PLAIN_TAG.test(html)) return html.replace(PLAIN_BLOCKS, betweenBlocks).replace(PLAIN_INLINE, '');
  let closed: Set<string> | undefined;
  const isClosed = (name: string): boolean => {
    closed ??= new Set(Array.from(html.matchAll(/<\/([\w:-]+)/g), (match) => (match[1] ?? '').toLowerCase()));
    return closed.has(name);
  };
  const bare = html.replace(HIDDEN, ' ').replace(TAG, (tag, slash, spelling = '', attributes = '', end = '') => {
    const name = spelling.toLowerCase();
    const hasValues = attributes.includes('=');
    const known = BLOCK_TAGS.has(name) || INLINE_TAGS.has(name);
    // Without ">" it is a tag only where a teaser was cut off in the middle of one.
    const isTag = end ? known || slash || hasValues || attributes.endsWith('/') || isClosed(name) : known && hasValues;
    if (!isTag) return `&lt;${tag.slice(1).replaceAll('<', '&lt;')}`;
    return BLOCK_TAGS.has(name) ? '<p>' : '<b>';
  });
  // striptags copies a character at a time, so it gets only the stretch of each block that has tags in it.
  return bare
    .split('<p>')
    .map((block) => {
      const [start, end] = [block.indexOf('<'), block.lastIndexOf('>') + 1];
      return start === -1 ? block : block.slice(0, start) + striptags(block.slice(start, end)) + block.slice(end);
    })
    .filter(Boolean)
    .join(betweenBlocks);
}

export function htmlToText(html: string): string {
  if (html.includes('<')) return cleanText(decodeEntities(removeMarkup(html)));
  const text = decodeEntities(html);
  // Some publishers escape their markup twice.
  return cleanText(text !== html && ESCAPED_MARKUP.test(text) ? decodeEntities(removeMarkup(text)) : text);
}

/** With an empty line between blocks. In text that has no markup, each line is a block. */
export function htmlToParagraphs(html: string): string {
  const decoded = html.includes('<') ? html : decodeEntities(html);
  const markup = ESCAPED_MARKUP.test(decoded) ? decoded : html;
  const hasBlocks = /<(?:p|br|div|li|h\d)[\s/>]/i.test(markup);
  const blocks = removeMarkup(hasBlocks ? markup.replace(/[\r\n]+/g, ' ') : markup, '\n').split('\n');
  return blocks
    .map((block) => cleanText(decodeEntities(block)))
    .filter(Boolean)
    .join('\n\n');
}

/** For titles and other values that may or may not be HTML: "Vector<T>" is text, "<b>Sale</b>" is not. */
export function inlineText(text: string): string {
  return CLOSING_TAG.test(text) || !text.includes('<') ? htmlToText(text) : cleanText(decodeEntities(text));
}

export function firstWords(text: string, length = 80): string {
  if (text.length <= length) return text;
  const lastSpace = text.lastIndexOf(' ', length);
  return `${cleanText(text.slice(0, lastSpace > 0 ? lastSpace : length).replace(/\p{Cs}$/u, ''))}…`;
}

/** A copy to keep. A piece of a longer text would hold all of that text in memory. */
export function detached(text: string): string {
  return structuredClone(text);
}
