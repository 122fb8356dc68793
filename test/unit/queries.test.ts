import { describe, expect, test } from 'vitest';
import { completeSource } from '../../shared/model/source.ts';
import { hasWantedText, parseRules } from '../../shared/pipeline/fetch/filter-rules.ts';
import { lookupFor } from '../../shared/search/lookups.ts';
import { Matcher } from '../../shared/search/match.ts';
import { parseOrder, sortRows } from '../../shared/search/order.ts';
import { parseQuery } from '../../shared/search/query.ts';
import { matchesIn } from '../../shared/search/snippet.ts';
import { DOCUMENT_SEARCH } from '../../shared/targets/documents/searchable.ts';
import { NEWS_SEARCH } from '../../shared/targets/news/searchable.ts';

const finds = (searchable, text, title) =>
  new Matcher({ searchable, types: {}, dates: {} }, [{ text }]).matching({ row: { title } }).length === 1;

test.each([
  ['Kaspi OR Halyk', 'Halyk поднял ставки', true],
  ['Kaspi or Halyk', 'Halyk поднял ставки', false],
  ['Kaspi ИЛИ Halyk', 'Kaspi', true],
  ['Народный банк OR Kaspi', 'Kaspi', true],
  ['Народный (банк OR Kaspi)', 'Kaspi', false],
  ['Kaspi AND банк NOT реклама', 'Банк Kaspi', true],
  ['"Народный банк"', 'Акции Народного банка', true],
  ['«Народный банк»', 'Народный артист ограбил банк', false],
  ['“Народный банк”', 'Банк народный', false],
  ['банк -реклама', 'Рекламы банков', false],
  ['банк -"базовая ставка"', 'Банк: ставка базовая', true],
  ['банк - реклама', 'Реклама банка', true],
  ['-(нефть OR газ)', 'Тенге', true],
  ['Санкт-Петербург', 'В Санкт-Петербурге', true],
  ['organiz*', 'Organizations', true],
  ['банко*', 'Банк', false],
  ['казмунай*', 'ҚазМұнайГаз', true],
  ['қазмұнай*', 'КазМунайГаз', true],
  ['науш', 'Наушники', false],
  ['12" single', 'A 12" single', true],
  ['"M*A*S*H"', 'M*A*S*H', true],
  ['!!!', 'Группа !!!', true],
  ['Каспи', 'Kaspi', false],
])('in news, %s against "%s" is %s', (text, title, isFound) => expect(finds(NEWS_SEARCH, text, title)).toBe(isFound));

test.each([
  ['сони', 'Наушники Sony', true],
  ['филипс', 'Philips', true],
  ['сон*', 'Sony', true],
  ['kino', 'Кино', true],
  ['soni', 'Sonya', false],
  ['wh1000xm5', 'Sony WH-1000XM5', true],
  ['sony wh-1000xm5', 'Sony WH1000XM5', true],
  ['wh 1000 xm5', 'Sony WH-1000XM5', true],
  ['iphone15', 'iPhone 15', true],
  ['wh1000xm4', 'Sony WH-1000XM5', false],
  ['15', 'Кабель 1 5', false],
])('in documents, %s against "%s" is %s', (text, title, isFound) =>
  expect(finds(DOCUMENT_SEARCH, text, title)).toBe(isFound),
);

test.each([
  ['Kaspi "Народный банк', 'quote that is not closed, at character 7: Kaspi ▸"Народный банк'],
  ['(Kaspi OR Halyk', 'without its pair, at character 1: ▸(Kaspi'],
  ['Kaspi) банк', 'without its pair, at character 6: Kaspi▸) банк'],
  ['Kaspi OR', 'lacks a word at character 9: Kaspi OR▸'],
  ['OR Kaspi', 'lacks a word at character 1'],
  ['a OR OR b', 'lacks a word at character 6'],
  ['a ()', 'lacks a word at character 4'],
  ['a ""', 'lacks a word at character 4'],
  ['*банк', '* that cannot be used, at character 1'],
  ['"народный бан*"', '* that cannot be used, at character 14'],
  ['a '.repeat(1001), 'longer than'],
])('%s is refused, with the place', (text, message) => expect(() => parseQuery(text)).toThrow(message));

test('a snippet is cut round the most matched words, and a phrase is marked only where it is whole', () => {
  const filler = 'слово '.repeat(40);
  const row = { title: 'Народный артист и тенге', raw_text: `Тенге. ${filler}у Народного банка много тенге ${filler}` };
  const { title, snippet } = matchesIn(
    row,
    lookupFor(parseQuery('"народный банк" тенге -артист'), NEWS_SEARCH),
    NEWS_SEARCH,
  );
  expect(title).toEqual(['Народный артист и ', 'тенге', '']);
  expect(snippet).toEqual([
    expect.stringMatching(/^…слово .* у $/),
    'Народного',
    ' ',
    'банка',
    ' много ',
    'тенге',
    expect.stringMatching(/слово…$/),
  ]);
});

test('text is sorted alphabetically in any case, with empty values last either way', () => {
  const names = ['a-ha', 'ABBA', 'Édith', 'Zzyzx', 'Аквариум', 'Ёлка', 'Жуки', 'Қайрат', 'ленинград'];
  const rows = [{}, ...names.toReversed().map((name) => ({ name }))];
  const sorted = (order) => sortRows(rows, parseOrder(order)).map(({ name }) => name);
  expect([sorted('name'), sorted('-name')]).toEqual([
    [...names, undefined],
    [...names.toReversed(), undefined],
  ]);
});

describe('search text in include', () => {
  const { include } = parseRules(
    completeSource({
      id: 'a',
      type: 'xml',
      target: 'news',
      config: { include: ['Kaspi', '"a=b"', '-реклама', 'title~x'] },
    }),
  );
  test('is told from a filter', () => expect(include.filters.map(({ field }) => field)).toEqual(['title']));
  test.each([
    ['Kaspi растёт', true],
    ['a=b', true],
    ['Kaspi на правах рекламы', false],
    ['Погода', false],
  ])('keeps "%s": %s', (title, isKept) => expect(hasWantedText(include, { title })).toBe(isKept));
});
