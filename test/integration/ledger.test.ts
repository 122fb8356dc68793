import { expect, test } from 'vitest';
import { shortHash } from '../../shared/base/hash.ts';
import { readLedgerByKeys, readWholeLedger } from '../../shared/store/ledger.ts';
import { useStore } from '../support/database.ts';
import { range } from '../support/feeds.ts';

const store = await useStore();
const owner = { sourceId: 'shop', target: 'documents' };
const idOf = (key) => `shop:documents:${shortHash(String(key))}`;
const [OLD, NEW] = [shortHash('old'), shortHash('new')];
const PLAIN = { wanted: NEW, applied: NEW, stored: true };

test('a row is read with every field that it has, whatever its state', async () => {
  const states = [
    PLAIN,
    { ...PLAIN, applied: OLD },
    { ...PLAIN, stored: false },
    { ...PLAIN, held: 'review' },
    { ...PLAIN, variant: '' },
    { ...PLAIN, key: idOf('other') },
    { wanted: NEW },
    { wanted: NEW, applied: NEW, review_id: 'review' },
    { wanted: null, applied: null, stored: false },
    { stored: true },
  ];
  const rows = states.map((state, index) => ({ _id: idOf(index), ...state }));
  await store.ledger.insertMany([...rows, { _id: 'shop:documents;', ...PLAIN }]);
  const expected = new Map(rows.map((row) => [row._id, row]));
  expect(await readWholeLedger({ store }, owner)).toEqual(expected);
  expect(await readLedgerByKeys(store, [...expected.keys(), idOf('absent')])).toEqual(expected);
});

test('a ledger of more than one answer is read to its end', async () => {
  const ids = range(20_001).map(idOf);
  await store.ledger.insertMany(ids.map((_id) => ({ _id, ...PLAIN })));
  expect([...(await readWholeLedger({ store }, owner)).keys()]).toEqual(ids.toSorted());
});
