import { describe, expect, test } from 'vitest';
import { catalogue, exchange, offer, offerPackage, price } from '../support/commerceml.ts';
import { failureOf, read, rowsOf } from '../support/read.ts';
import { networkFor, useServer } from '../support/server.ts';

const server = await useServer();
const outside = { network: networkFor(server) };
const PRODUCTS = 'Артикул;Наименование\nA-1;Маяк\nA-2;Степь\nA-3;Зима\n';
const STOCK = 'Код;Цена, тг;Остаток;Полка\nA-1;9.000;3;В2\nA-2;7.500;0;В4\nA-2;7.500;0;В4\nA-9;100;1;В5\n';
const joining = (route, more = {}, path = '/stock.csv') => ({
  join: { stock: { url: server.serve(path, route), on: ['Артикул', 'Код'], ...more } },
});

test.each(['documents', 'offers'])(
  'a file of prices and stock completes %s, and both sides are counted',
  async (target) => {
    const { rows, warnings } = await read(PRODUCTS, 'csv', joining(STOCK), target, outside);
    expect(rows).toMatchObject([
      { title: 'Маяк', price: 9000, currency: 'KZT', quantity: 3, available: true },
      { title: 'Степь', price: 7500, quantity: 0, available: false },
      { title: 'Зима', price: null, quantity: null, available: false },
    ]);
    expect(warnings).toEqual([
      `joined file "stock": the source's records that have no partner in it: 1 ("A-3")`,
      'joined file "stock": its records that have no partner in the source: 1 ("A-9")',
    ]);
  },
);

test.each([
  [
    'csv',
    'Код;Склад;Цена;Остаток\nA-1;Алматы;90;2\nA-1;Астана;90;1\nA-1;Актау;90;0\nA-2;Алматы;70;4\nA-2;Алматы;70;5\n',
  ],
  [
    'json',
    JSON.stringify(
      [
        ['A-1', 1, 2],
        ['A-1', 2, 1],
        ['A-1', 3, 0],
        ['A-2', 1, 4],
        ['A-2', 1, 5],
      ].map(([Код, warehouse_id, quantity]) => ({ Код, warehouse_id, price: 90, quantity })),
    ),
  ],
])(
  'in %s, the rows of warehouses are added up, and of other rows with one key none is guessed',
  async (type, stock) => {
    const { rows, warnings } = await read(PRODUCTS, 'csv', joining(stock, { type }), 'offers', outside);
    expect(rows.slice(0, 2)).toMatchObject([
      { price: 90, quantity: 3, available: true },
      { price: null, quantity: null, available: false },
    ]);
    expect(warnings).toContainEqual(expect.stringMatching('several different records.*: 1 \\("A-2"\\)'));
  },
);

test('a 1C product takes the cheapest of its variants that are in stock', async () => {
  const variant = (id, amount, count) =>
    offer(`a#${id}`, 'Маяк', price('retail', amount), `<Количество>${count}</Количество>`);
  const offers = exchange(offerPackage(variant('red', 7000, 0) + variant('blue', 9500, 1) + variant('grey', 9000, 2)));
  const config = joining(offers, { on: 'Ид' }, '/offers.xml');
  const [product] = await rowsOf(exchange(catalogue()), 'xml', config, 'documents', outside);
  expect(product).toMatchObject({ price: 9000, quantity: 2, available: true });
});

test('its other values are stored only where a path or an expression names them', async () => {
  const config = {
    ...joining(STOCK),
    fields: { shelf: 'stock.Полка' },
    compute: { low: '$measure($raw.stock.Остаток) < 2' },
  };
  expect((await rowsOf(PRODUCTS, 'csv', config, 'documents', outside))[0]).toMatchObject({ shelf: 'В2', low: false });
  const all = await rowsOf(PRODUCTS, 'csv', { ...joining(STOCK), fields: '*' }, 'documents', outside);
  expect(JSON.stringify(all)).not.toContain('В2');
});

test("a record's own price stays unless the mapping names the joined one, which is read as its own file writes it", async () => {
  const json = '[{"Артикул": "A-1", "name": "Маяк", "price": 5}]';
  const priceWith = async (config) =>
    (await rowsOf(json, 'json', { ...joining(STOCK), ...config }, 'offers', outside))[0];
  expect(await priceWith({})).toMatchObject({ price: 5, currency: null, quantity: 3 });
  expect(await priceWith({ priceField: 'stock.Цена, тг' })).toMatchObject({ price: 9000, currency: 'KZT' });
});

test.each([
  ['its own setting', 'Код;Цена\nA-1;1.299\n', { decimal: '.' }, { decimal: ',' }],
  ['its other prices', 'Код;Цена\nA-1;1.299\nA-2;7.5\n', {}, { decimal: ',' }],
  ['its other prices, though it states an order of dates', 'Код;Цена\nA-1;1.299\nA-2;7.5\n', { dateOrder: 'dmy' }, {}],
])("a joined file's decimal mark is settled by %s", async (_by, file, its, ofSource) => {
  const rows = await rowsOf(PRODUCTS, 'csv', { ...joining(file, its), ...ofSource }, 'documents', outside);
  expect(rows[0].price).toBe(1.299);
});

test('of two prices neither is guessed', async () => {
  const config = joining('Код;Цена опт;Цена розница\nA-1;5;7\n');
  const { rows, warnings } = await read(PRODUCTS, 'csv', config, 'offers', outside);
  expect([rows[0].price, warnings.at(-1)]).toEqual([
    null,
    expect.stringMatching('"stock.Цена опт", "stock.Цена розница"'),
  ]);
  const mapped = { ...config, priceField: 'stock.Цена опт' };
  expect((await rowsOf(PRODUCTS, 'csv', mapped, 'offers', outside))[0].price).toBe(5);
});

test.each(['documents', 'offers'])("1C's offers.xml completes its import.xml, as %s", async (target) => {
  const prices = price('retail', 9500) + price('trade', 8000);
  const offers = exchange(offerPackage(offer('a#red', 'Маяк', prices, '<Количество>3</Количество>')));
  const config = joining(offers, { on: 'Ид', priceField: 'Розничная' }, '/offers.xml');
  const { rows, warnings } = await read(exchange(catalogue()), 'xml', config, target, outside);
  expect(rows).toMatchObject([
    { title: 'Маяк', price: 9500, currency: 'KZT', quantity: 3, available: true },
    { title: 'Степь', price: null, available: false },
  ]);
  expect(warnings).toEqual([expect.stringMatching('no partner in it: 1 \\("b"\\)')]);
});

describe('the read fails if the joined file', () => {
  test.each([
    ['is not there', { status: 404 }, {}, /^HTTP_ERROR: The joined file "stock" cannot be used: .*404/],
    ['is too large', STOCK, { maxBytes: 20 }, /^TOO_LARGE: The joined file/],
    ['is cut off', `${STOCK}A-3;5`, {}, /joined file "stock" cannot be used: row 6/],
    ['is a part', '{"has_more": true, "items": [{"Код": "A-1"}]}', { type: 'json' }, /cannot be used: .*has_more/],
    ['has no rows', 'Код;Цена\n', {}, /it has no records/],
    ['lacks its key', STOCK, { on: 'Артикул' }, /none of its records has the key "Артикул"; they have "Код"/],
    ['is keyed by what the source lacks', STOCK, { on: 'Код' }, /source's own records has the key "Код"/],
    ['shares no key', STOCK.replaceAll('A-', 'B-'), {}, /such as "B-1", .* such as "A-1"/],
    [
      'has a login in its address',
      STOCK,
      { url: 'https://ann:pw@shop.example/a.csv' },
      /^INVALID_CONFIG.*join.stock.url/,
    ],
  ])('%s', async (_why, route, more, message) =>
    expect(await failureOf(PRODUCTS, 'csv', joining(route, more), 'offers', outside)).toMatch(message),
  );

  test('is at an address that is not allowed', async () =>
    expect(await failureOf(PRODUCTS, 'csv', joining(STOCK), 'offers')).toMatch(/^BLOCKED_URL: The joined file/));
});

test("null answers a question about the source's own columns, and the partner's values stay", async () => {
  const products = 'Артикул;Наименование;Kpl\nA-1;Маяк;12\nA-2;Степь;4\n';
  const config = { ...joining(STOCK), priceField: null };
  expect(await failureOf(products, 'csv', config, 'offers', outside)).toContain('quantityField');
  expect(await rowsOf(products, 'csv', { ...config, quantityField: null }, 'offers', outside)).toMatchObject([
    { price: 9000, currency: 'KZT', quantity: 3 },
    { price: 7500, quantity: 0, available: false },
  ]);
  const [unpriced] = await rowsOf(PRODUCTS, 'csv', joining(STOCK, { priceField: null }), 'offers', outside);
  expect(unpriced).toMatchObject({ price: null, quantity: 3 });
});

test("a partner's count of 0 holds, although the source's own file tracks no stock", async () => {
  const products = 'Артикул;Название;Цена;Inventory Tracker;Inventory Qty\nA-1;Фен;90;;0';
  const stock = joining(JSON.stringify([{ Код: 'A-1', quantity: 0 }]), {}, '/stock.json');
  const [row] = await rowsOf(products, 'csv', { ...stock, quantityField: 'stock.quantity' }, 'offers', outside);
  expect(row).toMatchObject({ quantity: 0, available: false });
});

test("a partner's price has its own file's currency, and its count its own tracking", async () => {
  const items = [{ Код: 'A-1', price: 90, quantity: 0, manage_stock: false }];
  const config = joining(JSON.stringify({ currency: 'KZT', items }), {}, '/stock.json');
  const [row] = await rowsOf(PRODUCTS, 'csv', config, 'offers', outside);
  expect(row).toMatchObject({ price: 90, currency: 'KZT', quantity: null, available: true });
});

describe('a joined price in parts of its currency', () => {
  const MOYSKLAD = { meta: { href: 'https://api.moysklad.ru/api/remap/1.2/entity/product/1' } };
  test.each([
    ['json', JSON.stringify([{ Код: 'A-1', price_cents: 2050 }]), 'price_cents'],
    ['json', JSON.stringify([{ Код: 'A-1', price: { amount: 2050, divisor: 100 } }]), 'price.amount'],
    ['json', JSON.stringify([{ Код: 'A-1', salePriceU: 2050 }]), 'salePriceU'],
    ['json', JSON.stringify([{ ...MOYSKLAD, Код: 'A-1', salePrices: [{ value: 2050 }] }]), 'salePrices.value'],
    ['csv', 'Код;Цена, коп.\nA-1;2050', 'Цена, коп.'],
  ])('is not read until it is named: %s %s', async (type, file, priceField) => {
    const first = async (config) => (await rowsOf(PRODUCTS, 'csv', config, 'offers', outside))[0];
    const { rows, warnings } = await read(PRODUCTS, 'csv', joining(file, { type }), 'offers', outside);
    expect(rows[0].price).toBeNull();
    expect(warnings.join()).toContain(`"stock.${priceField}" seems to count cents`);
    const named = { ...joining(file, { type }), priceField: `stock.${priceField}` };
    expect(await first(named)).toMatchObject({ price: 2050 });
    expect(await first({ ...named, compute: { price: 'price / 100' } })).toMatchObject({ price: 20.5 });
  });
});

test('a joined file that leaves both its price and its stock open gives neither', async () => {
  const file = 'Код;Цена опт;Цена розница;Остаток;Остаток\nA-1;70;90;2;5\nA-2;60;80;0;1\n';
  const { rows, warnings } = await read(PRODUCTS, 'csv', joining(file), 'documents', outside);
  expect(rows[0].price ?? null).toBeNull();
  expect(rows[0].quantity ?? null).toBeNull();
  expect(warnings.filter((warning) => warning.includes('no column of it was taken'))).toHaveLength(2);
});

test('an expression settles a joined price only if it does not need that price to be read', async () => {
  const file = JSON.stringify([{ Код: 'A-1', price_cents: 2050 }]);
  const computing = async (price) => {
    const config = { ...joining(file, { type: 'json' }), compute: { price } };
    const { rows, warnings } = await read(PRODUCTS, 'csv', config, 'offers', outside);
    return [rows[0].price, warnings.join().includes('seems to count cents')];
  };
  expect(await computing('price / 100')).toEqual([null, true]);
  expect(await computing('$number($raw.stock.price_cents) / 100')).toEqual([20.5, false]);
});
