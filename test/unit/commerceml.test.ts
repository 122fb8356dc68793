import { expect, test } from 'vitest';
import { bothFiles, catalogue, exchange, offer, offerPackage, price } from '../support/commerceml.ts';
import { failureOf, read, rowsOf } from '../support/read.ts';

const offersFile = (offers, attributes) => exchange(offerPackage(offers, attributes));

test('import.xml: groups and properties go by their names', async () => {
  expect(await rowsOf(exchange(catalogue()), 'xml')).toMatchObject([
    {
      id: 'a',
      title: 'Маяк',
      content: 'Второй альбом.',
      sku: 'SV-1',
      brand: 'Орбита',
      category_path: ['Винил', 'Рок'],
      Исполнитель: 'Север',
      price: null,
    },
    { id: 'b', category: null },
  ]);
});

test('in one file, an offer has the details of its product, and a product with no offer is not on sale', async () => {
  expect(await rowsOf(bothFiles(), 'xml')).toMatchObject([
    { id: 'b', available: false },
    { id: 'a#red', title: 'Маяк (красный)', category: 'Рок', price: 9500, currency: 'KZT', quantity: 3 },
  ]);
  expect(await rowsOf(bothFiles(), 'xml', {}, 'offers')).toMatchObject([
    { title: 'Степь', available: false },
    { artist: 'Север', catalog_number: 'SV-1', price: 9500, currency: 'KZT', quantity: 3 },
  ]);
});

test.each(['documents', 'offers'])('%s: a cost is no price, and two real prices are a question', async (target) => {
  const withCost = offersFile(offer('a', 'Маяк', price('cost', 5000) + price('retail', 9500)));
  expect(await rowsOf(withCost, 'xml', {}, target)).toMatchObject([{ price: 9500 }]);
  const two = offersFile(offer('a', 'Маяк', price('trade', 7000)) + offer('b', 'Степь', price('retail', 9500)));
  expect(await failureOf(two, 'xml', {}, target)).toMatch(/INVALID_CONFIG.*"Оптовая", "Розничная".*priceField/);
  expect(await rowsOf(two, 'xml', { priceField: 'розничная' }, target)).toMatchObject([
    { price: null },
    { price: 9500, currency: 'KZT' },
  ]);
});

test.each([
  ['<Количество>4</Количество><Склад КоличествоНаСкладе="4"/>', 4],
  ['<Остатки><Остаток><Количество>2.000</Количество></Остаток></Остатки>', 2],
  [`<Остатки>${'<Остаток><Склад><Количество>2</Количество></Склад></Остаток>'.repeat(3)}</Остатки>`, 6],
  ['<Количество>4</Количество><ПометкаУдаления>true</ПометкаУдаления>', 0],
])('the stock in %s is %i', async (stock, quantity) => {
  const xml = offersFile(offer('a', 'Маяк', price('retail', 1), stock));
  for (const target of ['documents', 'offers'])
    expect(await rowsOf(xml, 'xml', {}, target)).toMatchObject([{ quantity, available: quantity > 0 }]);
});

test.each(['', offer('a', 'Маяк', price('retail', 1))])('a file of changes is a part (%#)', async (offers) => {
  const warningsOf = async (flag) =>
    (await read(offersFile(offers, `СодержитТолькоИзменения="${flag}"`), 'xml')).warnings;
  expect(await warningsOf(true)).toEqual([expect.stringMatching('only a part.*СодержитТолькоИзменения')]);
  expect(await warningsOf(false)).toEqual([]);
});

const CHANGES = 'СодержитТолькоИзменения="true"';
const stocked = (id, more = '') => offer(id, 'Маяк', price('retail', 1), `<Количество>1</Количество>${more}`);

test.each(['', '<Предложение><Ид>a</Ид><Количество>1</Количество></Предложение>'])(
  'a package of changes is refused by name (%#)',
  async (offers) => {
    const xml = offersFile(offers).replaceAll('ПакетПредложений', 'ИзмененияПакетаПредложений');
    expect(await failureOf(xml, 'xml')).toMatch(/^NOT_A_FEED.*ИзмененияПакетаПредложений/);
  },
);

test.each([
  ['Наименование', offersFile(stocked('a').replace('Маяк', ''), CHANGES)],
  ['Цены', offersFile(stocked('a').replace(/<Цены>.*<\/Цены>/, ''), CHANGES)],
  ['Количество', offersFile(stocked('b') + offer('a', 'Маяк', price('retail', 1)), CHANGES)],
  ['Товар', exchange(catalogue().replace('<Ид>a<', '<Ид>c<'), offerPackage(stocked('a'), CHANGES))],
  [
    'Наименование',
    offersFile(stocked('a').replace('Маяк', '')).replace(
      '</Предложения>',
      '$&<СодержитТолькоИзменения>true</СодержитТолькоИзменения>',
    ),
  ],
])('changes that would erase %s are refused (%#)', async (element, xml) => {
  expect(await failureOf(xml, 'xml')).toMatch(`"a" in it has no ${element}`);
});

test('among changes, a product without an offer is left as it was', async () => {
  expect(await rowsOf(exchange(catalogue(), offerPackage(stocked('a'), CHANGES)), 'xml')).toMatchObject([{ id: 'a' }]);
  const productsAlone = exchange(catalogue().replace('<Каталог', `$& ${CHANGES}`), offerPackage('', CHANGES));
  expect(await rowsOf(productsAlone, 'xml')).toEqual([]);
  expect(await rowsOf(productsAlone, 'xml', { itemPath: 'КоммерческаяИнформация.Каталог.Товары.Товар' })).toHaveLength(
    2,
  );
});

test('variants stay apart where the characteristic is given beside the id', async () => {
  const variants = ['red', 'blue', '00000000-0000-0000-0000-000000000000'].map((id) =>
    stocked('a', `<ИдХарактеристики>${id}</ИдХарактеристики>`),
  );
  expect(await rowsOf(offersFile(variants.join('')), 'xml')).toMatchObject([
    { id: 'a#red' },
    { id: 'a#blue' },
    { id: 'a' },
  ]);
});

test('a price and a count may still be mapped by their paths', async () => {
  const config = { priceField: 'Цены.Цена.1.ЦенаЗаЕдиницу', quantityField: 'Склад.0.КоличествоНаСкладе' };
  const stock = '<Склад КоличествоНаСкладе="2"/><Склад КоличествоНаСкладе="1"/>';
  const xml = offersFile(offer('a', 'Маяк', price('retail', 9500) + price('trade', 7000), stock));
  expect(await rowsOf(xml, 'xml', config, 'offers')).toMatchObject([{ price: 7000, quantity: 2 }]);
});
