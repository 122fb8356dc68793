import { expect, test } from 'vitest';
import { describeAbilities } from '../../functions/admin/abilities.ts';
import { Roles } from '../../functions/admin/page/upload/roles.ts';

const { offers } = describeAbilities().targets;
const table = {
  columns: ['Artist', 'Album', 'Price', 'Sale', 'Shop', 'Store'],
  mapping: { artistField: 'Artist', titleField: 'Album', priceField: 'Price', quantityField: 'Shop' },
};
const rolesWith = (config = {}, ...others) => new Roles(table, [table, ...others], config, offers);

test('a column that takes another role leaves its own to be found again', () => {
  expect(rolesWith().assign('Artist', ['titleField'])).toStrictEqual({ artistField: undefined, titleField: 'Artist' });
});

test('a column that is not read switches its role off, or leaves it to the others that have it', () => {
  expect(rolesWith().assign('Shop', [])).toEqual({ quantityField: null });
  expect(rolesWith({ quantityField: ['shop', 'Store'] }).assign('Shop', [])).toEqual({ quantityField: 'Store' });
});

test('a title that was found cannot be switched off', () => {
  expect(table.columns.filter((column) => !rolesWith().canIgnore(column))).toEqual(['Album']);
});

test('a sale price comes before the usual one', () => {
  expect(rolesWith().join('Sale', 'priceField')).toEqual({ priceField: ['Sale', 'Price'] });
});

test('a choice on one sheet keeps the column of a sheet with other headers', () => {
  const other = { columns: ['Альбом', 'Цена'], mapping: { titleField: 'Альбом', priceField: 'Цена' } };
  expect(rolesWith({}, other).assign('Sale', ['priceField'])).toEqual({ priceField: ['Sale', 'Цена'] });
});
