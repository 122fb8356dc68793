import { beforeEach, describe, expect, test } from 'vitest';
import { RunDiff } from '../../shared/operations/changes/diff.ts';
import { undoRun } from '../../shared/operations/changes/undo.ts';
import { editOffer } from '../../shared/targets/catalogue/edits/offers.ts';
import { useStore } from '../support/database.ts';
import { article, priceList, products, range, rss } from '../support/feeds.ts';
import { mortal } from '../support/mortal.ts';
import { pipelineOn } from '../support/pipeline.ts';

const store = await useStore();
const RESTORED = [
  'market_items',
  'article_notes',
  'documents',
  'offers',
  'offer_history',
  'entities',
  'items',
  'review_queue',
  'ledger',
];
const undo = (run) => undoRun(pipeline.services, run._id, 'ann');
const countsOf = ({ added, changed, unchanged, removed, rejected, in_review, held }) => ({
  added,
  changed,
  unchanged,
  removed,
  rejected,
  in_review,
  held,
});
let pipeline;

beforeEach(() => {
  pipeline = pipelineOn(store);
});

async function everything() {
  const options = { sort: { _id: 1 } };
  return Object.fromEntries(
    await Promise.all(RESTORED.map(async (name) => [name, await store[name].find({}, options).toArray()])),
  );
}

const WEEKS = {
  offers: {
    source: { type: 'csv' },
    files: [
      priceList('Beatles;Help;10;1;Apple;Rock', 'Юг;Лето;9;1', 'Север;Зима;5;1', 'Восток;;1;1'),
      priceList(
        'Beatles;Help;12;1;Apple;Pop',
        'Север;Зима;5;1',
        'Beatles, The;Revolver;8;1',
        'Запад;Осень;3;1;Мелодия',
        'Полюс;;1;1',
      ),
    ],
  },
  documents: {
    source: { type: 'json', config: { pruneDeleted: true } },
    files: [products([1, 2]), products([2, 3], 20)],
  },
  news: {
    source: { type: 'xml' },
    files: [
      rss(article(1), article(2)),
      rss(article(1, { description: 'Иное' }), article(2, { title: 'Уточнение' }), article(3)),
    ],
  },
  entities: {
    source: { type: 'csv', config: { pruneDeleted: true } },
    files: ['name,synonyms\nBeatles,\nЮг,', 'name,synonyms\nBeatles,Битлз\nСевер,\nThe Beatles,'],
  },
};

test.each(Object.entries(WEEKS))(
  'undo restores %s run by run, and the same file then imports as it first did',
  async (target, { source, files }) => {
    await pipeline.add({ ...source, target });
    const empty = await everything();
    const first = await pipeline.run(files[0]);
    const afterFirst = await everything();
    const second = await pipeline.run(files[1]);
    await pipeline.run(files[1]);
    await expect(undo(first)).rejects.toMatchObject({ code: 'CONFLICT', remedy: expect.stringContaining(second._id) });

    expect((await undo(second)).undo).toMatchObject({ finished: true, by: 'ann', kept: [] });
    expect(await everything()).toEqual(afterFirst);
    await expect(undo(second)).rejects.toThrow(/already/);

    const again = await pipeline.run(files[1]);
    expect(countsOf(again)).toEqual(countsOf(second));
    await undo(again);
    await undo(first);
    expect(await everything()).toEqual(empty);
  },
);

describe('what was touched since', () => {
  test('an offer edited by hand stays with its names and history, and is listed', async () => {
    await pipeline.add({ type: 'csv', target: 'offers' });
    const run = await pipeline.run(priceList('Юг;Лето;9;1', 'Север;Зима;5;1'));
    const { _id, seller, artist, title, styles } = await store.offers.findOne({ title: 'Лето' });
    await editOffer(store, _id, { seller, artist, title, styles, price: 7 });
    expect((await undo(run)).undo).toMatchObject({
      deleted: 1,
      kept: [{ collection: 'offers', id: _id, title: 'Юг – Лето' }],
    });
    const left = {
      items: await store.items.distinct('title'),
      artists: await store.entities.distinct('name', { kind: 'artist' }),
      prices: await store.offer_history.distinct('price'),
    };
    expect(left).toEqual({ items: ['Лето'], artists: ['Юг'], prices: [7, 9] });
  });

  test('an article that was analysed, or that another source also gave, stays', async () => {
    for (const id of ['test', 'other']) await pipeline.add({ id, target: 'news' });
    const run = await pipeline.run(rss(article(1), article(2), article(3)));
    await store.market_items.updateOne({ title: 'Новость 1' }, { $set: { 'analytics.summary': 'Итог' } });
    await pipeline.run(rss(article(2)), 'other');
    expect((await undo(run)).undo).toMatchObject({ deleted: 1, kept: [{ title: 'Новость 1' }] });
    expect(await store.market_items.distinct('title')).toEqual(['Новость 1', 'Новость 2']);
  });

  test('a release that another seller has linked to stays', async () => {
    for (const id of ['test', 'other']) await pipeline.add({ id, type: 'csv', target: 'offers' });
    const run = await pipeline.run(priceList('Юг;Лето;9;1', 'Юг;Осень;9;1'));
    await pipeline.run(priceList('Юг;Лето;8;1'), 'other');
    await undo(run);
    expect(await store.items.distinct('title')).toEqual(['Лето']);
  });
});

test.each([false, true])('undoing the wrong file takes its mass delete along (approved: %s)', async (isApproved) => {
  await pipeline.add({ type: 'csv', target: 'offers' });
  await pipeline.run(priceList('Юг;Лето;9;3'));
  const wrong = await pipeline.run(priceList(';Телефон;100;1'));
  if (isApproved) await pipeline.decide((await pipeline.pending())[0], 'approve');
  await undo(wrong);
  const left = {
    offers: await store.offers.find().toArray(),
    items: await store.items.distinct('title'),
    reviews: await store.review_queue.countDocuments(),
  };
  expect(left).toMatchObject({ offers: [{ title: 'Лето', quantity: 3 }], items: ['Лето'], reviews: 0 });
  expect(await pipeline.run(priceList(';Телефон;100;1'))).toMatchObject({ added: 1, held: 1 });
});

test('an undo that dies midway is finished by sweep, or before the next run', async () => {
  await pipeline.add({ type: 'json' });
  for (const resume of [() => pipeline.sweep(), () => pipeline.run('[]')]) {
    const run = await pipeline.run(products(range(3)));
    const killWhenBegun = async () => {
      if (await store.jobs.findOne({ 'args.runId': run._id })) throw new Error('killed');
    };
    const dying = { ...pipeline.services, ...mortal(store, pipeline.services.queue, undefined, killWhenBegun) };
    await expect(undoRun(dying, run._id, 'ann')).rejects.toThrow('killed');
    await store.sources.updateOne({}, { $unset: { 'state.lease': 1 } });
    await resume();
    expect({
      documents: await store.documents.countDocuments(),
      run: await store.runs.findOne({ _id: run._id }),
    }).toMatchObject({ documents: 0, run: { undo: { finished: true } } });
  }
});

test("a run's diff has whole rows as they were then, whatever has happened since", async () => {
  await pipeline.add({ type: 'json', config: { pruneDeleted: true } });
  const first = await pipeline.run(products([1, 2], 10));
  const second = await pipeline.run(products([1, 3], 20));
  await undo(await pipeline.run(products([1, 3], 30)));
  await undo(second);
  const diffOf = async (run) =>
    (await (await RunDiff.of(store, run)).rows(0, 10)).sort((a, b) => a.after.id - b.after.id);
  expect(await diffOf(first)).toMatchObject([
    { change: 'added', before: null, after: { id: '1', price: 10 } },
    { change: 'added', before: null, after: { id: '2', price: 10 } },
  ]);
  expect(await diffOf(second)).toMatchObject([
    { change: 'changed', before: { title: 'Товар 1', price: 10 }, after: { title: 'Товар 1', price: 20 } },
    { change: 'removed', before: { id: '2' }, after: { deleted_at: expect.any(Date) } },
    { change: 'added', before: null, after: { id: '3', price: 20 } },
  ]);
});
