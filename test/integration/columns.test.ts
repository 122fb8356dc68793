import { afterEach, expect, test, vi } from 'vitest';
import { useStore } from '../support/database.ts';
import { pipelineOn } from '../support/pipeline.ts';

const store = await useStore();
afterEach(() => vi.useRealTimers());

test('a document with a code is not doubled by a new price, a stray duplicate or a blank', async () => {
  const pipeline = pipelineOn(store);
  await pipeline.add({ type: 'csv' });
  const list = (...rows) => `sku,name,price\n${rows.join('\n')}\nC,Dust,3\nD,Fern,4\n`;
  await pipeline.run(list('A,Ash,1', 'B,Coal,2'));
  expect(await pipeline.run(list('A,Ash,1.2', 'B,Coal,2'))).toMatchObject({ added: 0, changed: 1 });
  const slipped = await pipeline.run(list('A,Reed,7', 'A,Ash,1.1', 'B,Coal,2', ',Wren,5'));
  expect(slipped).toMatchObject({ added: 2, changed: 1, unchanged: 3 });
  expect(await store.documents.distinct('price', { id: 'A' })).toEqual([1.1, 7]);
});

test("a WooCommerce offer's price follows its sale, although the file is the same", async () => {
  const pipeline = pipelineOn(store);
  await pipeline.add({ type: 'csv', target: 'offers' });
  const file =
    'Name,Date sale price starts,Date sale price ends,Sale price,Regular price\nAsh,2040-03-02,2040-03-03,8,10\n';
  const prices = [];
  for (const day of ['01', '03', '04']) {
    vi.useFakeTimers({ toFake: ['Date'], now: new Date(`2040-03-${day}T12:00Z`), shouldAdvanceTime: true });
    await pipeline.run(file);
    prices.push(await store.offers.distinct('price'));
  }
  expect(prices).toEqual([[10], [8], [10]]);
});
