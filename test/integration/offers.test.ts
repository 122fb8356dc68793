import { beforeEach, expect, test } from 'vitest';
import { undoRun } from '../../shared/operations/changes/undo.ts';
import { useStore } from '../support/database.ts';
import { priceList } from '../support/feeds.ts';
import { pipelineOn } from '../support/pipeline.ts';

const store = await useStore();
const configure = (config = {}) => pipeline.add({ name: 'Подвал', type: 'csv', target: 'offers', config });
const history = async (title) => {
  const { _id } = await store.offers.findOne({ title });
  return (await store.offer_history.find({ offer_id: _id }).sort({ at: 1 }).toArray()).map(({ price, quantity }) => [
    price,
    quantity,
  ]);
};
let pipeline;

beforeEach(async () => {
  pipeline = pipelineOn(store);
  await configure();
});

test('an offer links to its release, artists, label, styles and seller, each created once', async () => {
  await pipeline.run(priceList('Север / Восток;Зима;10;1;Мелодия;Рок, Джаз', 'восток / СЕВЕР;зима;12;1;МЕЛОДИЯ;Фолк'));
  const idOf = Object.fromEntries(
    (await store.entities.find().toArray()).map(({ kind, name, _id }) => [`${kind} ${name}`, _id]),
  );
  expect(Object.keys(idOf)).toHaveLength(7);
  const [item, ...otherItems] = await store.items.find().toArray();
  expect({ item, otherItems }).toMatchObject({
    item: { title: 'Зима', article: { slug: 'sever-vostok-zima' } },
    otherItems: [],
  });
  expect(item.style_ids).toEqual([idOf['style Рок'], idOf['style Джаз'], idOf['style Фолк']]);
  expect(await store.offers.findOne({ price: 10 })).toMatchObject({
    item_id: item._id,
    artist_ids: [idOf['artist Север'], idOf['artist Восток']],
    label_id: idOf['label Мелодия'],
    style_ids: [idOf['style Рок'], idOf['style Джаз']],
    seller_id: idOf['seller Подвал'],
  });
});

test('history gets a row at creation and at each change of price or quantity, and at no other time', async () => {
  const other = 'Юг;Лето;5;1';
  for (const row of ['Север;Зима;10;2', 'Север;Зима;10,00;2;Мелодия', 'Север;Зима;12;2', '', 'Север;Зима;12;1'])
    await pipeline.run(priceList(row, other));
  expect({ changed: await history('Зима'), untouched: await history('Лето') }).toEqual({
    changed: [
      [10, 2],
      [12, 2],
      [12, 0],
      [12, 1],
    ],
    untouched: [[5, 1]],
  });
  expect(await store.offers.findOne({ title: 'Зима' })).toMatchObject({ available: true });
});

test('two copies at two prices both stay, and selling one leaves the other alone', async () => {
  const report = await pipeline.run(priceList('Юг;Лето;9;1', 'Юг;Лето;3,50;1'));
  expect(report).toMatchObject({ added: 2 });
  expect(await pipeline.run(priceList('Юг;Лето;3,50;1'))).toMatchObject({ unchanged: 1, removed: 1, changed: 0 });
  expect(await store.offers.find().sort({ price: 1 }).toArray()).toMatchObject([
    { price: 3.5, quantity: 1 },
    { price: 9, quantity: 0, available: false },
  ]);
});

test('with idField, a corrected title is the same offer', async () => {
  await configure({ idField: 'Qty' });
  await pipeline.run(priceList('Юг;Лето;9;1'));
  expect(await pipeline.run(priceList('Юг;Осень;9;1'))).toMatchObject({ added: 0, changed: 1 });
});

test('an empty list zeroes nothing until a person approves, and undoing brings the stock back', async () => {
  await pipeline.run(priceList('Юг;Лето;9;3'));
  expect(await pipeline.run(priceList())).toMatchObject({ removed: 0, held: 1 });
  const [review] = await pipeline.pending();
  await pipeline.decide(review, 'approve');
  await pipeline.undo(review);
  expect(await history('Лето')).toEqual([
    [9, 3],
    [9, 0],
    [9, 3],
  ]);
});

test('a bad row is reviewed by its number, and a retry uses the current mapping', async () => {
  const list = 'Artist;Title;Price;Note\nЮг;Лето;9;Лето\nСевер;;5;Зима';
  expect(await pipeline.run(list)).toMatchObject({ added: 1, rejected: 1 });
  const [review] = await pipeline.pending();
  expect(review).toMatchObject({
    conflict_type: 'invalid_record',
    incoming_data: { place: 'row 3', record: { Artist: 'Север' } },
  });
  expect(await pipeline.decide(review, 'retry')).toMatchObject({ status: 'pending' });

  await configure({ titleField: 'Note' });
  expect(await pipeline.decide(review, 'retry')).toMatchObject({ status: 'approved' });
  expect(await store.offers.distinct('title')).toEqual(['Зима', 'Лето']);
  expect(await pipeline.run(list)).toMatchObject({ added: 0, changed: 0, removed: 0, unchanged: 2 });
});

test("a bad row's review closes when the seller mends the row", async () => {
  await pipeline.run(priceList('Север;;5;1'));
  await pipeline.run(priceList('Север;Зима;5;1'));
  expect(await pipeline.pending()).toEqual([]);
});

test('retried rows that turn out to be copies are each stored, and the next import doubles none', async () => {
  const list = 'Artist;Title;Price;Note\nЮг;Лето;9;Лето\nЮг;;5;Лето\nЮг;;4;Лето';
  await pipeline.run(list);
  await configure({ titleField: 'Note' });
  for (const review of await pipeline.pending()) await pipeline.decide(review, 'retry');
  expect(await store.offers.distinct('price')).toEqual([4, 5, 9]);
  expect(await pipeline.run(list)).toMatchObject({ added: 0, removed: 0, unchanged: 3 });
  expect({ offers: await store.offers.countDocuments(), pending: await pipeline.pending() }).toEqual({
    offers: 3,
    pending: [],
  });
});

test('a mass delete that is undone after a later import is asked about once, and approving it works', async () => {
  await pipeline.run(priceList('Юг;Лето;9;3'));
  await pipeline.run(priceList());
  const [first] = await pipeline.pending();
  await pipeline.decide(first, 'approve');
  await pipeline.run(priceList());
  await pipeline.undo(first);
  await pipeline.run(priceList());
  const pending = await pipeline.pending();
  expect(pending).toHaveLength(1);
  await pipeline.decide(pending[0], 'approve');
  expect(await store.offers.findOne()).toMatchObject({ quantity: 0 });
});

test('a row that a retry stored is not doubled when its import is undone and made again', async () => {
  const list = 'Artist;Title;Price;Note\nЮг;Лето;9;Лето\nСевер;;5;Зима';
  const { _id } = await pipeline.run(list);
  await configure({ titleField: 'Note' });
  const { effect } = await pipeline.decide((await pipeline.pending())[0], 'retry');
  await expect(undoRun(pipeline.services, _id, 'ann')).rejects.toMatchObject({ notice: { key: 'later_run_stands' } });
  for (const runId of [effect.run_id, _id]) await undoRun(pipeline.services, runId, 'ann');
  expect(await store.offers.countDocuments()).toBe(0);
  expect(await pipeline.run(list)).toMatchObject({ added: 2 });
});
