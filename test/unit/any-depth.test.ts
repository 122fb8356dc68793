import { describe, expect, test } from 'vitest';
import { failureOf, read } from '../support/read.ts';

const good = (id) => ({ id, name: `Good ${id}`, price: id });
const group = (ids, ...groups) => ({ products: ids.map(good), groups });
const TREE = [group([1, 2], group([3], group([4]))), group([], group([5])), group([6])];

const goodXml = ({ id, name, price }) => `<product id="${id}"><name>${name}</name><price>${price}</price></product>`;
const groupXml = ({ products, groups }) =>
  `<group>${products.map(goodXml).join('')}${groups.map(groupXml).join('')}</group>`;

async function idsAndWarnings(content, type, itemPath) {
  const { rows, warnings } = await read(content, type, { itemPath });
  return [rows.map(({ id }) => Number(id)).sort(), warnings];
}

describe.each([
  {
    type: 'xml',
    file: (groups, more = '') => `<catalog>${groups.map(groupXml).join('')}${more}</catalog>`,
    paths: ['catalog.group.product', 'catalog.group.group.product', 'catalog.group.**.product', '**.PRODUCT'],
    references: '<group><featured><product id="1"/><product id="3"/></featured></group>',
  },
  {
    type: 'json',
    file: (groups, more = {}) => JSON.stringify({ groups, ...more }),
    paths: ['groups.products', 'groups.groups.products', 'groups.**.products', '**.PRODUCTS'],
    references: { featured: { groups: [{ products: [{ id: 1 }, { id: 3 }] }] } },
  },
])('a $type catalogue in nested groups', ({ type, file, paths: [top, second, all, anywhere], references }) => {
  test.each([all, anywhere])('is read whole at %s', async (path) =>
    expect(await idsAndWarnings(file(TREE), type, path)).toEqual([[1, 2, 3, 4, 5, 6], []]),
  );

  test.each([
    [top, [1, 2, 6]],
    [second, [3, 5]],
  ])('says what %s leaves unread, and how to read it', async (path, ids) => {
    const [read, [warning, ...others]] = await idsAndWarnings(file(TREE), type, path);
    expect([read, others]).toEqual([ids, []]);
    expect(warning).toContain(`${6 - ids.length} in all; to read them too, set itemPath to ${all}`);
  });

  test('has no unread records where it only refers to some', async () =>
    expect(await idsAndWarnings(file([group([1, 3])], references), type, top)).toEqual([[1, 3], []]));

  test('may be empty', async () => expect((await idsAndWarnings(file([group([])]), type, all))[0]).toEqual([]));

  test('is refused if nothing fits the path', async () =>
    expect(await failureOf(file(TREE), type, { itemPath: '**.good' })).toMatch(/INVALID_CONFIG.*\*\*\.good/));
});

test('XML in nested groups is first offered the path that reads it whole', async () =>
  expect(await failureOf(`<catalog>${TREE.map(groupXml).join('')}</catalog>`, 'xml')).toContain(
    'Likely paths: catalog.group.**.product (6), ',
  ));

test('loose HTML outside the records does not cost them', async () => {
  const xml = `<catalog><note>One<br>two <product>here</product></note>${groupXml(group([1]))}</catalog>`;
  expect(await idsAndWarnings(xml, 'xml', 'catalog.group.product')).toEqual([[1], []]);
});

test.each([
  ['xml', `<answer><data><has_more>true</has_more>${groupXml(group([1]))}</data></answer>`, '**.product'],
  ['json', JSON.stringify({ data: { has_more: true, products: [good(1)] } }), '**.products'],
])('what %s says around records at any depth is heeded', async (type, content, path) =>
  expect(await idsAndWarnings(content, type, path)).toEqual([[1], [expect.stringContaining('has_more')]]),
);
