import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { problemOf } from '../../shared/base/errors.ts';
import { labelsIn } from '../../shared/targets/catalogue/offers/credits.ts';
import { workbook } from '../support/feeds.ts';
import { failureOf, read, rowsOf } from '../support/read.ts';

/** The offers of a list, which must not change once the mapping that was found is saved with the source. */
async function offers(content, type = 'csv', config = {}) {
  const { rows, tables } = await read(content, type, config, 'offers');
  if (tables.length === 1) {
    const saved = { headerRow: tables[0].headerRow, ...tables[0].mapping, ...config };
    expect(await rowsOf(content, type, saved, 'offers')).toEqual(rows);
  }
  return rows;
}

/** A list with these columns after its titles. Rows are written "1;2 | 3;4". */
const list = (headers, rows) =>
  `${[`Title;${headers}`, ...rows.split(' | ').map((row, index) => `T${index};${row}`)].join('\n')}\n`;
const each = (key, values) => values.map((value) => ({ [key]: value }));
const questionOf = (content, type = 'csv') =>
  read(content, type, {}, 'offers').then(
    () => undefined,
    (error) => problemOf(error).question,
  );
const fixture = (name) => readFileSync(`test/fixtures/cases/${name}`);

test.each(JSON.parse(fixture('tables.json').toString()))(
  '$file: $why',
  async ({ file, type, target, config, error, expect: rows }) => {
    if (error) expect(await failureOf(fixture(file), type, config, target)).toMatch(error);
    else if (target === 'offers') expect(await offers(fixture(file), type, config)).toMatchObject(rows);
    else expect(await rowsOf(fixture(file), type, config, target)).toMatchObject(rows);
  },
);

describe('the price', () => {
  test.each([
    ['Старая цена;Цена', '12;10', [10]],
    ['Price (old);Price (new)', '12;10', [10]],
    ['Was;Now', '12;10', [10]],
    ['Закупочная цена;Розничная цена', '5;10', [10]],
    ['Cost price;Shipping price;Total price;Unit price', '5;2;24;10', [10]],
    ['Цена с доставкой;Год', '10;1999', [10]],
    ['Стоимость;Цена;Кол-во', '20;10;2', [10]],
    ['RRP;Your price', '15;10', [10]],
    ['Цена от 10 шт;Цена, руб.', '8;10', [10]],
    ['Цена;Цена по акции', '10; | 12;9 | 7;0 | 8;-', [10, 9, 7, 8]],
    ['Цена;Акция', '10; | 12;9', [10, 9]],
    ['Price;Sale', '10;1 | 12;0', [10, 12]],
    ['Price;Discount price %', '10;5', [10]],
    ['Price;Retail price', ';10 | ;12', [10, 12]],
    ['Price type;Price code;Цена', 'A;1;10', [10]],
    ['Цена;Цена опт', '10;10 | 12;12', [10, 12]],
    ['Ескі баға;Бағасы', '12;10', [10]],
    ['Einkaufspreis;Alter Preis;Verkaufspreis', '5;12;10', [10]],
    ["Prix d'achat;Prix de vente", '5;10', [10]],
    ['Precio normal;Precio rebajado', '12;10 | 7;', [10, 7]],
  ])('of %s', async (headers, rows, prices) =>
    expect(await offers(list(headers, rows))).toMatchObject(each('price', prices)),
  );

  test.each([
    'Wholesale;Retail',
    'Price USD;Price EUR',
    'Цена;Оптовая цена',
    'Цена 1;Цена 2',
    'Цена без НДС;Цена с НДС',
  ])('%s is a question, and each answer is a setting', async (headers) => {
    const csv = list(headers, '7;9 | 11;14');
    const { setting, candidates } = await questionOf(csv);
    expect(candidates).toMatchObject([{ samples: ['7', '11'] }, { label: headers.split(';')[1] }]);
    expect(await offers(csv, 'csv', { [setting]: candidates[1].value })).toMatchObject(each('price', [9, 14]));
  });

  test('an answer holds for sheets that head their prices otherwise', async () => {
    const book = workbook({
      LP: [
        ['Title', 'Опт', 'Розница'],
        ['A', 7, 9],
      ],
      CD: [
        ['Title', 'Price'],
        ['B', 3],
      ],
    });
    const { candidates } = await questionOf(book, 'xlsx');
    expect(await offers(book, 'xlsx', { priceField: candidates[1].value })).toMatchObject(each('price', [9, 3]));
  });

  test('a mapping saved in a week with no sale still finds the next sale', async () => {
    const { tables } = await read(list('Sale price;Regular price', ';10'), 'csv', {}, 'offers');
    expect(await offers(list('Sale price;Regular price', '8;10'), 'csv', tables[0].mapping)).toMatchObject([
      { price: 8 },
    ]);
  });
});

describe('the stock', () => {
  test.each([
    ['Кол-во в коробке;Остаток', '25;0 | 25;3', [0, 3]],
    ['Number of LPs;LPs in stock', '2;0 | 1;3', [0, 3]],
    ['Цена;Доступно для заказа', '5;0 | 5;3', [0, 3]],
    ['Основной склад;Магазин', '0;2 | 1;1', [2, 2]],
    ['Магазин;Остаток', '7;2', [2]],
    ['Disc count;Qty', '2;0 | 1;3', [0, 3]],
    ['Количество пластинок;Год', '2;1999', [1]],
    ['Кол-во;Остаток', ';0 | ;3', [0, 3]],
    ['Кол-во;Наличие', '0;есть | 0;нет', [1, 0]],
    ['Order qty;Qty available', '1;0 | 2;3', [0, 3]],
    ['Остаток;Резерв;Доступно', '5;5;0 | 4;1;3', [0, 3]],
    ['Склад 1;Склад 2', '1;1 | 0;0 | ;4', [2, 0, 4]],
    ['Qty London;Qty Leeds', '0;2 | 1;1', [2, 2]],
    ['Наличие Алматы;Наличие Астана', 'нет;есть | нет;нет', [1, 0]],
    ['Остаток Алматы;Остаток Астана;Остаток всего', '1;2;3 | 0;0;0', [3, 0]],
    ['Stock;Stock A;Stock B', '3;1;2 | 1;0;1', [3, 1]],
    ['Остаток Алматы;Остаток Астана;Остаток в пути', '1;2;9', [3]],
    ['Qty;Status', '2;Reserved | 2;For Sale | 0;For Sale | 2;', [0, 2, 0, 2]],
    ['Кол-во;Наличие', '2;нет | 3;да', [0, 3]],
    ['Price;Sold', '5;yes | 5;no | 5; | 5;x | 5;12.03.2025', [0, 1, 1, 0, 0]],
    ['Stock;Sold', '4;12 | 1;1', [4, 1]],
    ['Stock;Published;Tax status;Sold individually?', "4;1;taxable;1 | 4;'-1;none;0", [4, 0]],
    ['Price;Статус', '5;Новинка | 5;В наличии | 5;На проверке', [1, 1, 0]],
    ['Бағасы;Қалдық', '5;0 | 5;2', [0, 2]],
    ['Preis;Lagerbestand', '5;0 | 5;2', [0, 2]],
    ['Price;;Genre;Count', '5;;Jazz;150 | 5;;Rock;20 | 5;;; | 5;;;', [1, 1, 1, 1]],
  ])('of %s', async (headers, rows, quantities) =>
    expect(await offers(list(headers, rows))).toMatchObject(
      quantities.map((quantity) => ({ quantity, available: quantity > 0 })),
    ),
  );

  test('a status that is not understood is not for sale, and says how to ignore it', async () => {
    const csv = list('Price;Status', '5;Damaged');
    expect(await read(csv, 'csv', {}, 'offers')).toMatchObject({
      rows: [{ available: false }],
      warnings: [expect.stringMatching(/"Damaged".*statusField/)],
    });
    expect(await offers(csv, 'csv', { statusField: null })).toMatchObject([{ available: true }]);
  });

  test.each(['Остаток на 01.03;Остаток на 08.03', 'Stock;Inventory', 'Остаток Алматы;Наличие Алматы'])(
    '%s is a question',
    async (headers) => expect(await questionOf(list(headers, '5;2 | 3;0'))).toMatchObject({ setting: 'quantityField' }),
  );

  test('a warehouse that left the file is refused by name', async () => {
    const config = { quantityField: ['Склад 1', 'Склад 2'] };
    expect(await failureOf(list('Склад 1', '5'), 'csv', config, 'offers')).toMatch(/no column "Склад 2"/);
  });
});

describe('offers that are no table', () => {
  test.each([
    [
      { price: 10, sold: true },
      { price: 10, available: false },
    ],
    [
      { oldPrice: 12, cost: 3, price: 10, inStock: false, quantity: 2 },
      { price: 10, quantity: 0 },
    ],
    [
      { regular_price: 12, sale_price: '', stock_status: 'outofstock' },
      { price: 12, available: false },
    ],
    [
      { price: 12, salePrice: 9, track_count: 11, published: '2020-01-01' },
      { price: 9, quantity: 1 },
    ],
    [
      { price: { amount: 10, currency: 'EUR' }, artist: { id: 1, name: 'Reed' } },
      { price: 10, currency: 'EUR', artist: 'Reed' },
    ],
    [{ stock: { almaty: 0, astana: 3 } }, { quantity: 3 }],
  ])('%j', async (record, offer) =>
    expect(await offers(JSON.stringify([{ title: 'Ash', ...record }]), 'json')).toMatchObject([offer]),
  );

  test('two prices are a question', async () => {
    const json = JSON.stringify([{ title: 'Ash', wholesale_price: 7, retail_price: 9 }]);
    expect(await questionOf(json, 'json')).toMatchObject({ candidates: [{ samples: ['7'] }, { samples: ['9'] }] });
  });

  test('a Yandex offer has its flag, its count and its price', async () => {
    const offer = (flag) =>
      `<offer id="${flag}" available="${flag}"><name>Ash</name><oldprice>12</oldprice><price>9</price><count>3</count></offer>`;
    const yml = `<yml_catalog><shop><offers>${offer(true)}${offer(false)}</offers></shop></yml_catalog>`;
    expect(await offers(yml, 'xml')).toMatchObject([{ price: 9, quantity: 3 }, { quantity: 0 }]);
  });
});

describe('names', () => {
  test.each([
    ['Исполнитель - Альбом', 'AC/DC - Live - 1992', { artist: 'AC/DC', title: 'Live - 1992' }],
    ['Title / Artist', 'Ash / Reed', { artist: 'Reed', title: 'Ash' }],
    ['Artist & Title', 'Ash', { artist: null, title: 'Ash' }],
  ])('%s', async (header, cell, offer) => expect(await offers(`${header};Price\n${cell};5`)).toMatchObject([offer]));

  test('any column is split when it is mapped as both', async () => {
    const config = { artistField: 'Name', titleField: 'Name' };
    expect(await offers('Name;Price\nReed – Ash;5', 'csv', config)).toMatchObject([{ artist: 'Reed', title: 'Ash' }]);
  });

  test('placeholders and marks are no part of a name', async () => {
    const csv = list(
      'Artist;Label',
      'Unknown Artist;Not On Label (Reed Self-released) | Reed* & Finch*;н/д | *NSYNC;Volna, Volna',
    );
    expect(await offers(csv)).toMatchObject([
      { artist: null, label: null },
      { artist: 'Reed & Finch', label: null },
      { artist: '*NSYNC', label: 'Volna' },
    ]);
  });

  test('a list of labels is several', () =>
    expect(labelsIn('Volna, Reed, Inc., Tide (Almaty, KZ), Volna')).toEqual([
      'Volna',
      'Reed, Inc.',
      'Tide (Almaty, KZ)',
    ]));

  test('two columns of titles are a question', async () =>
    expect(await questionOf(list('Album;Price', 'Ash;5'))).toMatchObject({ setting: 'titleField' }));

  test('entities know Artist Name and Aliases', async () =>
    expect(await rowsOf('ID,Artist Name,Aliases\n1,Reed,The Reed', 'csv', {}, 'entities')).toMatchObject([
      { name: 'Reed', synonyms: ['The Reed'] },
    ]));
});

describe("shops' exports", () => {
  test("a WooCommerce product's variations are the offers", async () => {
    const csv = `ID,Type,SKU,Name,In stock?,Stock,Regular price,Parent,Brands
1,variable,,Ash,1,4,,,Volna
2,variation,A-1,Ash - red,1,parent,10,id:1,
3,variation,A-2,Ash - blue,0,,12,id:1,
`;
    expect(await offers(csv)).toMatchObject([
      { price: 10, quantity: 4, label: 'Volna' },
      { price: 12, available: false },
    ]);
  });

  test("a Shopify variant takes its product's title and status", async () => {
    const csv = 'Handle,Title,Variant Inventory Qty,Variant Price,Status\nash,Ash,2,10,draft\nash,,3,12,\n';
    expect(await offers(csv)).toMatchObject([{ available: false }, { title: 'Ash', price: 12, available: false }]);
  });
});

describe('finding the table', () => {
  test.each([
    ['with the names above', 'Альбом;Цена;;Остаток;\n;старая;новая;Алматы;Астана'],
    ['with the names below', ';Цена;;Остаток;\nАльбом;старая;новая;Алматы;Астана'],
    ['with a group of one price', 'Альбом;Закупка;Розничная;Остаток;\n;Цена;Цена;Алматы;Астана'],
    ['under a title', 'Прайс;;;;\nАльбом;Цена;;Остаток;\n;старая;новая;Алматы;Астана'],
  ])('a header of two rows %s', async (_name, header) =>
    expect(await offers(`${header}\nМаяк;12;10;1;2\nСтепь;9;7;0;0\n`)).toMatchObject([
      { title: 'Маяк', price: 10, quantity: 3 },
      { price: 7, quantity: 0 },
    ]),
  );

  test.each([
    'Reed;Ash;10 EUR\nBand of Reeds;Album 1700;12 EUR\nReed;Coal;9 EUR',
    'Reed;Ash;10;В наличии\nReed;Coal;12;В наличии',
    'Reed;Ash;договорная;В наличии\nReed;Coal;12;В наличии',
    'Reed;Ash;LP\nBand of Reeds;Album 1700;LP\nReed;Coal;LP',
  ])('no record of %j is taken for the header', async (csv) => {
    const config = { artistField: 0, titleField: 1, priceField: null, quantityField: null };
    expect(await failureOf(csv, 'csv', config, 'offers')).toMatch(/INVALID_CONFIG.*headerRow/);
    expect(await offers(csv, 'csv', { ...config, headerRow: 0 })).toHaveLength(csv.split('\n').length);
  });

  test('a header may hold years', async () =>
    expect(await rowsOf('id;title;2024;2025\n1;A;5;6', 'csv')).toMatchObject([{ id: '1' }]));

  test('sheet may be a list', async () => {
    const sheets = Object.fromEntries(
      ['A', 'B', 'C'].map((name) => [
        name,
        [
          ['Title', 'Price'],
          [name, 5],
        ],
      ]),
    );
    expect(await offers(workbook(sheets), 'xlsx', { sheet: ['A', 3] })).toMatchObject(each('title', ['A', 'C']));
  });

  test("a title's link may be the address, and a formula may give it", async () => {
    const book = workbook(
      {
        A: [
          ['id', 'title'],
          [1, 'Ash'],
          [2, 'Coal'],
        ],
      },
      'xlsx',
      ({ A }) => {
        A.B2.l = { Target: 'https://shop.example/?a=1&b=2' };
        A.B3.f = 'HYPERLINK("https://shop.example/2","Coal")';
      },
    );
    expect(await rowsOf(book, 'xlsx', { urlField: 'title' })).toMatchObject([
      { title: 'Ash', url: 'https://shop.example/?a=1&b=2' },
      { title: 'Coal', url: 'https://shop.example/2' },
    ]);
  });

  test('an HTML table named .xls may have a title, entities and merged cells', async () => {
    const html = `<!DOCTYPE html><body><TABLE style='a:b;c:d'><tr><td colspan=3>Прайс</td></tr>
      <thead><tr><th>Artist</th><th><b>Title</b></th><th>Price</th></tr></thead>
      <tr><td rowspan="2">Reed &amp; Co</td><td>Ash</td><td>1&#160;500&nbsp;&euro;</td></tr>
      <tr><td>Coal</td><td>7</td></tr></TABLE>`;
    expect(await offers(html, 'xlsx')).toMatchObject([
      { artist: 'Reed & Co', title: 'Ash', price: 1500, currency: 'EUR' },
      { artist: 'Reed & Co', title: 'Coal', price: 7 },
    ]);
  });

  test.each([
    ['a login page', '<html><table><tr><td>Name</td><td><input type="password"></td></tr></table></html>'],
    ['half a table', '<table><tr><td>Title</td><td>Price</td></tr><tr><td>Ash</td><td>5</td></tr><tr><td>Co'],
  ])('%s named .xls is refused', async (_name, html) =>
    expect(await failureOf(html, 'xlsx', {}, 'offers')).toMatch(/INVALID_SPREADSHEET/),
  );
});
