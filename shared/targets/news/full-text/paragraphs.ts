import { cleanText } from '../../../values/text.ts';

const BLOCKS = new Set(
  `address article aside blockquote br center dd div dl dt figure footer h1 h2 h3 h4 h5 h6 header hr li main ol p pre section
  table tr ul`.split(/\s+/),
);

export interface Paragraph {
  text: string;
  /** The share of its characters that are links. */
  linked: number;
  isHeading: boolean;
  /** It is in a table or a quotation, where short lines and bare links are usual. */
  isSetOff: boolean;
}

export function paragraphsOf(root: Element): Paragraph[] {
  const paragraphs: Paragraph[] = [];
  let [written, linked] = ['', ''];
  const end = (block: Element): void => {
    const text = cleanText(written);
    if (text) {
      const isSetOff = block.closest('table, blockquote, pre') !== null;
      paragraphs.push({
        text,
        linked: cleanText(linked).length / text.length,
        isHeading: /^h\d$/i.test(block.tagName),
        isSetOff,
      });
    }
    [written, linked] = ['', ''];
  };
  const visit = (node: Node, block: Element, isInLink: boolean): void => {
    if (node.nodeType === node.TEXT_NODE) {
      written += node.textContent;
      if (isInLink) linked += node.textContent;
    }
    if (node.nodeType !== node.ELEMENT_NODE) return;
    const element = node as Element;
    const name = element.tagName.toLowerCase();
    const isBlock = BLOCKS.has(name);
    if (isBlock) end(block);
    for (const child of element.childNodes)
      visit(child, isBlock ? element : block, isInLink || (name === 'a' && element.hasAttribute('href')));
    if (isBlock) end(element);
    else if (name === 'td' || name === 'th') written += ' ';
  };
  visit(root, root, false);
  end(root);
  return paragraphs;
}

export function textOf(paragraphs: Paragraph[]): string {
  return paragraphs.map(({ text }) => text).join('\n\n');
}

const POINTS_ELSEWHERE =
  /^\[?(?:related|read (?:also|more|next)|also read|see (?:also|more)|more|watch|don['’]t miss|recommended|read|(?:[aà] )?lire|lesen sie|leia|lee también|leggi|читайте|читать|смотрите|по теме|ранее по теме|оқи отырыңыз|тағы оқыңыз)(?: [\p{L}]+){0,3} ?(?::|$)/iu;
const CREDIT =
  /^\(?(?:(?:photos?|images?|credit|фото|иллюстрация|сурет)(?: credit)? ?[:©]|©|copyright \W*(?:c\W+)?\d{4})|\((?:(?:image|photo|фото)(?: credit)?:|AP Photo|[^()]*Getty)[^()]*\)$/i;
const NOT_TEXT =
  /^(?:advert(?:isement)?|sponsored (?:links|content)|you (?:may|might) also (?:like|be interested in)\W*|реклама|loading\W*|(?:story |article )?continue[sd]? (?:reading )?below.*|share(?: this.*)?|поделиться:?)$/i;
const PLAYER_NOTICE =
  /^(?:to view this (?:video|content)|your browser (?:does not|doesn['’]t) support|ваш браузер не поддерживает|для просмотра видео)/i;
const APPEAL =
  /^(?:subscribe to|sign up (?:for|to)|follow (?:us|him|her|\S+ \S+ on)|click here|like us on|подписывайтесь|подпишитесь|читайте нас|следите за (?:нами|новостями)|(?:если вы )?(?:нашли|заметили) (?:ошибку|опечатку))/i;
/** Below the text, a sentence need not begin with its appeal. */
const CLOSING =
  /[.?!] (?:follow (?:us|him|her)|subscribe|sign up|click here|подписывайтесь|подпишитесь) |(?:can|may) be reached at \S+@|e-?mail (?:us|him|her) at|our newsletter|affiliate (?:links?|commission)|all rights reserved|все права защищены|ctrl ?\+ ?enter|наш\p{L}* (?:telegram|телеграм)/iu;
const BYLINE = /^(?:by|автор|текст|posted|published|updated|опубликовано|обновлено)(?!\p{L})/iu;
const HAS_DATE_OR_TIME = /\d:\d\d|(?<!\d)20\d\d(?!\d)/;
const ENDS_A_SENTENCE = /[.!?…:。！？]["'”’»)]*$/;
const LONGEST_ASIDE = 250;
const LONGEST_LABEL = 80;

function isAside({ text, linked, isSetOff }: Paragraph): boolean {
  if (text.length > LONGEST_ASIDE) return false;
  if ([POINTS_ELSEWHERE, CREDIT, NOT_TEXT, PLAYER_NOTICE, APPEAL].some((wording) => wording.test(text))) return true;
  const isHeadlineOfAnother = linked > 0.9 && text.split(' ').length > 3;
  return isHeadlineOfAnother && !isSetOff;
}

function isByline(text: string): boolean {
  return text.length <= LONGEST_LABEL && BYLINE.test(text) && (!ENDS_A_SENTENCE.test(text) || /\d:\d\d/.test(text));
}

function isAboveText({ text, linked, isHeading, isSetOff }: Paragraph, headline: string): boolean {
  if (text === headline || (isHeading && headline.includes(text)) || linked > 0.9 || /^https?:\S+$/.test(text))
    return true;
  if (isSetOff || text.length > LONGEST_LABEL) return false;
  return isByline(text) || (!ENDS_A_SENTENCE.test(text) && (HAS_DATE_OR_TIME.test(text) || text.split(' ').length < 4));
}

function isBelowText({ text, linked, isHeading, isSetOff }: Paragraph): boolean {
  const isClosing = text.length <= LONGEST_ASIDE && CLOSING.test(text);
  return !isSetOff && (isHeading || linked > 0.9 || isByline(text) || isClosing);
}

/** Without the lines that only their wording or their place gives away. */
export function runningText(paragraphs: Paragraph[], headline: string): Paragraph[] {
  const withoutAsides = paragraphs.filter((paragraph) => !isAside(paragraph));
  // An article may itself be a list of links.
  const kept = withoutAsides.length < paragraphs.length / 2 && paragraphs.length > 20 ? paragraphs : withoutAsides;
  const first = kept.findIndex((paragraph) => !isAboveText(paragraph, headline));
  const last = kept.findLastIndex((paragraph) => !isBelowText(paragraph));
  return first === -1 || last < first ? kept : kept.slice(first, last + 1);
}
