import fc from 'fast-check';
import { XMLParser } from 'fast-xml-parser';
import { DateTime } from 'luxon';
import { expect, test } from 'vitest';
import { SluiceError } from '../../shared/base/errors.ts';
import { memorySpool } from '../../shared/base/spool.ts';
import { parsed } from '../../shared/model/records/unparsed.ts';
import { read } from '../../shared/read/formats/xml/read.ts';
import { parseDate } from '../../shared/values/date.ts';
import { parsePrice } from '../../shared/values/price.ts';
import { cleanText, htmlToText } from '../../shared/values/text.ts';
import { article, rss } from '../support/feeds.ts';
import { failureOf } from '../support/read.ts';

const check = (...parts) => fc.assert(fc.property(...parts), { seed: 20_250_915, numRuns: 500 });
const checkAsync = (...parts) => fc.assert(fc.asyncProperty(...parts), { seed: 20_250_915, numRuns: 500 });
const soup = (...pieces) =>
  fc
    .array(fc.oneof(fc.constantFrom(...pieces), fc.string({ unit: 'binary', maxLength: 2 })), { maxLength: 30 })
    .map((parts) => parts.join(''));
const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('"', '&quot;');
const records = async (xml, settings) =>
  Array.from((await read({ body: memorySpool().append(xml) }, { settings, warn: () => {} })).records, parsed);

test('a date survives each usual spelling', () => {
  const spellings = [
    'EEE, dd MMM yyyy HH:mm:ss ZZZ',
    "yyyy-MM-dd'T'HH:mm:ssZZ",
    'dd.MM.yyyy HH:mm:ss ZZ',
    'MMMM d, yyyy h:mm:ss a ZZ',
  ];
  check(
    fc.integer({ min: 0, max: 4e9 }),
    fc.constantFrom('UTC', 'UTC+5:30', 'UTC-8'),
    fc.constantFrom(...spellings),
    (seconds, zone, format) => {
      expect(parseDate(DateTime.fromSeconds(seconds, { zone, locale: 'en' }).toFormat(format))).toEqual(
        new Date(seconds * 1000),
      );
    },
  );
});

test('any text is a valid date or none', () => {
  check(soup('2025', '09', '15', '-', '.', '/', ':', ' ', 'T', 'Sep', 'сент.', '+05', 'MSK', 'pm'), (text) => {
    expect(Number(parseDate(text, { timezone: 'Asia/Almaty' }))).not.toBeNaN();
  });
});

test("a price survives each locale's spelling", () => {
  check(fc.nat(1e11), fc.constantFrom('en-US', 'en-IN', 'ru-RU', 'de-DE', 'de-CH', 'fr-FR'), (cents, locale) => {
    const text = (cents / 100).toLocaleString(locale, { style: 'currency', currency: 'EUR' });
    expect(parsePrice(text)).toEqual({ amount: cents / 100, currency: 'EUR' });
  });
});

test('any text is a finite price or none', () => {
  check(soup('1', '000', ',', '.', ' ', '-', '$', 'руб', 'e9'), (text) => {
    const amount = parsePrice(text)?.amount ?? 0;
    expect(Number.isFinite(amount) && amount >= 0).toBe(true);
  });
});

test('text put into HTML comes out again, and any HTML gives clean text', () => {
  check(fc.string({ unit: 'grapheme' }), (text) => {
    expect(htmlToText(`<p class="a>b"><b>${escaped(text)}</b></p><script>x<y</script>`)).toBe(cleanText(text));
  });
  check(soup('<', '>', '</', '<p', '<a href="', '"', "'", '<!--', '<script>', '&', '&#', '=', ' '), (html) => {
    expect(htmlToText(html)).not.toMatch(/\p{Cc}|\p{Cs}| {2}|^ | $/u);
  });
});

// Quadratic work on these would not finish at all.
test.each([
  '<',
  '<a ',
  '<a b="',
  "<a b='x' ",
  '<!--',
  '<script ',
  '<![CDATA[',
  '</a',
  '&',
  '&#1',
  ' ',
  '<?',
  '<a>',
  '="',
  '<a b="<a c=\'',
  '(',
])('a megabyte of %j ends', async (piece) => {
  const flood = piece.repeat(Math.ceil(1e6 / piece.length));
  expect(htmlToText(flood).length).toBeLessThanOrEqual(flood.length);
  expect({ date: parseDate(flood), price: parsePrice(flood) }).toEqual({ date: null, price: null });
  for (const xml of [rss(article(1, { description: flood })), rss(article(1, { category: flood })), flood]) {
    expect(await failureOf(xml, 'xml')).toMatch(/^(?:no failure|INVALID_XML|NOT_A_FEED)/);
  }
});

test('a record at a time agrees with parsing the whole document', () => {
  const text = fc.stringMatching(/^[a-zа-я0-9<>&"' ]{0,12}$/).map((value) => `x${value}x`);
  const attribute = fc.option(
    text.map((value) => ` k="${escaped(value)}"`),
    { nil: '' },
  );
  const leaf = fc.oneof(
    text.map(escaped),
    text.map((value) => `<![CDATA[${value}</row>]]>`),
    fc.constant(''),
  );
  const { content } = fc.letrec((tie) => ({
    element: fc
      .tuple(fc.constantFrom('a', 'имя', 'row', 'n:b'), attribute, tie('content'))
      .map(([name, attributes, inner]) =>
        inner ? `<${name}${attributes}>${inner}</${name}>` : `<${name}${attributes}/>`,
      ),
    content: fc.oneof(
      { maxDepth: 3 },
      leaf,
      fc.array(tie('element'), { maxLength: 4 }).map((children) => children.join('\n<!-- <row> -->')),
    ),
  }));
  const whole = new XMLParser({
    ignoreAttributes: false,
    attributeNamePrefix: '@',
    parseTagValue: false,
    isArray: (_name, path) => path === 'list.row',
  });
  return checkAsync(fc.array(content, { minLength: 1, maxLength: 5 }), async (contents) => {
    const xml = `<list>${contents.map((inner, id) => `<row id="${id}">${inner}</row>`).join('')}</list>`;
    // Rows within a row are refused, unless they are named as its field.
    const settings = { itemPath: 'list.row', fields: ['row'] };
    expect((await records(xml, settings)).map(({ data }) => data)).toEqual(whole.parse(xml).list.row);
  });
});

test('no cut of a feed passes for a whole one', async () => {
  const xml = rss(article(1, { description: '<![CDATA[</channel></rss>]]>' }), article(2));
  for (let length = 0; length < xml.length; length++)
    await expect(records(xml.slice(0, length), {})).rejects.toThrow(SluiceError);
});

test('a damaged feed gives records or a named error', () => {
  const xml = rss(article(1), article(2));
  return checkAsync(
    fc.nat(xml.length),
    fc.nat(20),
    soup('<', '>', '</item>', '<item>', '"', '<![CDATA[', ']]>', '<!DOCTYPE', '<?', '&'),
    async (at, cut, insert) => {
      try {
        expect(await records(xml.slice(0, at) + insert + xml.slice(at + cut), {})).toBeInstanceOf(Array);
      } catch (error) {
        expect(error).toBeInstanceOf(SluiceError);
      }
    },
  );
});
