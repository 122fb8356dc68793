import { expect, test } from 'vitest';
import { hasSectorLoop } from '../../shared/read/formats/table/sector-loops.ts';
import { range, workbook } from '../support/feeds.ts';
import { failureOf, rowsOf } from '../support/read.ts';

const listOf = (rows) => workbook({ List: [['Title', 'Price'], ...range(rows).map((n) => [`Take ${n}`, n])] }, 'xls');
const entryAt = (bytes, sector) => (bytes.readInt32LE(76) + 1) * 512 + 4 * sector;

test.each([0, 3])('an .xls file whose sectors lead back by %d is refused by name', async (back) => {
  const bytes = listOf(200);
  const last = bytes.length / 512 - 3;
  bytes.writeInt32LE(last - back, entryAt(bytes, last));
  expect(await failureOf(bytes, 'xlsx')).toMatch(/^INVALID_SPREADSHEET.*its index of sectors is damaged/);
});

test("a file whose table has 0 for the table's own sector is read", async () => {
  const bytes = listOf(200);
  bytes.writeInt32LE(0, entryAt(bytes, bytes.readInt32LE(76)));
  expect(await rowsOf(bytes, 'xlsx')).toHaveLength(200);
});

test('a loop is found also beyond the sectors that the header lists', () => {
  const bytes = workbook({ List: range(20_000).map((n) => [`${n}`.padEnd(200, 'я')]) }, 'xls');
  expect({ lists: bytes.readInt32LE(72), hasLoop: hasSectorLoop(bytes) }).toEqual({ lists: 1, hasLoop: false });
  const firstListed = bytes.readInt32LE((bytes.readInt32LE(68) + 1) * 512);
  bytes.writeInt32LE(109 * 128, (firstListed + 1) * 512);
  expect(hasSectorLoop(bytes)).toBe(true);
});
