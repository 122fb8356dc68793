import { beforeEach, expect, test } from 'vitest';
import { UPKEEP } from '../../shared/model/change.ts';
import { undoRun } from '../../shared/operations/changes/undo.ts';
import { appendToLog } from '../../shared/store/change-log.ts';
import { BYTES_IN_A_PAGE, readChanges } from '../../shared/store/follow.ts';
import { insertRows } from '../../shared/store/rows.ts';
import { inTransaction } from '../../shared/store/transaction.ts';
import { useStore } from '../support/database.ts';
import { deferred } from '../support/deferred.ts';
import { products, range } from '../support/feeds.ts';
import { pipelineOn } from '../support/pipeline.ts';
import { Reader } from '../support/reader.ts';

const store = await useStore();
const described = (changes) => changes.map(({ op, row }) => [op, row?.id].join(' ').trim()).sort();
let pipeline;

beforeEach(async () => {
  pipeline = pipelineOn(store);
  for (const id of ['test', 'other']) await pipeline.add({ id, type: 'json', config: { pruneDeleted: true } });
});

test('a reader gets every existing row, then each change of its source, and then nothing', async () => {
  await pipeline.run(products([1, 2, 3, 4]));
  await pipeline.run(products([1, 2, 3]));
  const reader = new Reader(store, 'documents', { sourceId: 'test' });
  expect(described(await reader.readAll())).toEqual(['upsert 1', 'upsert 2', 'upsert 3']);

  await undoRun(pipeline.services, (await pipeline.run(products([9]), 'other'))._id, 'ann');
  const run = await pipeline.run(products([1, 2, 5]));
  const changes = await reader.readAll();
  expect(described(changes)).toEqual(['delete', 'upsert 5']);
  expect(changes.find(({ row }) => row).row).not.toHaveProperty('_search');

  await undoRun(pipeline.services, run._id, 'ann');
  expect(described(await reader.readAll())).toEqual(['delete', 'upsert 3']);
  expect(await reader.readAll()).toEqual([]);
});

test("it may stop at any change's cursor, also among existing rows whose ids are of several types", async () => {
  await store.documents.insertMany([{ _id: 7, id: 'number' }, { id: 'object' }, { _id: 'text', id: 'text' }]);
  const seen = [];
  const takeOne = async () =>
    (await readChanges(store, { collection: 'documents', since: seen.at(-1)?.cursor, limit: 5 })).items[0];
  seen.push(await takeOne());
  await pipeline.run(products([1, 2]));
  for (let change = await takeOne(); change; change = await takeOne()) seen.push(change);
  expect(new Set(seen.map(({ row }) => row.id))).toEqual(new Set(['number', 'object', 'text', '1', '2']));
});

test('a transaction that commits after a later one is not missed', async () => {
  const reader = new Reader(store, 'documents');
  await reader.readAll();
  const [logged, mayCommit] = [deferred(), deferred()];
  const slow = inTransaction(store, UPKEEP, async (tx) => {
    await insertRows(tx, 'documents', [{ _id: 'slow', id: 'slow' }]);
    await appendToLog(tx, UPKEEP, tx.changes);
    tx.changes.clear();
    logged.resolve();
    await mayCommit.promise;
  });
  await logged.promise;
  await pipeline.run(products([1]));
  expect(described(await reader.readAll())).toEqual(['upsert 1']);
  mayCommit.resolve();
  await slow;
  expect(described(await reader.readAll())).toEqual(['upsert slow']);
});

test('a cursor expires with the changes after it, and not while its collection is quiet', async () => {
  const [behind, quiet] = [new Reader(store, 'documents'), new Reader(store, 'offers')];
  for (const reader of [behind, quiet]) await reader.readAll();
  await pipeline.run(products(range(2)));
  await store.changes.updateMany({}, { $set: { at: new Date(0) } });
  await pipeline.sweep();
  expect(await store.changes.countDocuments()).toBe(0);
  await expect(behind.readAll()).rejects.toMatchObject({ code: 'CURSOR_EXPIRED' });
  expect(await quiet.readAll()).toEqual([]);
  await expect(readChanges(store, { collection: 'documents', since: 'yesterday', limit: 1 })).rejects.toMatchObject({
    code: 'INVALID_CONFIG',
  });
});

test('changes to large rows come in pages that an answer has room for', async () => {
  const reader = new Reader(store, 'documents', { limit: 100 });
  await reader.readAll();
  const content = 'я'.repeat(200_000);
  await pipeline.run(JSON.stringify(range(9).map((id) => ({ id, title: `Том ${id}`, content }))));
  const { items, more } = await reader.readPage();
  expect({ more, isSmall: Buffer.byteLength(JSON.stringify(items)) < BYTES_IN_A_PAGE }).toEqual({
    more: true,
    isSmall: true,
  });
  await reader.expectExactCopy();
  expect(reader.copy.size).toBe(9);
});
