import { describe, expect, test } from 'vitest';
import { problemOf } from '../../shared/base/errors.ts';
import { range } from '../support/feeds.ts';
import { failureOf, read, rowsOf } from '../support/read.ts';

/** Rows are written "a;b | c;d". */
const csv = (rows) => `${rows.split(' | ').join('\n')}\n`;

/** The setting that is asked for, and then the answers. */
const asked = (...input) =>
  read(...input).then(
    () => undefined,
    (error) => {
      const { setting, candidates } = problemOf(error).question;
      return [setting, ...candidates.map(({ value }) => value)];
    },
  );

describe('stock under an unknown header', () => {
  const list = (numbers) => csv(`Title;Price;Kpl | ${numbers.map((number) => `Ash;5;${number}`).join(' | ')}`);

  test.each([[[120, 340, 1500]], [[12000, 45000, 30000]], [range(90).map((row) => 100 * (1 + ((row * 7) % 15)))]])(
    'is a question however large it is: %#',
    async (counts) => expect(await asked(list(counts), 'csv', {}, 'offers')).toEqual(['quantityField', 'Kpl', null]),
  );

  test.each([[[52764, 49958, 25869]], [range(20).map((row) => (row % 3 ? 180 : 140))]])(
    'is neither a serial number nor one of a few weights: %#',
    async (numbers) => expect(await asked(list(numbers), 'csv', {}, 'offers')).toBeUndefined(),
  );

  test('is not looked for where the status holds counts', async () => {
    const rows = csv('Title;Price;Availability;Hylly | Ash;5;14;2 | Coal;7;3;1');
    expect(await rowsOf(rows, 'csv', {}, 'offers')).toMatchObject([{ quantity: 14 }, { quantity: 3 }]);
  });
});

describe('documents that are no table', () => {
  test.each([
    ['json', '[{"id": "a", "name": "Ash", "hinta": "6 €"}, {"id": "b", "name": "Coal", "hinta": "8 €"}]'],
    ['yaml', '- {id: a, name: Ash, hinta: 6 €}\n- {id: b, name: Coal, hinta: 8 €}'],
    ['xml', '<l><i><name>Ash</name><hinta>6 €</hinta></i><i><name>Coal</name><hinta>8 €</hinta></i></l>'],
  ])('are asked about a key that looks like their price: %s', async (type, text) => {
    const config = type === 'xml' ? { itemPath: 'l.i' } : {};
    expect(await asked(text, type, config)).toEqual(['priceField', 'hinta', null]);
    expect(await rowsOf(text, type, { ...config, priceField: 'hinta' })).toMatchObject([{ price: 6 }, { price: 8 }]);
    expect(await asked(text, type, { ...config, fields: ['hinta'] })).toBeUndefined();
  });

  test('are asked about the title and the currency of what has a price', async () => {
    const json =
      '[{"id": "a", "nimi": "Ash", "price": 6, "val": "EUR"}, {"id": "b", "nimi": "Coal", "price": 8, "val": "EUR"}]';
    expect((await asked(json, 'json'))?.slice(0, 2)).toEqual(['titleField', 'nimi']);
    expect(await asked(json, 'json', { titleField: 'nimi' })).toEqual(['currencyField', 'val', null]);
  });

  test('are not asked about numbers that nothing shows to be prices', async () => {
    const posts = range(9).map((id) => ({ id, title: `Post ${id}`, userId: 3, likes: id * 17, lat: `43.2${id}` }));
    expect(await asked(JSON.stringify(posts), 'json')).toBeUndefined();
  });
});

test('prices beside words that all repeat are not stored without a title', async () => {
  const rows = `Väri;Sarja;Price | ${range(8)
    .map((row) => `${row % 2 ? 'Red' : 'Blue'};Stone;${row + 40}`)
    .join(' | ')}`;
  expect(await asked(csv(rows), 'csv')).toEqual(['titleField', 'Väri', 'Sarja']);
});

test('"Cat" over categories is no catalogue number', async () => {
  const rows = csv('Cat;Title;Price | Giochi;Ash;5 | Giochi;Coal;7 | Informatica;Dust;9');
  expect((await rowsOf(rows, 'csv', {}, 'offers'))[0].catalog_number).toBeNull();
});

describe('a group that has a price', () => {
  const titles = async (rows) => (await rowsOf(csv(rows), 'csv', {}, 'offers')).map(({ title }) => title).join('');

  test.each([
    [
      'no code',
      'Код;Товар;Цена;Остаток | ;Чай;70;2 | A-1;А;50;1 | A-2;Б;90;1 | ;Кофе;80;4 | A-3;В;80;2 | A-4;Г;80;2',
      'АБВГ',
    ],
    ['a sum of prices', 'Товар;Цена;Остаток | А;50;1 | Б;90;1 | Чай;140;2 | В;70;2 | Г;80;2 | Кофе;150;4', 'АБВГ'],
    [
      'nothing but its stock',
      'Товар;Цена;Остаток | Чай;70;46 | А;50;30 | Б;90;16 | Кофе;80;19 | В;80;7 | Г;80;12 | Мёд;9;33 | Д;9;8 | Е;9;25',
      'АБВГДЕ',
    ],
  ])('is told by %s', async (_sign, rows, goods) => expect(await titles(rows)).toBe(goods));

  test('is not seen in small counts that add up by chance', async () => {
    const rows = 'Товар;Цена;Остаток | А;50;2 | Б;90;1 | В;70;1 | Г;80;3 | Д;60;2 | Е;40;1';
    expect(await titles(rows)).toBe('АБВГДЕ');
  });
});

describe('a currency beside the records', () => {
  const currencyOf = async (around, config = {}, price = '5') => {
    const xml = `<shop>${around}<items><item><name>Ash</name><price>${price}</price></item></items></shop>`;
    return (await rowsOf(xml, 'xml', { itemPath: 'shop.items.item', ...config }, 'offers'))[0].currency;
  };

  test.each([
    ['<currency code="KZT"/>', 'KZT'],
    ['<currency>KZT</currency>', 'KZT'],
    ['<currency id="CAD" symbol="$" rate="1"/>', 'CAD'],
    ['<currency code="USD" rate="470"/>', null],
    ['<currency code="KZT"/><currency code="USD"/>', null],
    ['<seller><currency>USD</currency></seller>', null],
  ])('%s gives %s', async (around, currency) => expect(await currencyOf(around)).toBe(currency));

  test("gives way to the price's own, and to the source's", async () => {
    expect(await currencyOf('<currency code="KZT"/>', {}, '5 EUR')).toBe('EUR');
    expect(await currencyOf('<currency code="KZT"/>', { currency: 'RUB' })).toBe('RUB');
  });

  test('is read in JSON too', async () => {
    const json = '{"meta": {"currency": "KZT"}, "items": [{"name": "Ash", "price": 5}]}';
    expect(await rowsOf(json, 'json')).toMatchObject([{ price: 5, currency: 'KZT' }]);
  });
});

describe('XML records inside records of their name', () => {
  const ash = '<node><name>Ash</name><price>5</price></node>';
  const tree = (inner) => `<all><node><name>Audio</name>${inner}</node></all>`;

  test.each([
    [ash, 'node'],
    [ash + ash.replace('Ash', 'Coal'), 'node'],
    [`<children>${ash}</children>`, 'children.node'],
    [`<nodes>${ash}</nodes>`, 'nodes.node'],
  ])('are refused until the source says what they are: %s', async (inner, path) => {
    expect(await failureOf(tree(inner), 'xml', { itemPath: 'all.node' })).toContain(`"itemPath" to all.node.${path}.`);
    expect((await rowsOf(tree(inner), 'xml', { itemPath: `all.node.${path}` }))[0]).toMatchObject({ price: 5 });
    expect(await rowsOf(tree(inner), 'xml', { itemPath: 'all.node', fields: [path] })).toMatchObject([
      { title: 'Audio' },
    ]);
  });

  test.each([
    tree('<node>a</node><node>b</node>'),
    tree(`<related>${ash}</related>`),
    `<all><node>${ash}</node></all>`,
  ])('are not seen in %s', async (xml) => expect(await rowsOf(xml, 'xml', { itemPath: 'all.node' })).toHaveLength(1));
});

test.each([
  ['csv', csv('name;description;short_description | Ash;;Grey | Coal;Long;Black')],
  [
    'json',
    '[{"name": "Ash", "description": "", "short_description": "Grey"}, {"name": "Coal", "description": "Long"}]',
  ],
])('a blank description gives way to the short one: %s', async (type, text) => {
  const rows = await rowsOf(text, type, { fields: '*' });
  expect(rows).toMatchObject([{ content: 'Grey' }, { content: 'Long' }]);
  expect(rows[1]).not.toHaveProperty('description');
});

test.each([
  ['csv', (codes) => csv(`sku;name | ${codes.map((code, row) => `${code};Ash ${row}`).join(' | ')}`)],
  ['json', (codes) => JSON.stringify(codes.map((sku, row) => ({ sku, name: `Ash ${row}` })))],
])('a code is reported as idField only if it does not repeat: %s', async (type, list) => {
  expect((await read(list(['A1', 'B2', 'C3']), type)).tables[0].mapping.idField).toBe('sku');
  const { rows, tables } = await read(list(['A1', 'A1', 'C3']), type);
  expect(rows).toHaveLength(3);
  expect(tables[0].mapping).not.toHaveProperty('idField');
  expect(tables[0].alsoRead).toEqual(['sku']);
});

test.each([
  ['Variant Inventory Tracker', '', 'shopify'],
  ['manage_stock', 'false', 'true'],
  ['inventory_tracking', 'none', 'product'],
])('a count of 0 says nothing where %s is "%s"', async (header, off, on) => {
  const list = csv(`Title;Price;Stock;${header} | Ash;5;0;${off} | Coal;7;0;${on} | Elm;9;4;${on}`);
  expect(await rowsOf(list, 'csv', {}, 'offers')).toMatchObject([
    { quantity: null, available: true },
    { quantity: 0, available: false },
    { quantity: 4, available: true },
  ]);
});

test.each([
  ['Title;Price;Inventory Tracker;Inventory Qty | Ash;5;;0 | Elm;9;shopify;4', 'Inventory Qty', true],
  ['Title;Price;Inventory Tracker;Inventory Qty;Остаток | Ash;5;;0;0 | Elm;9;shopify;4;2', 'Остаток', false],
])('a tracker speaks only of the shop’s own count: %s', async (list, quantityField, available) => {
  expect((await rowsOf(csv(list), 'csv', { quantityField }, 'offers'))[0]).toMatchObject({ available });
});

test.each(['URL изображения 1', 'Ссылки на фото', 'Ссылка на обложку', 'Photo URL 1', 'Picture1', 'Image Src'])(
  '%s heads the picture',
  async (header) => {
    const list = csv(`Title;Price;Фото 2;${header} | Ash;5;https://a.example/2;https://a.example/1`);
    expect(await rowsOf(list, 'csv', {}, 'offers')).toMatchObject([{ image_url: 'https://a.example/1' }]);
  },
);

test('Ссылки heads the link', async () => {
  expect(await rowsOf(csv('Название;Ссылки | Ash;https://a.example/1'), 'csv')).toMatchObject([
    { url: 'https://a.example/1' },
  ]);
});

test.each(['MRP', 'M.R.P.', 'Maximum Retail Price', 'RRP'])('%s is neither the price nor the stock', async (header) => {
  const list = csv(`Name;${header};Selling Price | Ash;1999;499 | Coal;799;699`);
  expect(await rowsOf(list, 'csv', {}, 'offers')).toMatchObject([{ price: 499, quantity: 1 }, { price: 699 }]);
});

test('a document of generic XML keeps a price deep inside it as a field, and an offer is asked about it', async () => {
  const xml = '<l><i><name>Ash</name><cityprices><cityprice city="1">5</cityprice></cityprices></i></l>';
  expect(await rowsOf(xml, 'xml', { itemPath: 'l.i' })).toMatchObject([{ cityprices_cityprice: '5' }]);
  expect(await asked(xml, 'xml', { itemPath: 'l.i' }, 'offers')).toEqual(['priceField', 'cityprices.cityprice', null]);
});
