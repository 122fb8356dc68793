import * as XLSX from '@e965/xlsx';
import { describe, expect, test } from 'vitest';
import { range, workbook } from '../support/feeds.ts';
import { failureOf, read } from '../support/read.ts';

/** Each offer as its title and price, and the warnings. */
async function offers(content, type, config = {}) {
  const { rows, warnings } = await read(content, type, config, 'offers');
  return { listed: rows.map(({ title, price }) => `${title} ${price}`), rows, warnings };
}
const csv = (...lines) => offers(`${lines.join('\n')}\n`, 'csv');
const goods = (name, count = 3) => range(count).map((number) => [`${name} ${number}`, 100 + number, 5]);
const listed = (...groups) => groups.flat().map(([title, price]) => `${title} ${price}`);
const HEADER = ['Наименование', 'Цена', 'Остаток'];

function sheetWith(rows, properties, bookType = 'xlsx') {
  const sheet = Object.assign(XLSX.utils.aoa_to_sheet(rows), properties);
  return XLSX.write({ SheetNames: ['Лист'], Sheets: { Лист: sheet } }, { type: 'buffer', bookType });
}

describe('like sheets', () => {
  const [first, second] = [goods('Игла', 4), goods('Щётка')];

  test.each([
    ['heads its names by what they are', [['Уход', 'Цена', 'Остаток'], ...second], {}],
    ['leaves its names unheaded', [['', 'Цена', 'Остаток'], ...second], {}],
    ['has no header', second, {}],
    [
      'has its header on another row than the one given',
      [['Прайс'], ['от 3 марта'], HEADER, ...second],
      { headerRow: 1 },
    ],
    ['lacks the mapped heading', [['Уход', 'Цена', 'Остаток'], ...second], { titleField: 'Наименование' }],
  ])('a sheet is read that %s', async (_how, rows, config) => {
    const book = workbook({ Иглы: [HEADER, ...first], Уход: rows });
    expect((await offers(book, 'xlsx', config)).listed).toEqual(listed(first, second));
  });

  test('rates, a note and a sheet that was not chosen are named, and not read', async () => {
    const list = [HEADER.slice(0, 2), ...first.map((row) => row.slice(0, 2))];
    const rates = [
      ['USD', 480],
      ['EUR', 520],
      ['RUB', 5],
    ];
    const book = workbook({ Иглы: list, Курсы: rates, Заметка: [['Звоните']] });
    for (const config of [{}, { sheet: 'Иглы' }]) {
      expect(await offers(book, 'xlsx', config)).toMatchObject({
        listed: listed(first),
        warnings: [expect.stringMatching('"Курсы".*left out'), expect.stringMatching('"Заметка".*left out')],
      });
    }
  });
});

describe('blocks on one sheet', () => {
  test.each([
    ['with a gap', 'Название;Цена;;Название;Цена', 'Игла;1;;Диск;3', 'Щётка;2;;;'],
    ['with unheaded numbers', ';Название;Цена;;Название;Цена', '1;Игла;1;3;Диск;3', '2;Щётка;2;;;'],
    ['with another column', 'Название;Цена;Название;Остаток;Цена', 'Игла;1;Диск;9;3', 'Щётка;2;;;'],
    ['one below another', 'Название;Цена;Остаток', 'Игла;1;9', 'Щётка;2;9', 'Название;Остаток;Цена', 'Диск;9;3'],
    ['the fuller header below', 'Название;Цена', 'Игла;1', 'Щётка;2', 'Артикул;Название;Цена', 'A7;Диск;3'],
    ['a section in the header', 'Название;Цена', 'Игла;1', 'Щётка;2', 'Носители;Цена', 'Диск;3'],
  ])('%s', async (_how, ...lines) => {
    expect((await csv(...lines)).listed).toEqual(['Игла 1', 'Щётка 2', 'Диск 3']);
  });

  test('each block has the currency of its own header', async () => {
    const { rows } = await csv('Название;Цена, USD', 'Игла;1', 'Щётка;2', 'Название;Цена, EUR', 'Диск;3');
    expect(rows.map(({ currency }) => currency)).toEqual(['USD', 'USD', 'EUR']);
  });

  test('a block of another kind is named', async () => {
    expect(await csv('Название;Цена', 'Игла;1', 'Щётка;2', 'Жанр;Количество', 'Рок;2')).toMatchObject({
      listed: ['Игла 1', 'Щётка 2'],
      warnings: ['the block from row 4: left out (2 rows), being unlike the table that was read'],
    });
  });
});

describe('totals', () => {
  test('those below their groups are skipped, and a good without a price stays', async () => {
    const tea = ['Чёрный;1;30', 'Белый;;4', 'Зелёный;2;12', 'Чай Итог;;46'];
    expect(await csv(HEADER.join(';'), ...tea, 'Молотый;3;0,5', 'Кофе Итог;;0,5', 'Общий;;46,5')).toMatchObject({
      listed: ['Чёрный 1', 'Белый null', 'Зелёный 2', 'Молотый 3'],
      warnings: [expect.stringMatching('rows 5, 7, 8: skipped')],
    });
  });

  test("a shop's product that sums its variants still hands its artist down", async () => {
    const variants = range(3).map((number) => `${number + 10};variation;Relay ${number};;5;1;id:1`);
    const { rows } = await csv('ID;Type;Name;Artist;Price;Stock;Parent', '1;variable;Relay;Reed;;3;', ...variants);
    expect(rows.map(({ artist }) => artist)).toEqual(['Reed', 'Reed', 'Reed']);
  });

  test('a sum that fits by chance is no total', async () => {
    const rows = ['Игла;1;7', 'Щётка;2;3', 'Диск;;2', 'Мат;3;1', 'Ремень;4;1'];
    expect((await csv(HEADER.join(';'), ...rows)).listed).toHaveLength(5);
  });
});

test('a section with the word for a price beside it is no offer', async () => {
  const { listed } = await csv('Название;Цена, тг;Страна', 'Игла;5;Чехия', 'Уход;Цена;Чехия', 'Щётка;договорная;Чехия');
  expect(listed).toEqual(['Игла 5', 'Щётка null']);
});

test("an order form's running total does not part the two rows of its header", async () => {
  const header = ['Item;;Price;Order;Total', 'group;Title;EUR;;0.00;Label'];
  const { rows } = await csv(...header, '1;Ash;5;;0.00;Tide', '1;Coal;7;;0.00;Tide');
  expect(rows).toMatchObject(['Ash', 'Coal'].map((title) => ({ title, currency: 'EUR' })));
});

test('a merged heading stays over its prices, and passes over an empty column', async () => {
  const rows = [
    ['Название', '', 'Цена', ''],
    ['', 'Игла', 1, 'тенге'],
    ['', 'Щётка', 2, 'тенге'],
  ];
  const book = sheetWith(rows, { '!merges': ['A1:B1', 'C1:D1'].map(XLSX.utils.decode_range) });
  expect((await offers(book, 'xlsx')).listed).toEqual(['Игла 1', 'Щётка 2']);
});

test('hidden rows are read, and counted', async () => {
  const book = sheetWith([HEADER, ...goods('Игла')], { '!rows': [{}, {}, { hidden: true }, { hidden: true }] });
  expect(await offers(book, 'xlsx')).toMatchObject({
    listed: listed(goods('Игла')),
    warnings: ['Лист, hidden rows were read too, 2 in all: rows 3, 4'],
  });
});

describe('tables on a page', () => {
  const list = `<table><thead><tr><th>Artist<th>Title<th>Price</thead>
    <tr><td colspan=3>Rock<tr><td rowspan=2>Reed<td>Low<br>Tide<td><del>30</del> 19<sup>99</sup>
    <tr><td>Relay &amp; Co<td>25</table>`;

  test('a list within a table for layout is read, with its merged cells and the prices to pay', async () => {
    expect((await offers(`<table><tr><td>Menu<td>${list}</table>`, 'html')).rows).toMatchObject([
      { artist: 'Reed', title: 'Low Tide', price: 19.99 },
      { artist: 'Reed', title: 'Relay & Co', price: 25 },
    ]);
  });

  test('names beside prices are a list under any headings, and without headings a question', async () => {
    const table = (top, unit) =>
      `<table>${top}<tr><td>Игла<td>5${unit}<tr><td>Щётка<td>7${unit}<tr><td>Мат<td>9${unit}</table>`;
    const all = ['Игла 5', 'Щётка 7', 'Мат 9'];
    expect((await offers(table('<tr><th>Уход<th>Цена', ''), 'html')).listed).toEqual(all);
    expect(await failureOf(table('', ' руб./шт.'), 'html', {}, 'offers')).toMatch('headerRow');
    expect((await offers(table('', ' руб./шт.'), 'html', { headerRow: 0, priceField: 1 })).listed).toEqual(all);
    expect(await failureOf(table('<tr><th>Уход<th>Балл', ''), 'html', {}, 'offers')).toMatch('NOT_A_FEED');
  });

  test("a product's details are no list", async () => {
    const details = '<table><tr><th>Title<td>Relay<tr><th>Price<td>25<tr><th>Year<td>1999</table>';
    expect(await failureOf(details, 'html', {}, 'offers')).toMatch('NOT_A_FEED');
  });
});

test('codes in full width are stored in ASCII', async () => {
  const { rows } = await csv('Title;Barcode;Cat No;Price', 'Relay;４９８８００６－５５５５５６;ＲＤ－００１;5');
  expect(rows).toMatchObject([{ barcode: '4988006555556', catalog_number: 'RD-001' }]);
});

test('a count in full width is read', async () =>
  expect((await csv('Title;Price;Stock', 'Relay;5;１２')).rows).toMatchObject([{ quantity: 12 }]));
