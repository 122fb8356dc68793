import { afterEach, expect, test, vi } from 'vitest';
import { resolveLink } from '../../shared/values/link.ts';
import { read, rowsOf } from '../support/read.ts';

afterEach(() => vi.useRealTimers());

async function priceAt(time, content, type, config = {}, target = 'offers') {
  vi.useFakeTimers({ toFake: ['Date'], now: new Date(time) });
  return (await rowsOf(content, type, config, target))[0].price;
}

const textFeed = (period) =>
  `id\ttitle\tprice\tsale_price\tsale_price_effective_date\n1\tTide\t30 EUR\t20 EUR\t${period}`;

test.each([
  ['2030-03-01/2030-03-08', '2030-02-28T18:59:59Z', 30],
  ['2030-03-01/2030-03-08', '2030-02-28T19:00:00Z', 20],
  ['2030-03-01/2030-03-08', '2030-03-08T18:59:59Z', 20],
  ['2030-03-01/2030-03-08', '2030-03-08T19:00:00Z', 30],
  ['2030-03-01T13:00-0800 / 2030-03-08T15:30-0800', '2030-03-08T23:29:00Z', 20],
  ['2030-03-01T13:00-0800 / 2030-03-08T15:30-0800', '2030-03-08T23:30:00Z', 30],
  ['null/2030-03-08', '2020-01-01', 20],
  ['2030-03-01/', '2050-01-01', 20],
  ['', '2030-01-01', 20],
])('with a sale for "%s", the price at %s is %d', async (period, time, price) => {
  expect(await priceAt(time, textFeed(period), 'csv', { timezone: 'Asia/Tashkent' })).toBe(price);
});

test.each(['spring', 'soon/later'])('a sale for "%s" does not hold, and is named', async (period) => {
  const { rows, warnings } = await read(textFeed(period), 'csv', {}, 'offers');
  expect([rows[0].price, warnings[0]]).toEqual([30, expect.stringContaining('sale_price_effective_date')]);
});

const yml = (type) => `<yml_catalog><shop><offers><offer id="1"><name>Маяк</name><price>30</price></offer></offers>
  <promos><promo id="p" type="${type}"><start-date>2030-03-01 09:00:00</start-date><end-date>2030-03-08 22:00:00</end-date>
  <purchase><product offer-id="1"><discount-price currency="RUR">20</discount-price></product></purchase></promo></promos>
  </shop></yml_catalog>`;
const page = (offers) =>
  `<script type="application/ld+json">${JSON.stringify({ '@type': 'Product', name: 'Tide', offers })}</script>`;
const salePrice = {
  priceType: 'https://schema.org/SalePrice',
  price: 20,
  validFrom: '2030-03-01',
  validThrough: '2030-03-08',
};

test.each([
  ['a YML flash discount', yml('flash discount'), 'xml', [30, 20, 30]],
  ['a YML promo code', yml('promo code'), 'xml', [30, 30, 30]],
  ["a page's sale price", page({ price: 30, priceSpecification: salePrice }), 'html', [30, 20, 30]],
  ["a page's only price", page({ price: 20, priceValidUntil: '2030-03-08' }), 'html', [20, 20, 20]],
])('%s before, within and after its dates', async (_what, content, type, expected) => {
  for (const target of ['offers', 'documents']) {
    const prices = [];
    for (const time of ['2030-02-01', '2030-03-05', '2030-04-01'])
      prices.push(await priceAt(time, content, type, {}, target));
    expect(prices).toEqual(expected);
  }
});

test.each([
  ['https%253A%252F%252Fshop.example%252Fa', 'https://shop.example/a'],
  ['https%3a//shop.example/a%3Fq%3Dx%2520y', 'https://shop.example/a?q=x%20y'],
  ['http%3A%2F%2Fshop.example%2F%E0%20b', 'http://shop.example/%E0%20b'],
  ['%2Fimg%2F1.jpg', 'https://base.example/img/1.jpg'],
  ['https:\\/\\/shop.example\\/a', 'https://shop.example/a'],
  ['https://shop.example/go?to=https%3A%2F%2Fa.example', 'https://shop.example/go?to=https%3A%2F%2Fa.example'],
])('the link %s is %s', (written, link) => {
  expect(resolveLink(written, 'https://base.example/feeds/')).toBe(link);
});
