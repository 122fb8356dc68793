import { asList, replayable } from '../../base/lists.ts';
import { findColumn } from '../../model/records/pick.ts';
import { type ChosenColumns, type RawRecord, setKey, textOf } from '../../model/records/raw.ts';

const HANDLE = ['Handle', 'URL handle'];
const PARENT = ['Parent', 'Родительский'];
const TYPE = ['Type', 'Тип'];
const SHARED_WITH_VARIANTS = [
  'title',
  'artist',
  'label',
  'style',
  'format',
  'condition',
  'status',
  'content',
  'tags',
  'image',
];

function valueAt({ data }: RawRecord, column: string | undefined): string | undefined {
  return column !== undefined && Object.hasOwn(data, column) ? textOf(data[column]) : undefined;
}

function columnsFor(chosen: ChosenColumns, roles: string[]): string[] {
  return roles.flatMap((role) => asList(chosen[`${role}Field`]));
}

/** The cells that a product's variants take from it. The rest of its row need not stay in memory. */
type ProductCells = [column: string, value: string][];

function cellsOf(product: RawRecord, columns: string[]): ProductCells {
  return columns.flatMap((column): ProductCells => {
    const value = valueAt(product, column);
    return value ? [[column, value]] : [];
  });
}

function inherit(variant: RawRecord, cells: ProductCells): void {
  for (const [column, value] of cells) if (!valueAt(variant, column)) setKey(variant.data, column, value);
}

/**
 * The rows of a Shopify export that can be bought, or undefined for any other table. Shopify writes what a product's variants
 * share on its first row only, and adds a row for each further picture.
 */
export function shopifyVariants(
  records: Iterable<RawRecord>,
  columns: string[],
  chosen: ChosenColumns,
): Iterable<RawRecord> | undefined {
  const handle = findColumn(columns, HANDLE);
  // A table of people has handles too.
  if (!handle || !chosen.priceField) return undefined;

  const shared = [...columnsFor(chosen, SHARED_WITH_VARIANTS), ...asList(chosen.optionNames)];
  const ownValues = [
    ...columnsFor(chosen, ['title', 'price', 'quantity', 'catalogNumber', 'barcode']),
    ...asList(chosen.ownId),
  ];
  return replayable(function* () {
    const products = new Map<string | undefined, ProductCells>();
    for (const record of records) {
      const key = valueAt(record, handle);
      const cells = key === undefined ? undefined : products.get(key);
      if (!cells) products.set(key, cellsOf(record, shared));
      else if (!record.problem && !ownValues.some((column) => valueAt(record, column))) continue;
      else {
        // A later row's picture is the product's next one, such as the back of its sleeve.
        for (const column of columnsFor(chosen, ['image'])) delete record.data[column];
        inherit(record, cells);
      }
      yield record;
    }
  });
}

/**
 * The rows of a WooCommerce export that can be bought, or undefined for any other table. A product with variations has a
 * row of its own, with no price, from which they take what they lack.
 */
export function wooCommerceVariations(
  records: Iterable<RawRecord>,
  columns: string[],
  chosen: ChosenColumns,
): Iterable<RawRecord> | undefined {
  const parent = findColumn(columns, PARENT);
  if (!parent || !findColumn(columns, TYPE)) return undefined;

  const id = findColumn(columns, 'ID');
  const sku = findColumn(columns, ['SKU', 'Артикул']);
  const prices = columnsFor(chosen, ['price']);
  const shared = columnsFor(chosen, SHARED_WITH_VARIANTS);
  const counts = columnsFor(chosen, ['quantity']);
  const namesOf = (record: RawRecord): (string | undefined)[] => [`id:${valueAt(record, id)}`, valueAt(record, sku)];

  const named = new Set<string | undefined>();
  for (const record of records)
    if (!namesOf(record).includes(valueAt(record, parent))) named.add(valueAt(record, parent));
  named.delete(undefined);
  const products = new Map<string | undefined, { place: string; cells: ProductCells }>();
  for (const record of named.size > 0 ? records : []) {
    for (const name of namesOf(record).filter((one) => named.has(one)))
      products.set(name, { place: record.place, cells: cellsOf(record, [...shared, ...counts]) });
  }
  const parents = new Set([...products.values()].map(({ place }) => place));

  return replayable(function* () {
    for (const record of records) {
      const product = products.get(valueAt(record, parent));
      if (product && product.place !== record.place) {
        const keptByProduct = counts.filter((column) => valueAt(record, column) === 'parent');
        for (const column of keptByProduct) delete record.data[column];
        inherit(
          record,
          product.cells.filter(([column]) => shared.includes(column) || keptByProduct.includes(column)),
        );
      }
      if (!parents.has(record.place) || prices.some((column) => valueAt(record, column))) yield record;
    }
  });
}

const OPTION_NAME = /^(?:option|attribute) ?(\d+) name$|^(?:имя|название) атрибута (\d+)$/i;
const OPTION_VALUE = /^(?:option|attribute) ?(\d+) value(?:\(s\))?$|^значени\S+ атрибут\S+ (\d+)$/i;

/** The columns that tie a variant to its product, and the pairs that give its options, such as "Format" and "LP". */
export function variantColumns(columns: string[]): ChosenColumns {
  const product = findColumn(columns, HANDLE) ?? (findColumn(columns, TYPE) && findColumn(columns, PARENT));
  const numberOf = (pattern: RegExp, column: string): string | undefined => pattern.exec(column)?.slice(1).join('');
  const pairs = columns.flatMap((name) => {
    const number = numberOf(OPTION_NAME, name);
    const value = number && columns.find((column) => numberOf(OPTION_VALUE, column) === number);
    return value ? [{ name, value }] : [];
  });
  const options = { optionNames: pairs.map(({ name }) => name), optionValues: pairs.map(({ value }) => value) };
  return { ...(product && { product }), ...(pairs.length > 0 && options) };
}
