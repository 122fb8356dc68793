import { TextDecoder } from '@exodus/bytes/encoding.js';
import { expect, test } from 'vitest';
import { doubtsAbout } from '../../shared/pipeline/hold/doubts.ts';
import { legibilityOf } from '../../shared/values/garbled.ts';
import { cleanText } from '../../shared/values/text.ts';
import { range } from '../support/feeds.ts';

const ROW = {
  title: true,
  artist: true,
  link: true,
  price: 100,
  currency: 'EUR',
  inStock: true,
  quantity: 3,
  text: 'sound',
};

/** The doubts about a list of `rows` rows, of which the first `changed` get these values. */
function doubts(rows, changed, values, { edited = [], ...effect } = {}) {
  const sample = range(rows, 0).map((index) => ({ before: ROW, after: index < changed ? { ...ROW, ...values } : ROW }));
  const whole = { sample, weight: 1, records: rows, stored: rows, added: 0, leaving: 0, ...effect };
  return doubtsAbout(whole, edited).map(({ key }) => key);
}

test.each([
  ['loses_titles', 30, 16, { title: false }],
  ['loses_artists', 30, 16, { artist: false }],
  ['loses_links', 30, 16, { link: false }],
  ['loses_prices', 30, 16, { price: undefined }],
  ['loses_prices', 30, 16, { price: 0 }],
  ['loses_currency', 30, 30, { currency: undefined }],
  ['loses_currency', 30, 30, { currency: 'USD' }],
  ['loses_currency', 5, 5, { currency: undefined }],
  ['loses_stock', 30, 16, { inStock: false }],
  ['loses_quantities', 30, 30, { quantity: 1 }],
  ['prices_tenfold', 60, 5, { price: 1000 }],
  ['prices_tenfold', 30, 30, { price: 0.1 }],
  ['prices_by_a_third', 30, 27, { price: 66 }],
  ['prices_by_a_third', 30, 30, { price: 134 }],
  ['garbles_text', 30, 30, { text: 'garbled' }],
])('%s: of %d rows, %d get %o', (key, rows, changed, values) => {
  expect(doubts(rows, changed, values)).toEqual([key]);
});

test.each([
  ['a rise of a tenth on everything', 300, 300, { price: 110 }],
  ['a quarter off everything', 300, 300, { price: 75 }],
  ['half price on half the list', 300, 150, { price: 50 }],
  ['a few mended prices', 300, 6, { price: 1000 }],
  ['half the list sold', 30, 15, { inStock: false }],
  ['a short list sold out', 5, 5, { inStock: false }],
  ['a short list repriced', 5, 5, { price: 150 }],
  ['a short list mostly on request', 5, 3, { price: undefined }],
  ['a few badly pasted titles', 300, 10, { text: 'garbled' }],
])('%s is ordinary', (_what, rows, changed, values) => {
  expect(doubts(rows, changed, values)).toEqual([]);
});

test('a feed of changes alone may list only what sold, but may not blank titles', () => {
  expect(doubts(30, 30, { inStock: false }, { isExcerpt: true })).toEqual([]);
  expect(doubts(30, 30, { title: false }, { isExcerpt: true })).toEqual(['loses_titles']);
});

test.each([
  [{ stored: 30, leaving: 20, added: 20 }, ['replaces_rows']],
  [{ stored: 300, leaving: 300, added: 30 }, ['replaces_rows']],
  [{ stored: 4, leaving: 4, added: 4, records: 4 }, ['replaces_rows']],
  [{ stored: 5, leaving: 4, added: 4, records: 5 }, []],
  [{ stored: 300, leaving: 272, added: 2 }, []],
  [{ stored: 30, leaving: 12, added: 12 }, []],
])('rows that come and go: %o', (effect, keys) => {
  expect(doubts(30, 0, {}, effect)).toEqual(keys);
});

test('an edit excuses what its setting bears on, and never garbled text', () => {
  const wholesale = { price: 50, title: false, text: 'garbled' };
  expect(doubts(30, 30, wholesale, { edited: ['priceField'] })).toEqual(['garbles_text', 'loses_titles']);
  expect(doubts(30, 30, wholesale, { edited: ['sheet', 'encoding'] })).toEqual(['garbles_text']);
  expect(doubts(30, 30, { price: 50 }, { edited: ['timeoutSeconds'] })).toEqual(['prices_by_a_third']);
});

const TEXTS = [
  'Кино – Группа крови',
  'Қазақстан теңгесі',
  'Björk – Début',
  'Motörhead',
  '坂本龍一',
  'Ёлка №5',
  'Мумій Троль',
];

test.each(['windows-1251', 'windows-1252', 'koi8-r', 'ibm866'])('UTF-8 that is read as %s is garbled', (encoding) => {
  const misread = TEXTS.map((text) => cleanText(new TextDecoder(encoding).decode(Buffer.from(text))));
  expect(misread.filter((text) => legibilityOf(text) !== 'garbled')).toEqual([]);
});

test('other slips of encoding are garbled, real text is sound, and ASCII is neither', () => {
  for (const text of ['Êèíî', 'лЙОП', '???? ?????', 'Bj\ufffdrk']) expect(legibilityOf(text), text).toBe('garbled');
  for (const text of [...TEXTS, 'Всё ещё', '«ДДТ»', 'Sigur Rós – Ágætis byrjun'])
    expect(legibilityOf(text), text).toBe('sound');
  expect(legibilityOf('Who??? Me?')).toBeUndefined();
});
