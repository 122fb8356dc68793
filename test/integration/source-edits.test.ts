import { beforeEach, describe, expect, test } from 'vitest';
import { exportLines } from '../../shared/operations/export/collection.ts';
import { removeSource, saveSource } from '../../shared/operations/sources/registry.ts';
import { parseSource } from '../../shared/operations/sources/validate.ts';
import { editOffer } from '../../shared/targets/catalogue/edits/offers.ts';
import { useStore } from '../support/database.ts';
import { article, priceList, range, rss } from '../support/feeds.ts';
import { pipelineOn } from '../support/pipeline.ts';

const store = await useStore();
const seller = (name, config) => pipeline.add({ name, type: 'csv', target: 'offers', config });
const liveIds = () => store.documents.distinct('id', { deleted_at: { $exists: false } });
let pipeline;

beforeEach(() => {
  pipeline = pipelineOn(store);
});

describe('a new name', () => {
  test('moves all of its offers to one seller, also those that have left the list or are still on their way', async () => {
    await seller('Sigma Rekords');
    await pipeline.run(priceList('Юг;Лето;9;1', 'Юг;Осень;9;1'));
    const late = await pipeline.hold(priceList('Юг;Лето;9;1', 'Юг;Зима;9;1'));
    await seller('Sigma Records');
    await pipeline.deliver(late);
    await pipeline.sweep();
    const sellers = await store.entities.find({ kind: 'seller' }).toArray();
    expect(sellers).toMatchObject([{ name: 'Sigma Records' }]);
    expect(await store.offers.countDocuments({ seller: 'Sigma Records', seller_id: sellers[0]._id })).toBe(3);
    expect(await pipeline.pending()).toEqual([]);
  });

  test('keeps its articles, also those that have left the feed', async () => {
    await pipeline.add({ name: 'Вести', target: 'news' });
    for (const number of [1, 2]) await pipeline.run(rss(article(number)));
    await pipeline.add({ name: 'Ведомости', target: 'news' });
    const names = [];
    for await (const line of exportLines(store, 'market_items', { format: 'jsonl', sourceId: 'test' }))
      names.push(JSON.parse(line).source_name);
    expect(names).toEqual(['Ведомости', 'Ведомости']);
  });
});

describe('a new idField', () => {
  const goods = (numbers, price = 1) =>
    JSON.stringify(numbers.map((id) => ({ id, sku: `s${id}`, title: `Товар ${id}`, price })));

  test('leaves each document once, run after run and when it is changed back', async () => {
    await pipeline.add({ type: 'json' });
    await pipeline.run(goods([1, 2, 3]));
    await pipeline.add({ type: 'json', config: { idField: 'sku' } });
    expect(await pipeline.run(goods([1, 2, 4], 2))).toMatchObject({ added: 1, changed: 2, removed: 1 });
    expect(await pipeline.run(goods([1, 2, 4], 2))).toMatchObject({ sent: 0 });
    expect(await liveIds()).toEqual(['s1', 's2', 's4']);
    await pipeline.add({ type: 'json' });
    await pipeline.run(goods([1, 2, 4]));
    expect(await liveIds()).toEqual(['1', '2', '4']);
  });

  test("keeps each offer's row and history", async () => {
    const list = (price) =>
      ['Code;Artist;Title;Price', ...range(3).map((number) => `c${number};Юг;Том ${number};${price}`)].join('\n');
    await seller('Подвал');
    await pipeline.run(list(5));
    await seller('Подвал', { idField: 'Code' });
    expect(await pipeline.run(list(6))).toMatchObject({ added: 0, changed: 3, removed: 0 });
    expect({
      offers: await store.offers.countDocuments(),
      history: await store.offer_history.countDocuments(),
    }).toEqual({ offers: 3, history: 6 });
  });
});

test('another edit keeps the documents that have left a source which does not prune', async () => {
  await pipeline.add({});
  await pipeline.run(rss(article(1, { title: 'Курс валют' })));
  await pipeline.add({ config: { timezone: 'Asia/Almaty' } });
  await pipeline.run(rss(article(2, { title: 'Курс валют' })));
  expect(await liveIds()).toHaveLength(2);
});

test('documents whose links carry changing tracking are stored once', async () => {
  await pipeline.add({});
  for (const run of range(2)) {
    const link = (path) => `https://news.example/${path}?utm_campaign=${run}`;
    await pipeline.run(
      rss(
        article(1, { link: link('own') }),
        article(2, { link: link('shared') }),
        article(3, { link: link('shared') }),
        article(4, { guid: link('guid') }),
      ),
    );
  }
  expect(await liveIds()).toHaveLength(4);
});

test('a new target is refused once the source has stored rows', async () => {
  await pipeline.add({ type: 'csv' });
  await seller('Подвал');
  await pipeline.run(priceList('Юг;Лето;9;1'));
  await expect(pipeline.add({ type: 'csv' })).rejects.toThrow(/has stored offers/);
});

test("a removed seller's id goes only to that seller, who carries on", async () => {
  await seller('Подвал');
  await pipeline.run(priceList('Юг;Лето;9;1'));
  await removeSource(pipeline.services, 'test');
  await expect(seller('Чердак')).rejects.toThrow(/removed source "Подвал"/);
  await seller('Подвал');
  expect(await pipeline.run(priceList('Юг;Лето;9;1'))).toMatchObject({ added: 0, changed: 1 });
});

test('of several people adding one id at once, one wins', async () => {
  const add = (name) =>
    saveSource(pipeline.services, parseSource({ id: 'test', name, type: 'csv' }), { mustBeNew: true });
  const outcomes = await Promise.allSettled(['a', 'b', 'c'].map(add));
  expect(outcomes.map(({ status, reason }) => reason?.code ?? status).sort()).toEqual([
    'CONFLICT',
    'CONFLICT',
    'fulfilled',
  ]);
  expect((await store.sources.findOne()).name).toBe(outcomes.find(({ value }) => value).value.name);
});

test('a hand edit stands through edits to the source and to other fields, until the seller changes that field', async () => {
  await seller('Подвал');
  await pipeline.run(priceList('Юг;Лето;9;1'));
  const { _id, seller: name, artist, title, styles, quantity } = await store.offers.findOne();
  await editOffer(store, _id, { seller: name, artist, title, styles, quantity, price: 7 });
  await seller('Подвал', { decimal: ',' });
  await pipeline.run(priceList('Юг;Лето;9;2'));
  expect(await store.offers.findOne()).toMatchObject({ price: 7, quantity: 2 });
  await pipeline.run(priceList('Юг;Лето;10;2'));
  expect(await store.offers.findOne()).toMatchObject({ price: 10 });
});

test('settings that have no effect are named on every run', async () => {
  await seller('Подвал', { synonymsField: 'Title', itemPath: 'rows' });
  expect((await pipeline.run(priceList('Юг;Лето;9;1'))).warnings).toEqual([
    expect.stringMatching(/itemPath, synonymsField: has no effect/),
  ]);
});
