import { describe, expect, test } from 'vitest';
import { findCurrency } from '../../shared/values/currency.ts';
import { parseDate } from '../../shared/values/date.ts';
import { resolveLink, withoutTracking } from '../../shared/values/link.ts';
import { parsePrice } from '../../shared/values/price.ts';
import { firstWords, htmlToText, inlineText } from '../../shared/values/text.ts';

describe('text', () => {
  test.each([
    ['<p>Нефть</p><p>Газ<br>Уголь</p>', 'Нефть Газ Уголь'],
    ['<b>П</b>ривет', 'Привет'],
    ['<td>1</td><td>2</td>', '1 2'],
    ['I <3 you, and x<100 > y', 'I <3 you, and x<100 > y'],
    ['a<b', 'a<b'],
    ["<img alt=it's src=a.png>text", 'text'],
    ['<img alt="12"" src="a">text', 'text'],
    ['<a title="a > b">link</a>', 'link'],
    ['<style>p{}</style><script>if (a<b) c()</script>text<!-- note -->', 'text'],
    ['Write to <sales@shop.example> or List<T>', 'Write to <sales@shop.example> or List<T>'],
    ['A teaser cut in a tag <a href="https://x.example/', 'A teaser cut in a tag'],
    ['&lt;p&gt;Escaped twice&lt;/p&gt;', 'Escaped twice'],
    ['<p>Use &lt;b&gt;bold&lt;/b&gt;</p>', 'Use <b>bold</b>'],
    ['R&D &copy=2 &laquo;A&raquo;&nbsp;&#8212;', 'R&D &copy=2 «A» —'],
    ['don\u0092t\u0000 so\u00adft\u200b', 'don’t soft'],
    ['\u001b[1;32mIn stock\u001b[0m [32m]', 'In stock [32m]'],
  ])('%j reads as %j', (html, text) => expect(htmlToText(html)).toBe(text));

  test('a title keeps what only looks like a tag', () => {
    expect(inlineText('The <table> element')).toBe('The <table> element');
    expect(inlineText('<b>Sale</b>')).toBe('Sale');
  });

  test('the first words end at a word, and never inside an emoji', () => {
    expect(firstWords('один два три', 9)).toBe('один два…');
    expect(firstWords('a😀😀', 4)).toBe('a😀…');
  });
});

describe('dates', () => {
  test.each([
    ['Mon, 15 Sep 2025 10:00:00 +0500', '2025-09-15T05:00:00.000Z'],
    ['Fri, 15 Sep 2025 10:00 GMT', '2025-09-15T10:00:00.000Z'],
    ['15 Sep 25 10:00:00 EDT', '2025-09-15T14:00:00.000Z'],
    ['2025-09-15T10:00:00.123456+05:30', '2025-09-15T04:30:00.123Z'],
    ['2025-09-15 10:00:00 UTC', '2025-09-15T10:00:00.000Z'],
    ['20250915T100000Z', '2025-09-15T10:00:00.000Z'],
    ['Mon Sep 15 2025 10:00:00 GMT+0300 (Moscow)', '2025-09-15T07:00:00.000Z'],
    ['Mon Sep 15 10:00:00 UTC 2025', '2025-09-15T10:00:00.000Z'],
    ['Mon Sep 15 10:00:00 +0000 2025', '2025-09-15T10:00:00.000Z'],
    ['Sat, Dec 16 2023 02:02:33 PM', '2023-12-16T08:02:33.000Z'],
    ['September 3rd, 2025 at 12:30 am', '2025-09-02T19:30:00.000Z'],
    ['3 мая 2025 г., 10:00', '2025-05-03T05:00:00.000Z'],
    ['15 сентября 2025 года в 10:00 МСК', '2025-09-15T07:00:00.000Z'],
    ['15 қыркүйек 2025, 10:00', '2025-09-15T05:00:00.000Z'],
    ['2025 жылғы 15 қыркүйек, дүйсенбі, сағат 10:00', '2025-09-15T05:00:00.000Z'],
    ['15 сентября 2025 г., понедельник, 10:00', '2025-09-15T05:00:00.000Z'],
    ['15.09.2025 пн 10:00', '2025-09-15T05:00:00.000Z'],
    ['10:00 Monday 15 September 2025', '2025-09-15T05:00:00.000Z'],
    ['жұма 19 қыркүйек 2025', '2025-09-18T19:00:00.000Z'],
    ['10:00, 05.09.2025', '2025-09-05T05:00:00.000Z'],
    ['05.09.25', '2025-09-04T19:00:00.000Z'],
    ['23/04/2025', '2025-04-22T19:00:00.000Z'],
    ['4/23/2025', '2025-04-22T19:00:00.000Z'],
    ['2020/1/10 14:33:00', '2020-01-10T08:33:00.000Z'],
    ['15-Sep-2025', '2025-09-14T19:00:00.000Z'],
    ['1757930400', '2025-09-15T10:00:00.000Z'],
  ])('%s', (text, instant) => expect(parseDate(text, { timezone: 'Asia/Almaty' })?.toISOString()).toBe(instant));

  test.each([
    '01/02/2025',
    'Товар 5',
    '31.02.2025',
    '15 сентября',
    '10:00',
    '0001-01-01T00:00:00',
    '2025-09-15 10:00 XYZ',
    '2025',
    '',
  ])('%j is no date', (text) => expect(parseDate(text)).toBeNull());
});

describe('prices', () => {
  test.each([
    ['1 299,50 ₸', 1299.5, 'KZT'],
    ['1\u00a0299 руб.', 1299, 'RUB'],
    ['1.234,50 EUR', 1234.5, 'EUR'],
    ['$1,234.50', 1234.5, 'USD'],
    ['$1,299', 1299, 'USD'],
    ["1'299.00 CHF", 1299, 'CHF'],
    ['1,234,567', 1234567, undefined],
    ['0.125', 0.125, undefined],
    ['12,- €', 12, 'EUR'],
    ['90 RUR', 90, 'RUB'],
    ['500 р./шт', 500, 'RUB'],
    ['0', 0, undefined],
  ])('%s', (text, amount, currency) => expect(parsePrice(text)).toEqual({ amount, currency }));

  test.each([
    'договорная',
    '-',
    '1,299',
    '1.299',
    '10-15',
    '-5',
    '2 for 10',
    '1 2',
    '5k',
    '1.2.3',
    '4,60123E+12',
    'от 500',
  ])('%j is no price', (text) => expect(parsePrice(text)).toBeNull());

  test.each([
    ['Price, EURO', 'EUR'],
    ['Price, ＵＳＤ', 'USD'],
    ['Discogs Price (£)', 'GBP'],
    ['Цена руб.', 'RUB'],
    ['price_usd', 'USD'],
    ['Top price for all', undefined],
  ])('the header %j names %s', (header, currency) => expect(findCurrency(header)).toBe(currency));
});

describe('links', () => {
  test.each([
    ['HTTPS://A.example/%7e ы', 'HTTPS://A.example/%7e ы'],
    ['../n/1', 'https://news.example/n/1'],
    ['//cdn.example/a', 'https://cdn.example/a'],
    ['www.shop.example/a', 'https://www.shop.example/a'],
    ['javascript:alert(1)', undefined],
  ])('%s', (written, link) => expect(resolveLink(written, 'https://news.example/feed/')).toBe(link));

  test('only tracking is left out when links are compared', () => {
    expect(withoutTracking('https://a.example/?utm_source=x&id=7&fbclid=1#xtor=AL')).toBe('https://a.example/?id=7');
    expect(withoutTracking('https://a.example/?ref=7#post-2')).toBe('https://a.example/?ref=7#post-2');
  });
});
