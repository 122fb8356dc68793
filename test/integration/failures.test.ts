import { beforeEach, describe, expect, test } from 'vitest';
import { replayFailures } from '../../shared/operations/replay.ts';
import { healthOf } from '../../shared/operations/sources/health.ts';
import { newRun, runReport } from '../../shared/pipeline/runs.ts';
import { refuseRows, useStore } from '../support/database.ts';
import { article, priceList, products, range, rss } from '../support/feeds.ts';
import { pipelineOn } from '../support/pipeline.ts';
import { useServer } from '../support/server.ts';

const [store, server] = [await useStore(), await useServer()];
const makeOverdue = () => store.chunks.updateMany({}, { $set: { due_at: new Date(0) } });
const health = async (id = 'test') => healthOf(await store.sources.findOne({ _id: id }));
let pipeline;

async function state() {
  const payloads = await store.chunks.distinct('payload');
  return {
    documents: await store.documents.countDocuments(),
    pending: (await pipeline.pending()).length,
    reviews: await store.review_queue.countDocuments(),
    storedRecords: payloads.flatMap((payload) => JSON.parse(payload).records).length,
  };
}

beforeEach(async () => {
  pipeline = pipelineOn(store);
  await pipeline.add({ type: 'json' });
});

/** A chunk of eight in which the server refuses one record. */
async function poisoned() {
  const lift = await refuseRows(store, 'documents', { id: { $ne: '3' } });
  const runId = await pipeline.fetch(products(range(8)));
  const failed = await pipeline.deliver();
  await lift();
  return { runId, failed, review: (await pipeline.pending())[0] };
}

test('a refused record fails its message without holding back the rest, and a redrive closes the review', async () => {
  const { runId, failed, review } = await poisoned();
  expect({ failed: failed.length, ...(await state()) }).toMatchObject({ failed: 1, documents: 7 });
  expect(review).toMatchObject({
    conflict_type: 'failure',
    reason: expect.stringMatching(/validation/),
  });
  expect(await runReport(store, runId)).toMatchObject({ status: 'failed', added: 7, failed: 1, unchanged: 0 });

  expect(await pipeline.deliver(failed)).toEqual([]);
  expect(await store.review_queue.findOne()).toMatchObject({ status: 'approved', resolved_by: 'sluice' });
  expect(await store.runs.findOne({ _id: runId })).toMatchObject({ status: 'succeeded', added: 8 });
  expect(await store.chunks.countDocuments({ payload: { $exists: true } })).toBe(0);
});

test('records that are applied with no change do not count as failed beside one that is refused', async () => {
  await pipeline.add({ type: 'json', config: { mode: 'full' } });
  await pipeline.run(products([1, 2, 4, 5, 6, 7, 8]));
  const { runId } = await poisoned();
  expect(await runReport(store, runId)).toMatchObject({ status: 'failed', failed: 1, unchanged: 7, done: 7 });
});

test('only the failed messages of a batch are reported', async () => {
  const good = await pipeline.hold(products([1]));
  expect(await pipeline.deliver(['not JSON', ...good, '{"id":1}'])).toEqual(['not JSON', '{"id":1}']);
  expect(await state()).toMatchObject({ documents: 1, pending: 2 });
});

test('replay works from the stored payloads, by source', async () => {
  await poisoned();
  expect(await replayFailures(pipeline.services, 'other')).toEqual([]);
  expect(await replayFailures(pipeline.services, 'test')).toHaveLength(1);
  await pipeline.deliver();
  expect(await state()).toEqual({ documents: 8, pending: 0, reviews: 1, storedRecords: 0 });
});

test('a record that is refused run after run is one review and one payload, until the source replaces it', async () => {
  const lift = await refuseRows(store, 'documents', { price: { $ne: 13 } });
  const feed = (price) =>
    JSON.stringify([
      { id: 1, price: 1 },
      { id: 2, price },
    ]);
  await pipeline.run(feed(13));
  for (const _run of range(2))
    expect(await pipeline.run(feed(13))).toMatchObject({ status: 'failed', failed: 1, unchanged: 1 });
  expect(await state()).toEqual({ documents: 1, pending: 1, reviews: 1, storedRecords: 1 });
  expect(await health()).toBe('failing');

  expect(await pipeline.run(feed(14))).toMatchObject({ status: 'succeeded', added: 1 });
  await lift();
  expect(await state()).toEqual({ documents: 2, pending: 0, reviews: 1, storedRecords: 0 });
  expect(await health()).toBe('healthy');
});

test('chunks that fail for one cause share a review', async () => {
  const lift = await refuseRows(store, 'documents', { id: { $gt: '2' } });
  for (const id of [1, 2]) await pipeline.run(products([id]));
  await lift();
  expect(await state()).toEqual({ documents: 0, pending: 1, reviews: 1, storedRecords: 2 });
  await pipeline.decide((await pipeline.pending())[0], 'retry');
  expect(await state()).toEqual({ documents: 2, pending: 0, reviews: 1, storedRecords: 0 });
});

describe('during a backlog', () => {
  test('a scheduled run neither stores nor sends again what is waiting', async () => {
    for (const last of [3, 3, 4]) await pipeline.fetch(products(range(last)), 'test', { trigger: 'schedule' });
    expect({ messages: pipeline.messages.length, ...(await state()) }).toMatchObject({ messages: 2, storedRecords: 4 });
    await pipeline.deliver();
    expect(await state()).toMatchObject({ documents: 4, storedRecords: 0 });
  });

  test('a run by hand takes the waiting records over, and has the credit for them', async () => {
    await pipeline.fetch(products([1, 2, 3]));
    await pipeline.fetch(products([2, 3], 20));
    const runId = await pipeline.fetch(products([2, 3], 20));
    expect(await state()).toMatchObject({ storedRecords: 3 });
    await pipeline.deliver();
    expect(await runReport(store, runId)).toMatchObject({ status: 'succeeded', added: 2 });
    expect(await state()).toMatchObject({ documents: 3, storedRecords: 0 });
  });

  test('no chunk is taken for lost', async () => {
    await pipeline.fetch(products([1]));
    for (const _sweep of range(5)) await makeOverdue().then(pipeline.sweep);
    expect({ messages: pipeline.messages.length, ...(await state()) }).toMatchObject({ messages: 1, reviews: 0 });
  });
});

test("a broken item's review is one however the item varies, and closes when it is mended", async () => {
  await pipeline.add({ id: 'feed', target: 'news' });
  const broken = (number) => rss(article(1), `<title>Вторая</title><link>https://news.example/2?ts=${number}`);
  for (const number of range(3)) expect(await pipeline.run(broken(number), 'feed')).toMatchObject({ rejected: 1 });
  expect(await state()).toMatchObject({ pending: 1, reviews: 1 });
  await pipeline.run(rss(article(1), article(2)), 'feed');
  expect(await state()).toMatchObject({ pending: 0, reviews: 1 });
});

test('a row that is still bad is counted as rejected, by its present number', async () => {
  await pipeline.add({ id: 'seller', type: 'csv', target: 'offers' });
  await pipeline.run(priceList('Север;;5;1'), 'seller');
  expect(await health('seller')).toBe('failing');
  const report = await pipeline.run(priceList('Юг;Лето;9;1', 'Север;;5;1'), 'seller');
  expect(report).toMatchObject({ added: 1, rejected: 1, unchanged: 0, sent: 1 });
  expect(await pipeline.pending()).toMatchObject([{ subject: 'row 3', incoming_data: { place: 'row 3' } }]);
  expect(await health('seller')).toBe('healthy');
});

test('a source whose removals wait says so, until a person has decided', async () => {
  await pipeline.add({ type: 'json', config: { pruneDeleted: true } });
  await pipeline.run(products([1, 2]));
  for (const _run of range(2)) expect(await pipeline.run('[]')).toMatchObject({ held: 2 });
  expect(await health()).toBe('waiting');
  await pipeline.decide((await pipeline.pending())[0], 'reject');
  const { held, warnings } = await pipeline.run('[]');
  expect({ held, warnings, health: await health() }).toEqual({
    health: 'healthy',
    warnings: [expect.stringMatching(/are kept/)],
  });
});

test.each([
  ['retry', 8],
  ['reject', 7],
])('after %s there are %d rows, and the next read brings the rest', async (decision, count) => {
  await pipeline.decide((await poisoned()).review, decision);
  expect(await state()).toMatchObject({ documents: count, pending: 0 });
  expect(await pipeline.run(products(range(8)))).toMatchObject({ added: 8 - count });
});

test('a failed upload is read again by a retry', async () => {
  await pipeline.run('id,title\n1,A');
  await pipeline.add({ type: 'csv' });
  await pipeline.decide((await pipeline.pending())[0], 'retry');
  expect(await state()).toMatchObject({ documents: 1, pending: 0 });
});

test('sweep resends a lost chunk three times, then reports it', async () => {
  const [lost] = await pipeline.hold(products([1]));
  await pipeline.sweep();
  expect(pipeline.messages).toEqual([]);
  const resent = [];
  for (const _sweep of range(5)) {
    await makeOverdue().then(pipeline.sweep);
    resent.push(...pipeline.messages.splice(0));
  }
  expect(resent).toEqual([lost, lost, lost]);
  expect(await pipeline.pending()).toMatchObject([{ conflict_type: 'failure' }]);
  await pipeline.deliver(resent);
  expect(await state()).toMatchObject({ documents: 1, pending: 0 });
});

test('sweep reports a fetch that died, sends one digest, and counts unhealthy sources', async () => {
  await store.runs.insertOne({ ...newRun('dead', 'test', 'schedule'), started_at: new Date(0) });
  const config = { url: server.url('/not-allowed') };
  for (const id of ['failing', 'silent']) await pipeline.add({ id, schedule: 'rate(1 hour)', config });
  await store.sources.updateOne({ _id: 'silent' }, { $set: { updated_at: new Date(0) } });
  for (const _attempt of range(3)) await pipeline.run(undefined, 'failing');

  await pipeline.sweep();
  await pipeline.sweep();
  expect(await store.runs.findOne({ _id: 'dead' })).toMatchObject({ status: 'failed' });
  expect(pipeline.digests).toMatchObject([{ subject: 'Sluice: 2 new to review' }]);
  expect(pipeline.metrics).toMatchObject({
    FailingSources: 1,
    SilentSources: 1,
    PendingReviews: 2,
    SweepsCompleted: 1,
  });
});

test('payloads expire once their review has long been closed, and not while it is pending', async () => {
  await pipeline.deliver(['old', 'pending']);
  await store.review_queue.updateOne({ payload: 'old' }, { $set: { status: 'rejected', resolved_at: new Date(0) } });
  await pipeline.sweep();
  expect(await store.review_queue.distinct('payload')).toEqual(['pending']);
  expect(await state()).toMatchObject({ reviews: 2 });
});
