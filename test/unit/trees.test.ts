import { describe, expect, test } from 'vitest';
import { range } from '../support/feeds.ts';
import { failureOf, read, rowsOf } from '../support/read.ts';

const idsOf = async (...input) => (await rowsOf(...input)).map(({ id }) => id);

test.each([
  ['a list', '[{"id":1},{"id":2}]'],
  ['the only list of records', '{"total":2,"errors":[],"tags":["a"],"items":[{"id":1},{"id":2}]}'],
  ['a list inside an envelope', '{"data":{"items":[{"id":1},{"id":2}]},"meta":{"page":1}}'],
  ['a dictionary', '{"1":{"title":"A"},"2":{"title":"B"}}'],
  ['JSON Lines', '{"id":1}\r\n\r\n{"id":2}\r\n'],
])('JSON records are found in %s', async (_name, json) => expect(await idsOf(json, 'json')).toEqual(['1', '2']));

test.each([
  ['two lists', '{"a":[{"id":1}],"b":[{"id":2}]}', {}, /INVALID_CONFIG.*itemPath.*a, b/],
  ['a wrong path', '{"a":[{"id":1}]}', { itemPath: 'b' }, /INVALID_CONFIG.*nothing at "b"/],
  ['an error object', '{"error":"denied"}', {}, /NOT_A_FEED.*denied/],
  ['a cut-off file', '[{"id":1},{"id"', {}, /INVALID_JSON/],
  ['a trailing comma', '[\n{"id":1,}\n]', {}, /INVALID_JSON.*on line 2/],
  ['a cut-off last line', '{"id":1}\n{"id"', {}, /INVALID_JSON.*last line/],
])('JSON with %s is refused', async (_name, json, config, message) =>
  expect(await failureOf(json, 'json', config)).toMatch(message),
);

test('a bad line costs only itself', async () => {
  const { rows, warnings } = await read('{"id":1}\noops\n{"id":3}', 'json');
  expect(rows).toHaveLength(2);
  expect(warnings).toEqual([expect.stringMatching(/^line 2/)]);
});

test('numbers keep their spelling unless the schema types them', async () => {
  const json = '[{"id":1.10,"title":"say \\"1.10\\"","price":1.250,"n":1e3,"on":true,"a.b":{"$c":[1]},"_id":7}]';
  const config = { fields: ['on', 'a.b', '_id'], schema: { n: { type: 'int' } } };
  expect(await rowsOf(json, 'json', config)).toMatchObject([
    { id: '1.10', title: 'say "1.10"', price: 1.25, n: 1000, on: 'true', a_b: { _c: ['1'] }, field__id: '7' },
  ]);
});

test('escapes end no string early or late, however many there are', async () => {
  const json = `{"items":[{"a":"\\\\","id":1.10,"b":"","title":"\\\\\\" 1.10"}],"note":"${'\\"'.repeat(1e7)}"}`;
  expect(await rowsOf(json, 'json')).toMatchObject([{ id: '1.10', title: '\\" 1.10' }]);
});

test('a value that does not fit its type is null, with a warning', async () => {
  const { rows, warnings } = await read('[{"id":1,"n":"1.5","on":"maybe","price":"ask"}]', 'json', {
    schema: { n: { type: 'int' }, on: { type: 'bool' } },
  });
  expect(rows).toMatchObject([{ n: null, on: null, price: null }]);
  expect(warnings).toHaveLength(3);
});

test('the last repeat wins, in the place of the first', async () => {
  expect(await rowsOf('[{"id":1,"title":"old"},{"id":2},{"id":1,"title":"new"}]', 'json')).toMatchObject([
    { id: '1', title: 'new' },
    { id: '2' },
  ]);
});

test('JSON Feed', async () => {
  const item = {
    id: 1,
    url: 'https://a.example/1',
    content_html: '<p>Hi</p>',
    date_published: '2025-09-15T00:00:00Z',
    tags: ['a, b'],
  };
  const feed = { version: 'https://jsonfeed.org/version/1.1', authors: [{ name: 'Ann' }], items: [item] };
  expect(await rowsOf(JSON.stringify(feed), 'json')).toMatchObject([
    { id: '1', content: 'Hi', author: 'Ann', tags: ['a, b'] },
  ]);
});

test('YAML anchors and merge keys work in a long list, and standard tags keep the spelling', async () => {
  const yaml = [
    '- &base {id: 0, price: !!float 5.50, a: 1, b: True, c: 3}',
    ...range(5000).map((id) => `- {<<: *base, id: ${id}}`),
  ].join('\n');
  const rows = await rowsOf(yaml, 'yaml', { fields: ['b'] });
  expect(rows).toHaveLength(5001);
  expect(rows.at(-1)).toMatchObject({ id: '5000', price: 5.5, b: 'True' });
});

test.each([
  ['a cycle', '- &a {id: 1, self: *a}'],
  ['a repeated key', '- {id: 1, id: 2}'],
  ['Yandex YML', '<?xml version="1.0"?><yml_catalog/>'],
])('YAML that is %s is refused', async (_name, yaml) => expect(await failureOf(yaml, 'yaml')).toMatch('INVALID_YAML'));

describe('an offer whose fields are inside an object', () => {
  const offerIn = async (record, config) => (await rowsOf(JSON.stringify([record]), 'json', config, 'offers'))[0];
  const [artist, title] = ['Кино', 'Ночь'];

  test.each([
    { price: { value: 20, currency: 'USD' }, sold: true, release: { artist, title } },
    { product: { name: title, artist: { name: artist }, price: 20, sold: true } },
    { price: 20, basic_information: { title, artists: [{ name: artist }] }, details: { in_stock: false } },
    { price: 20, stocked: false, albumInfo: { title, artists: [artist] } },
    { id: 'r1', fields: { Artist: artist, Title: title, Price: 20, Stock: 0 } },
    { data: { attributes: { artist, title, pricing: { price: 20 }, quantity: 0 } } },
    { attributes: { title: 'Vinyl', artist }, name: title, price: 20, quantity: 0 },
  ])('is read whole: %j', async (record) => {
    expect(await offerIn(record)).toMatchObject({ artist, title, price: 20, available: false });
  });

  test('takes nothing from the objects that are about other things', async () => {
    const others = {
      shipping: { price: 5 },
      delivery: { available: false },
      seller: { name: 'Подвал', status: 'sold' },
      likes: { count: 0 },
      attributes: [{ name: 'Цвет', value: 7 }],
    };
    expect(await offerIn({ ...others, artist, title })).toMatchObject({ title, price: null, available: true });
  });

  test.each([
    ['priceField', 'commerce.price', { artist, title, commerce: { price: 20 } }, { price: 20 }],
    ['priceField', 'variants.price', { artist, title, variants: [{ price: '20.00' }] }, { price: 20 }],
    [
      'priceField',
      'priceRange.minVariantPrice.amount',
      { artist, title, priceRange: { minVariantPrice: { amount: '20.0' } } },
      { price: 20 },
    ],
    ['priceField', 'price.order.value', { artist, title, price: { order: { value: 20 } } }, { price: 20 }],
    ['quantityField', 'logistics.stock', { artist, title, price: 1, logistics: { stock: 0 } }, { available: false }],
    ['artistField', 'meta.artist', { title, price: 1, meta: { artist } }, { artist }],
  ])('asks whether %s is %s', async (setting, key, record, answered) => {
    expect(await failureOf(JSON.stringify([record]), 'json', {}, 'offers')).toContain(
      `${setting}, but it may be "${key}"`,
    );
    expect(await offerIn(record, { [setting]: key })).toMatchObject(answered);
    expect(await offerIn(record, { [setting]: null })).toMatchObject({ title });
  });
});

describe.each(['offers', 'documents'])('a price in parts of its currency, among %s', (target) => {
  test.each([
    ['json', '[{"id": 1, "name": "Ночь", "price_cents": 2050}]', 'price_cents'],
    ['json', '[{"id": 1, "name": "Ночь", "price": {"amount": 2050, "divisor": 100}}]', 'price.amount'],
    ['json', '[{"id": 1, "name": "Ночь", "prices": {"price": "2050", "currency_minor_unit": 2}}]', 'prices.price'],
    ['json', '[{"id": 1, "name": "Ночь", "salePriceU": 2050}]', 'salePriceU'],
    [
      'json',
      '[{"meta": {"href": "https://api.moysklad.ru/api/remap/1.2/entity/product/1"}, "name": "Ночь", "salePrices": [{"value": 2050}]}]',
      'salePrices.value',
    ],
    ['csv', 'Название;Цена, коп.\nНочь;2050', 'Цена, коп.'],
  ])('is refused until it is computed or named: %s %s', async (type, file, priceField) => {
    expect(await failureOf(file, type, {}, target)).toContain(`"${priceField}" (2050), which seems to count cents`);
    expect(await rowsOf(file, type, { compute: { price: 'price / 100' } }, target)).toMatchObject([{ price: 20.5 }]);
    expect(await rowsOf(file, type, { priceField }, target)).toMatchObject([{ price: 2050 }]);
  });

  test.each([
    'Название;Цена, руб. коп.\nНочь;20',
    'Name;Price;Price in cents\nНочь;20;2000',
    'Название;Цена за копию\nНочь;20',
  ])('is not seen in %s', async (file) => {
    expect(await rowsOf(file, 'csv', {}, target)).toMatchObject([{ price: 20 }]);
  });
});

test('a price whose currency has no parts is taken as it stands', async () => {
  const file = '[{"id": 1, "name": "Ночь", "prices": {"price": "12500", "currency_minor_unit": 0}}]';
  expect(await rowsOf(file, 'json')).toMatchObject([{ price: 12500 }]);
});

test('the keys that nothing reads are named, as the columns of a table are', async () => {
  const record = {
    id: 'a1',
    name: 'Фен',
    category: 'Дом',
    brand: 'Bosch',
    note: '',
    variants: [{ price: 5 }],
    size: 2,
  };
  const { tables } = await read(JSON.stringify([record]), 'json', { fields: ['size'] });
  expect(tables).toMatchObject([{ mapping: { idField: 'id', titleField: 'name' }, unread: ['brand', 'variants'] }]);
});

test('a list is found deep inside its envelope', async () => {
  const list = [
    { id: 1, name: 'Фен' },
    { id: 2, name: 'Утюг' },
  ];
  const answer = { data: { catalog: { category: { products: { totalCount: 2, list } } } } };
  expect(await rowsOf(JSON.stringify(answer), 'json')).toMatchObject([{ title: 'Фен' }, { title: 'Утюг' }]);
});

test('a dictionary’s keys are its ids, and the report names no other field for them', async () => {
  const { rows, tables } = await read('{"a": {"id": 1, "name": "Фен"}, "b": {"id": 2, "name": "Утюг"}}', 'json');
  expect(rows.map(({ id }) => id)).toEqual(['a', 'b']);
  expect(tables[0].mapping).not.toHaveProperty('idField');
});

test('where links are the ids, the report names no code as the id field, in JSON as in a table', async () => {
  const goods = [
    { sku: 'A-1', name: 'Фен', url: 'https://shop.example/fen' },
    { sku: 'A-2', name: 'Утюг', url: 'https://shop.example/utyug' },
  ];
  const csv = ['sku,name,url', ...goods.map((good) => Object.values(good).join())].join('\n');
  for (const { rows, tables } of [await read(csv, 'csv'), await read(JSON.stringify(goods), 'json')]) {
    expect(rows.map(({ id }) => id)).toEqual(goods.map(({ url }) => url));
    expect(tables[0].mapping).not.toHaveProperty('idField');
  }
});

test('a price in cents is refused also where every key is copied', async () => {
  const file = '[{"id": 1, "name": "Ночь", "price_cents": 2050}]';
  expect(await failureOf(file, 'json', { fields: '*' })).toContain('seems to count cents');
});

test('a question about a path through a list says that only the first variant is read', async () => {
  const asked = (sizes) => failureOf(JSON.stringify([{ name: 'Ash', sizes }]), 'json', {}, 'offers');
  expect(await asked([{ price: 5 }, { price: 6 }])).toMatch(/"sizes.price".*only its first variant/);
  expect(await asked([{ price: 5 }])).not.toContain('variant');
});
