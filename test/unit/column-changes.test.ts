import fc from 'fast-check';
import { expect, test } from 'vitest';
import { withOnly } from '../../shared/base/compare.ts';
import { problemOf } from '../../shared/base/errors.ts';
import { doubtsAbout } from '../../shared/pipeline/hold/doubts.ts';
import { vitalsOf } from '../../shared/pipeline/hold/judge.ts';
import { range } from '../support/feeds.ts';
import { read } from '../support/read.ts';

const ROWS = 24;
const WORDS = ['Ash', 'Coal', 'Dust', 'Fern', 'Reed', 'Tide', 'Wren'];
const nameAt = (row, step) => `${WORDS[(row * step) % 7]} ${WORDS[Math.floor(row / 7)]}`;
const priceAt = (row) => 20 + ((row * 37) % 50);
const barcodeAt = (row) => {
  const digits = `4601234500${10 + row}`;
  return (
    digits + ((10 - ([...digits].reduce((sum, digit, at) => sum + Number(digit) * (at % 2 ? 3 : 1), 0) % 10)) % 10)
  );
};

/** Each column's field, its headers, of which no wording has the last, and its values. */
const COLUMNS = [
  ['catalog_number', 'SKU, Артикул, Artikelnummer, Tuotenumero', (row) => `RD-${100 + row}`],
  ['artist', 'Artist, Исполнитель, Орындаушы, Esittäjä', (row) => `The ${nameAt(row % 15, 2)}s`],
  ['title', 'Album, Наименование, Titel, Teos', (row) => nameAt(row, 1)],
  ['label', 'Label, Лейбл, Sello, Yhtiö', (row) => ['Volna', 'Steppe', 'North'][row % 3]],
  ['format', 'Format, Носитель, Formato, Muoto', (row) => ['LP', '2LP', 'CD'][row % 3]],
  ['barcode', 'EAN, Штрихкод, Code barre, Viivakoodi', barcodeAt],
  ['price', 'Price, Цена, Бағасы, Hinta', (row) => `${priceAt(row)},50`],
  ['currency', 'Currency, Валюта, Devise, Val.', (row) => (row % 4 ? 'EUR' : 'USD')],
  ['quantity', 'Stock, Остаток, Bestand, Varasto', (row) => (row * 5) % 9],
].map(([field, headers, cell]) => {
  const all = String(headers).split(', ');
  return { field, header: all[0], headers: all, cell };
});

const STRANGERS = [
  ['№', (row) => row + 1],
  ['Vuosi', (row) => 1970 + row],
  ['Paino', (row) => [140, 180][row % 2]],
  ['Ед.', () => 'шт'],
  ['Huomio', (row) => (row % 5 ? '' : 'signed by the band')],
  ['Kuvaus', (row) => `Pressed in ${nameAt(row, 3)}`],
  ['Цена закупки', (row) => priceAt(row) - 9],
  ['Old price', (row) => priceAt(row) + 9],
  ['DDP', (row) => `${priceAt(row) - 5},20`],
  ['Per carton', (row) => 2 + (row % 3)],
  ['РАСПРОДАЖА', (row) => row % 3 || ''],
  ['', (row) => row % 2],
].map(([header, cell]) => ({ header, cell }));

const changed = (column) =>
  fc.oneof(
    { weight: 8, arbitrary: fc.constantFrom(...column.headers.slice(0, -1)).map((header) => ({ ...column, header })) },
    { weight: 2, arbitrary: fc.constantFrom(column.headers.at(-1), '').map((header) => ({ ...column, header })) },
    { weight: 1, arbitrary: fc.constant({ ...column, cell: () => '', isBlank: true }) },
  );
const lists = fc
  .tuple(fc.tuple(...COLUMNS.map(changed)), fc.subarray(STRANGERS, { maxLength: 3 }))
  .map((parts) => parts.flat())
  .chain((columns) => fc.shuffledSubarray(columns, { minLength: columns.length }))
  .map((columns) => Object.assign(columns, { [fc.toStringMethod]: () => csvOf(columns).slice(0, 400) }));

const csvOf = (columns) =>
  [columns.map(({ header }) => header), ...range(ROWS).map((_, row) => columns.map(({ cell }) => cell(row)))]
    .map((cells) => `${cells.join(';')}\n`)
    .join('');

function isHeld(stored, rows, key) {
  const sample = rows.map((row) => {
    const before = stored.find((other) => other[key] === row[key]);
    return { before: before && vitalsOf(before), after: vitalsOf(row) };
  });
  const added = sample.filter(({ before }) => !before).length;
  const leaving = ROWS - (rows.length - added);
  return (
    doubtsAbout({ sample, weight: 1, records: rows.length, added, leaving, stored: ROWS, isExcerpt: false }, [])
      .length > 0
  );
}

test.each([
  ['offers', 'title', ['artist', 'title', 'format', 'barcode', 'price', 'currency', 'quantity', 'available']],
  ['documents', 'id', ['id', 'title', 'price', 'currency']],
])('a list with other headers and columns gives the same %s, a question or a held run', async (target, key, fields) => {
  const stored = (await read(csvOf(COLUMNS), 'csv', {}, target)).rows;
  const outcomes = { same: 0, asked: 0, held: 0 };

  async function outcomeOf(columns) {
    const result = await read(csvOf(columns), 'csv', {}, target).catch((error) => problemOf(error));
    if (!('rows' in result)) {
      expect(result.question?.candidates.length, result.message).toBeGreaterThan(0);
      return 'asked';
    }
    const { rows, tables, warnings } = result;
    if (isHeld(stored, rows, key)) return 'held';
    if (rows.length === 0) {
      // Every title is blank. Each row becomes a review, and the stored ones stay.
      expect(warnings.filter((warning) => warning.includes('no title'))).toHaveLength(ROWS);
      return 'held';
    }
    // What the file no longer says cannot be read. A label or a code under a strange header is named as unread.
    const gone = columns.filter(({ isBlank }) => isBlank).map(({ field }) => field);
    const compared = fields.filter((field) => !gone.includes(field));
    expect(rows.map((row) => withOnly(row, compared))).toEqual(stored.map((row) => withOnly(row, compared)));
    for (const [index, { field, isBlank }] of columns.entries())
      if (!isBlank && stored[0][field] && !rows[0][field]) expect(tables[0].unread).toContain(tables[0].columns[index]);
    return 'same';
  }

  const numRuns = Number(process.env.LISTS ?? 150);
  await fc.assert(
    fc.asyncProperty(lists, async (columns) => void outcomes[await outcomeOf(columns)]++),
    { seed: 26, numRuns },
  );
  // Asking about every list would pass too.
  expect(outcomes.same).toBeGreaterThan(numRuns / 5);
  if (process.env.LISTS) console.log(target, outcomes);
});
