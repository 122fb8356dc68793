import { setTimeout as sleep } from 'node:timers/promises';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { RunDiff } from '../../shared/operations/changes/diff.ts';
import { getRun, undoRun, whyNotUndoable } from '../../shared/operations/changes/undo.ts';
import { rejectionsOf } from '../../shared/operations/export/rejected.ts';
import { doJobs } from '../../shared/operations/jobs/worker.ts';
import { healthOf } from '../../shared/operations/sources/health.ts';
import { deleteSource } from '../../shared/operations/sources/remove.ts';
import { dryRun } from '../../shared/pipeline/fetch/dry-run.ts';
import { editOffer } from '../../shared/targets/catalogue/edits/offers.ts';
import { loadTarget } from '../../shared/targets/lookup.ts';
import { refuseRows, useStore } from '../support/database.ts';
import { article, priceList, products, range, rss } from '../support/feeds.ts';
import { mortal } from '../support/mortal.ts';
import { pipelineOn } from '../support/pipeline.ts';
import { useServer } from '../support/server.ts';

const [store, server] = [await useStore(), await useServer()];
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
  pipeline = pipelineOn(store, server);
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

test.each(['offers', 'news'])("correcting the source's name is no edit of its %s", async (target) => {
  const { source, files } = WEEKS[target];
  await pipeline.add({ ...source, target, name: 'Magazin' });
  const empty = await everything();
  const first = await pipeline.run(files[0]);
  const second = await pipeline.run(files[1]);
  await pipeline.add({ ...source, target, name: 'Лавка' });
  expect((await undo(second)).undo.kept).toEqual([]);
  expect([...(await store.offers.distinct('seller')), ...(await store.market_items.distinct('source_name'))]).toEqual([
    'Лавка',
  ]);
  expect((await undo(first)).undo).toMatchObject({ deleted: first.added, kept: [] });
  expect(await everything()).toEqual(empty);
});

test('the run that first read an edit is undone, and the next one still finds the old rows', async () => {
  const file = JSON.stringify(range(2).map((id) => ({ id, sku: `s${id}`, title: `Товар ${id}` })));
  await pipeline.add({ type: 'json' });
  await pipeline.run(file);
  await pipeline.add({ type: 'json', config: { idField: 'sku' } });
  const { state } = await store.sources.findOne();
  await undo(await pipeline.run(file));
  expect((await store.sources.findOne()).state).toMatchObject({ remap: 'identity', edited: state.edited });
  expect(await pipeline.run(file)).toMatchObject({ added: 0, changed: 2 });
});

test('a question that the run made needless comes back as it was', async () => {
  await pipeline.add({ type: 'csv', target: 'offers', config: { idField: 'Code' } });
  const list = (artist) => `Code;Artist;Title;Price\na;Beatles;Help;9\nb;${artist};Revolver;8`;
  await pipeline.run(list('Beatles, The'));
  const before = await everything();
  const run = await pipeline.run(list('Beatles'));
  expect([before.review_queue.length, await pipeline.pending()]).toEqual([1, []]);
  await undo(run);
  expect(await everything()).toEqual(before);
});

test.each([
  ['a new offer', 'offers', 'offers', { title: { $ne: 'Осень' } }],
  ['a changed offer', 'offers', 'offers', { price: { $ne: 12 } }],
  ['a removed offer', 'offers', 'offers', { quantity: { $ne: 0 } }],
  ['a new document', 'documents', 'documents', { id: { $ne: '3' } }],
  ['a new article', 'news', 'market_items', { title: { $ne: 'Новость 3' } }],
])('%s that its run could not write is not written after the undo', async (_what, target, collection, allowed) => {
  const { source, files } = WEEKS[target];
  await pipeline.add({ ...source, target });
  await pipeline.run(files[0]);
  const visible = async () => ({ ...(await everything()), review_queue: await pipeline.pending() });
  const before = await visible();
  const clean = await pipeline.run(files[1]);
  await undo(clean);

  const lift = await refuseRows(store, collection, allowed);
  const runId = await pipeline.fetch(files[1]);
  const deadLetters = await pipeline.deliver();
  await lift();
  expect(await getRun(store, runId)).toMatchObject({ status: 'failed', failed: 1 });
  await undo({ _id: runId });
  expect(await pipeline.deliver(deadLetters)).toEqual([]);
  expect(await visible()).toEqual(before);
  expect(healthOf(await store.sources.findOne())).toBe('healthy');
  expect(countsOf(await pipeline.run(files[1]))).toEqual(countsOf(clean));
});

test("a removed source's run offers no undo", async () => {
  await pipeline.add({ type: 'xml', target: 'news' });
  const run = await pipeline.run(rss(article(1)));
  await deleteSource(store, 'test');
  const refusal = { code: 'NOT_FOUND', message: 'The source of this run has been removed' };
  expect(await whyNotUndoable(store, run)).toMatchObject(refusal);
  await expect(undo(run)).rejects.toMatchObject(refusal);
});

test('an undo that is too slow is halved, keeps that size, and notes each part', async () => {
  await pipeline.add({ type: 'csv', target: 'offers' });
  const empty = await everything();
  const run = await pipeline.run(priceList(...range(8).map((n) => `Юг;Том ${n * 111};9;1`)));
  const target = await loadTarget('offers');
  const { afterUndo } = target;
  const progress = new Set();
  let ended = 0;
  const spy = vi.spyOn(target, 'afterUndo').mockImplementation(async (tx, ...rest) => {
    await afterUndo(tx, ...rest);
    progress.add(JSON.stringify((await store.jobs.findOne({ kind: 'undo' })).progress));
    if (!(tx.changes.get('offers')?.size > 4)) return;
    // What the server's lifetime limit does, without setting that limit for the other tests.
    ended++;
    await sleep(1000);
    await store.client.db('admin').command({ killSessions: [tx.session.id] });
  });
  onTestFinished(() => spy.mockRestore());
  // The request has time only to find the first size too large.
  await undoRun(pipeline.services, run._id, 'ann', 0);
  await doJobs(pipeline.services, {}, Date.now() + 900);
  await doJobs(pipeline.services);
  expect((await getRun(store, run._id)).undo).toMatchObject({ finished: true, deleted: 8 });
  // The 8 offers, their releases, the artist and the seller are 18 steps, which are halved to 9, 5 and 3.
  expect([ended, ...progress]).toEqual([3, ...[0, 3, 6, 8].map((done) => JSON.stringify({ done, total: 8 }))]);
  expect(await everything()).toEqual(empty);
});

test('each run keeps its own rejected rows, also one that found its source unchanged', async () => {
  await pipeline.add({ type: 'csv', target: 'offers', config: { url: server.serve('/list', '') } });
  const read = (...rows) => server.serve('/list', priceList(...rows)) && pipeline.run();
  const runs = [await read('Юг;Лето;9;1', 'Восток;;1;1'), await read('Юг;Лето;9;1', 'Восток;;1;1')];
  runs.push(await read('Полюс;;1;1', 'Юг;Лето;9;1', 'Восток;;1;1'), await read('Юг;Лето;9;1'));
  const placesOf = async (run) => (await rejectionsOf(store, run).toArray()).map(({ subject }) => subject);
  expect(await Promise.all(runs.map(placesOf))).toEqual([['row 3'], ['row 3'], ['row 2', 'row 4'], []]);
});

test('a dry run names every bad row, and the rows that a mass removal would ask about', async () => {
  const source = await pipeline.add({ type: 'csv', target: 'offers' });
  await pipeline.run(priceList('Юг;Лето;9;1', 'Восток;;1;1'));
  const files = { read: async () => [Buffer.from(priceList('Восток;;1;1', 'Полюс;;1;1', 'Север;Зима;5;1'))] };
  const result = await dryRun({ ...pipeline.services, files }, { source, uploadKey: 'file' }, () => {});
  expect(result).toMatchObject({
    counts: { rejected: 2, held: 1 },
    rejected_rows: [{ place: 'row 2', record: { Artist: 'Восток' } }, { place: 'row 3' }],
    held_rows: [{ artist: 'Юг', title: 'Лето' }],
  });
  expect(result.warnings.filter((warning) => warning.includes('would be rejected'))).toHaveLength(2);
});

test.each([false, true])('undoing the wrong file takes its mass delete along (approved: %s)', async (isApproved) => {
  await pipeline.add({ type: 'csv', target: 'offers' });
  await pipeline.run(priceList('Юг;Лето;9;3'));
  const wrong = await pipeline.run(priceList(';Телефон;100;1'));
  if (isApproved) await pipeline.decide((await pipeline.pending())[0], 'approve');
  expect((await undo(wrong)).undo).toMatchObject({ restored: Number(isApproved), deleted: 1 });
  expect(await store.runs.countDocuments({ 'undo.finished': true })).toBe(isApproved ? 2 : 1);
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
