import { gzipSync } from 'node:zlib';
import * as XLSX from '@e965/xlsx';
import { describe, expect, test } from 'vitest';
import { memorySpool } from '../../shared/base/spool.ts';
import { read as readCsv } from '../../shared/read/formats/table/csv.ts';
import { usualHints } from '../../shared/targets/usual-columns.ts';
import { range, workbook, zip } from '../support/feeds.ts';
import { failureOf, read, rowsOf } from '../support/read.ts';

const offers = (content, type = 'csv', config = {}) => rowsOf(content, type, config, 'offers');

describe('CSV as people save it', () => {
  const clean = [
    { id: '007', title: 'Игла, алмаз', price: 1299.5 },
    { id: '2', title: 'Щётка 12"', price: 5 },
  ];
  test.each([
    ['commas', 'id,title,price\n007,"Игла, алмаз",1299.50\n2,"Щётка 12""",5'],
    ['semicolons and decimal commas', 'ID;Title;Price\r\n007;Игла, алмаз;1 299,50\r\n2;Щётка 12";5\r\n'],
    ['tabs and old Mac line ends', 'id\ttitle\tprice\r007\tИгла, алмаз\t1299,5\r2\tЩётка 12"\t5'],
    ['a sep= line and a byte order mark', '\ufeffsep=|\nid|title|price\n007|Игла, алмаз|1299.5\n2|Щётка 12"|5'],
    [
      'titles, blank rows and a total',
      'Прайс, январь;;\n\n id ; title ; price ;\n;;\n007;Игла, алмаз;1299,5;\n\n2;Щётка 12";5\n;Итого:;1304,5',
    ],
    ['spaces after commas, and ="…"', 'id, title, price\n="007", "Игла, алмаз", 1299.50\n2, "Щётка 12""", 5'],
    ['the header again', 'id;title;price\n007;Игла, алмаз;1299,5\nid;title;price\n2;Щётка 12";5'],
    ['UTF-16', Buffer.from('\ufeffid\ttitle\tprice\n007\tИгла, алмаз\t1299.5\n2\tЩётка 12"\t5', 'utf16le')],
    ['gzip', gzipSync('id;title;price\n007;Игла, алмаз;1299,5\n2;Щётка 12";5')],
    [
      'zip',
      zip({
        'a/list.csv': 'id;title;price\n007;Игла, алмаз;1299,5\n2;Щётка 12";5',
        '__MACOSX/._list.csv': 'x',
        'readme.txt': 'x',
      }),
    ],
  ])('%s', async (_name, csv) => expect(await rowsOf(csv, 'csv')).toMatchObject(clean));

  test('a second header line of units is no record, and may name the currency', async () => {
    expect(await rowsOf('id;title;price;qty\n;;руб.;шт.\n1;A;5;2', 'csv')).toMatchObject([
      { id: '1', price: 5, currency: 'RUB' },
    ]);
  });

  test('short and long rows stay', async () => {
    expect(await rowsOf('id,title,note\n1,A\n2,B,x,extra', 'csv', { fields: [3] })).toMatchObject([
      { id: '1' },
      { id: '2', column_3: 'extra' },
    ]);
  });

  test('a price split by its own comma is rejected, not read as 12', async () => {
    const { rows, warnings } = await read('id,title,price\n1,A,12,50\n2,B,3', 'csv');
    expect(rows).toMatchObject([{ id: '2' }]);
    expect(warnings[0]).toMatch(/row 2.*quotes/);
  });

  test('an ambiguous number or date is settled by its column, or by a setting; else a date is null, and a price a question', async () => {
    const csv = 'id;price;date\n1;1,299;01/02/2025';
    expect(await failureOf(csv, 'csv')).toMatch(/"1,299" \(row 2\) may be 1299 or 1.299. Set "decimal"/);
    const { rows, warnings } = await read(csv, 'csv', { decimal: ',' });
    expect(rows).toMatchObject([{ price: 1.299, published_at: null }]);
    expect(warnings.join()).toMatch(/set dateOrder/);
    const settled = { price: 1299, published_at: '2025-01-02T00:00:00.000Z' };
    expect((await rowsOf(`${csv}\n2;2,499.50;12/31/2025`, 'csv'))[0]).toMatchObject(settled);
    expect(await rowsOf(csv, 'csv', { decimal: '.', dateOrder: 'mdy' })).toMatchObject([settled]);
  });

  test.each([
    ['a file that ends inside a quoted cell', 'id,title\n1,A\n2,"Low Ti', {}, /INVALID_CSV/],
    ['no header', 'Игла;100\nЩётка;200', {}, /INVALID_CONFIG.*headerRow/],
    ['a vanished column', 'id,title\n1,A', { priceField: 'Цена' }, /INVALID_CONFIG.*no column "Цена"/],
    ['two files in a zip', zip({ 'a.csv': 'x', 'b.csv': 'y' }), {}, /NOT_A_FEED.*a\.csv, b\.csv/],
    ['a cut-off gzip', gzipSync('id,title\n1,A').subarray(0, 20), {}, /cannot be unpacked/],
    ['a workbook', workbook({ A: [['id']] }), {}, /INVALID_CSV.*xlsx/],
  ])('%s is refused', async (_name, csv, config, message) =>
    expect(await failureOf(csv, 'csv', config)).toMatch(message),
  );
});

describe('a CSV that is fused or cut', () => {
  const isWhole = async (csv) => {
    const feed = await readCsv(
      { body: memorySpool().append(csv) },
      { settings: {}, hints: usualHints, warn: () => {} },
    );
    return !feed.partial && [...feed.records].every(({ problem }) => !problem);
  };

  test.each([
    ['an inch mark closes it', '1;"Low;LP;10\n2;Relay;LP;20\n3;Ember;12";30\n'],
    ['a quoted cell follows', '1;"Low;LP;10\n2;"Relay; live";LP;20\n3;Ember;LP;30\n'],
    ['nothing closes it', '1;"Low;LP;10\n2;Relay;LP;20\n3;Ember;LP;30\n'],
    ['it closes in its own row', '1;"Low;12";10\n2;Relay;LP;20\n3;Ember;LP;30\n'],
    ['there are two', '1;"Low;LP;10\r\n2;"Relay;LP;20\r\n3;Ember;7";30\r\n'],
  ])('a stray quote is text when %s', async (_name, body) => {
    for (const delimiter of [';', '\t']) {
      const csv = `id;title;format;price\n${body}`.replaceAll(';', delimiter);
      const { rows, warnings } = await read(csv, 'csv');
      expect(rows).toMatchObject([{ title: '"Low', price: 10 }, { price: 20 }, { price: 30 }]);
      expect(warnings[0]).toMatch(/line 2: a quote/);
      expect(await isWhole(csv)).toBe(true);
    }
  });

  test('a cell of several lines stays one cell, whatever commas it holds', async () => {
    const csv = 'id,title,description\n1,A,"Red\nloud, long, live\nsay ""hi"", then, go"\n2,"B\nb",x\n';
    expect(await read(csv, 'csv')).toMatchObject({ rows: [{ id: '1' }, { title: 'B b' }], warnings: [] });
    expect(await isWhole(csv)).toBe(true);
  });

  test('lines that may be rows or one cell are no whole read', async () => {
    expect(await isWhole('title\n"Low\nRelay\nEmber 12"\n')).toBe(false);
  });

  test.each([
    ['3;C;9', false],
    ['3;C;9\n', false],
    ['3', false],
    ['3;C;95;', true],
    ['Итого;20', true],
    ['Prices include tax\n', true],
  ])('with the last row %j, whole is %s', async (last, whole) =>
    expect(await isWhole(`id;title;price;tags\n1;A;10;x\n2;B;10;\n${last}`)).toBe(whole),
  );

  test('a price that may be cut is not stored', async () => {
    expect(await rowsOf('id;title;price;tags\n1;A;10;x\n2;B;10;\n3;C;9', 'csv')).toHaveLength(2);
  });
});

describe('tables that would cost far more than their size', () => {
  test('columns beyond the limit are dropped, with a warning only if they hold anything', async () => {
    const blanks = ','.repeat(600);
    const { tables, warnings } = await read(`id,title\n1,A${blanks}\n2,B${blanks}lost\n`, 'csv');
    expect(tables[0].columns).toHaveLength(500);
    expect(warnings).toEqual(['row 3: values beyond column 500 were not read']);
  });

  test('repeated headers are numbered', async () => {
    const { tables } = await read(`id,title,x_2,${range(20_000).fill('x')}\n1,A\n`, 'csv');
    expect(tables[0].columns.slice(2, 6)).toEqual(['x_2', 'x', 'x_3', 'x_4']);
  });

  test('a link and a merge may cover the whole sheet', async () => {
    const archive = XLSX.CFB.read(
      workbook({
        A: [
          ['Title', 'Price'],
          ['Зима', 5],
        ],
      }),
      { type: 'buffer' },
    );
    const sheet = XLSX.CFB.find(archive, 'sheet1.xml');
    const extras =
      '<mergeCells><mergeCell ref="B2:XFD1048576"/></mergeCells><hyperlinks><hyperlink ref="A1:XFD1048576" location="A!A1"/><hyperlink ref="A4000000000" location="A!A1"/></hyperlinks>';
    sheet.content = Buffer.from(sheet.content.toString().replace('</sheetData>', `$&${extras}`));
    const book = XLSX.CFB.write(archive, { type: 'buffer', fileType: 'zip' });
    expect(await offers(book, 'xlsx')).toMatchObject([{ title: 'Зима', price: 5 }]);
  });
});

describe('price lists', () => {
  const sheets = {
    Обложка: [['Прайс-лист'], ['Телефон', '000-00-00'], ['Цена', 'с НДС']],
    LP: [
      ['Новинки'],
      [],
      ['UPS', 'Исполнитель', 'Album', 'QUAN', 'Price, EURO'],
      ['Рок'],
      [36000291452, 'Север', 'Зима', '10+', 19.9],
    ],
    CD: [
      ['Artist', 'Название', 'Status', 'цена'],
      ['Юг', 1984, 'SOLD OUT', '1\u00a0500 руб.'],
    ],
  };

  test.each(['xlsx', 'xls'])('every sheet with stock is read from %s, and the cover is not', async (bookType) => {
    const { rows, tables } = await read(
      zip({ [`list.${bookType}`]: workbook(sheets, bookType) }),
      'xlsx',
      {},
      'offers',
    );
    expect(rows).toMatchObject([
      {
        barcode: '036000291452',
        artist: 'Север',
        title: 'Зима',
        quantity: 10,
        price: 19.9,
        currency: 'EUR',
        available: true,
      },
      { artist: 'Юг', title: '1984', quantity: 0, price: 1500, currency: 'RUB', available: false },
    ]);
    expect(tables).toMatchObject([
      { sheet: 'LP', headerRow: 3, mapping: { priceField: 'Price, EURO' } },
      { sheet: 'CD' },
    ]);
  });

  test('formulas give their saved result, and a number format may name the currency', async () => {
    const book = workbook(
      {
        A: [
          ['Title', 'Price'],
          ['Зима', 0],
        ],
      },
      'xlsx',
      ({ A }) => {
        A.B2 = { t: 'n', f: '1.1*1.122', v: 1.1 * 1.122, z: '[$€-407] #,##0.00' };
      },
    );
    expect(await offers(book, 'xlsx')).toMatchObject([{ price: 1.2342, currency: 'EUR' }]);
  });

  test('a leading zero is restored only when the check digit holds', async () => {
    const rows = await offers('Title;Barcode\nA;36000291452\nB;36000291453\nC;0 36000 29145 2\nD;-\nE;36.000.291.452');
    expect(rows.map(({ barcode }) => barcode)).toEqual([
      '036000291452',
      '36000291453',
      '036000291452',
      null,
      '036000291452',
    ]);
  });

  test('the surest header wins, and a column can be turned off', async () => {
    const csv =
      'Artist ID;Artist;Label code;Old price;Price;Sleeve Condition;Media Condition;Genre\n1;Юг;LC 1;9;5;G;VG+;Rock, Pop';
    const config = { titleField: 0, styleField: null };
    expect(await offers(csv, 'csv', config)).toMatchObject([
      { artist: 'Юг', label: null, price: 5, condition: 'VG+', styles: [] },
    ]);
  });

  test.each([
    ['2,000', 2],
    ['>5', 5],
    ['3 шт.', 3],
    ['нет', 0],
    ['в наличии', 1],
    ['', null],
    ['ask', null],
    ['-2', 0],
  ])('a stock of %j is %s', async (text, quantity) =>
    expect(await offers(`Title;Цена;На складе\nA;5;${text}`)).toMatchObject([{ quantity }]),
  );

  test("two equal rows are two copies, unless the seller's id makes them one", async () => {
    const csv = 'Код;Title;Цена\n7;A;5\n7;A;5\n7;A;6';
    expect(await offers(csv)).toMatchObject([{}, {}, { quantity: 1 }]);
    expect(await offers(csv, 'csv', { idField: 'Код' })).toMatchObject([{ price: 5 }, { price: 6 }]);
  });

  test('a list with no column of titles is refused, not rejected row by row', async () => {
    expect(await failureOf('Artist;Werk;Notiz;Price\nЮг;Зима;rot;5', 'csv', {}, 'offers')).toMatch(
      /INVALID_CONFIG.*titleField.*Werk/,
    );
  });

  test.each([
    ['text', '502 Bad Gateway', {}, /INVALID_SPREADSHEET/],
    ['half a workbook', workbook(sheets).subarray(0, 5000), {}, /INVALID_SPREADSHEET/],
    ['half a legacy workbook', workbook(sheets, 'xls').subarray(0, 3000), {}, /INVALID_SPREADSHEET/],
    ['an unknown sheet', workbook(sheets), { sheet: 'MC' }, /INVALID_CONFIG.*"LP", "CD"/],
  ])('%s is refused', async (_name, book, config, message) =>
    expect(await failureOf(book, 'xlsx', config, 'offers')).toMatch(message),
  );
});

test('a huge header is cut short, since every record repeats it', async () => {
  const { tables } = await read(`title;${'я'.repeat(5000)}\nЗима;1\n`, 'csv', { headerRow: 1 });
  expect(tables[0].columns).toEqual(['title', 'я'.repeat(500)]);
});
