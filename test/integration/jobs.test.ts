import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createApi } from '../../functions/admin/api/index.ts';
import { UPKEEP } from '../../shared/model/change.ts';
import { finishLeftovers } from '../../shared/operations/jobs/worker.ts';
import { replayFailures } from '../../shared/operations/replay.ts';
import { deleteSource } from '../../shared/operations/sources/remove.ts';
import { addJob } from '../../shared/store/jobs.ts';
import { inTransactions, until } from '../../shared/store/transaction.ts';
import { loadTarget } from '../../shared/targets/lookup.ts';
import { faultsIn } from '../support/catalogue.ts';
import { refuseRows, useStore } from '../support/database.ts';
import { priceList, products, range } from '../support/feeds.ts';
import { mortal } from '../support/mortal.ts';
import { pipelineOn } from '../support/pipeline.ts';

const store = await useStore();
const pipeline = pipelineOn(store);
const idOf = async (name) => (await store.entities.findOne({ name }))._id;

/** The API, on a store whose transactions get what `given` allows. Its worker starts only when the test says so. */
function apiOn(given = () => store) {
  const woken = [];
  const services = async () => ({
    ...pipeline.services,
    store: given(),
    startSweep: async (event) => void woken.push(event),
  });
  const api = createApi({ services, telemetry: pipeline.services.telemetry, authenticate: () => 'ann' });
  const ask = async (path, body, method = body ? 'POST' : 'GET') => {
    const response = await api.request(path, { method, body: body && JSON.stringify(body) });
    return { status: response.status, ...(await response.json()) };
  };
  return { ask, woken, work: () => pipeline.sweep({ onlyJobs: true }) };
}

/** Another transaction holds this lock, so that those which need it wait on the real server. Returns what lets go. */
async function holdLock(_id) {
  const session = store.client.startSession();
  session.startTransaction();
  await store.locks.updateOne({ _id }, { $inc: { turns: 1 } }, { session, upsert: true });
  onTestFinished(() => session.endSession());
  return () => session.abortTransaction();
}

test('a part that the server ends for its age is halved, and nothing is written twice', async () => {
  const sizes = [];
  await inTransactions(store, UPKEEP, range(8), {}, async ({ session }, part) => {
    sizes.push(part.length);
    await store.locks.insertMany(
      part.map((number) => ({ _id: `part ${number}`, turns: 0 })),
      { session },
    );
    if (part.length <= 4) return;
    // What the server's lifetime limit does, without setting that limit for the other tests.
    await sleep(1000);
    await store.client.db('admin').command({ killSessions: [session.id] });
  });
  expect([sizes, await store.locks.countDocuments()]).toEqual([[8, 4, 4], 8]);
});

test('an import whose chunk is too slow is written in halves', async () => {
  const target = await loadTarget('documents');
  const { write } = target;
  const spy = vi.spyOn(target, 'write').mockImplementation(async (tx, entries, batch) => {
    const written = await write(tx, entries, batch);
    if (entries.length > 5) {
      await sleep(1000);
      await store.client.db('admin').command({ killSessions: [tx.session.id] });
    }
    return written;
  });
  onTestFinished(() => spy.mockRestore());
  await pipeline.add({ type: 'json' });
  expect(await pipeline.run(products(range(10)))).toMatchObject({ status: 'succeeded', added: 10 });
});

test('a merge that does not fit in its request is a job, and asking again says what was done', async () => {
  await pipeline.add({ type: 'csv', target: 'offers' });
  await pipeline.run(priceList('Север;Зима;10;1', 'Восток;Лето;10;1'));
  const merge = { from: await idOf('Север'), into: await idOf('Восток') };
  const hurried = apiOn(() => until(store, Date.now()));
  const letGo = await holdLock('names');
  const accepted = await hurried.ask('/names/merge', merge);
  await letGo();
  expect(accepted).toEqual({ status: 202, pending_job: expect.any(String) });
  expect(hurried.woken).toEqual([{ onlyJobs: true }]);
  expect((await hurried.ask('/jobs')).items).toMatchObject([{ id: accepted.pending_job, is_going: true }]);

  await hurried.work();
  const { ask } = apiOn();
  const done = await ask('/names/merge', merge);
  expect(done).toMatchObject({ status: 200, id: merge.into });
  expect(await store.review_queue.distinct('_id')).toEqual([done.review_id]);
  expect([await store.jobs.countDocuments(), await faultsIn(store)]).toEqual([0, []]);
});

test('a repeated split, decision or undo does nothing twice', async () => {
  await pipeline.add({ type: 'csv', target: 'offers' });
  await pipeline.run(priceList('Север;Зима;10;1', 'Север;Лето;10;1', 'Север;;1;1'));
  const { ask } = apiOn();
  const twice = async (...request) => {
    const first = await ask(...request);
    expect(first.error).toBeUndefined();
    expect(await ask(...request)).toMatchObject({ id: first.id, ...(first.history && { history: first.history }) });
  };
  await twice(`/names/${await idOf('Север')}/split`, { offer_ids: [(await store.offers.findOne())._id], name: 'Юг' });
  expect(await store.entities.countDocuments({ kind: 'artist' })).toBe(2);
  const [{ _id }] = await pipeline.pending();
  await twice(`/reviews/${_id}/resolve`, { decision: 'reject' });
  await twice(`/reviews/${_id}/undo`, { step: 1 });
});

test('bulk decisions that overrun are one job, whose progress is what is stored', async () => {
  await pipeline.add({ type: 'csv', target: 'offers' });
  await pipeline.run(priceList('Юг;Лето;1;1', ...range(3).map((price) => `Север;;${price};1`)));
  const bulk = { ids: await store.review_queue.distinct('_id'), decision: 'reject' };
  await pipeline.decide({ _id: bulk.ids[0] }, 'reject');
  const session = store.client.startSession();
  onTestFinished(() => session.endSession());
  session.startTransaction();
  await store.review_queue.updateOne({ _id: bulk.ids[1] }, { $set: { busy: true } }, { session });
  const hurried = apiOn(() => until(store, Date.now()));
  expect(await hurried.ask('/reviews/bulk', bulk)).toMatchObject({ status: 202, items: [{ step: 1 }] });
  await session.abortTransaction();
  expect(await store.jobs.findOne({ kind: 'verdicts' })).toMatchObject({ progress: { done: 1, total: 3 } });
  expect(await pipeline.pending()).toHaveLength(2);

  await hurried.work();
  expect(await apiOn().ask('/reviews/bulk', bulk)).toMatchObject({ status: 200, items: Array(3).fill({ step: 1 }) });
});

test('with no queue, a removal is finished, and a job that needs a queue is left', async () => {
  await pipeline.add({ type: 'json' });
  await pipeline.run(products([1]));
  await deleteSource(store, 'test', true);
  await addJob({ store }, { kind: 'decision', subject: 'any' });
  await finishLeftovers({ store }, Infinity);
  expect([await store.documents.countDocuments(), await store.jobs.distinct('kind')]).toEqual([0, ['decision']]);
});

test('a job that fails blocks no other, is a failure review, and closes that once it succeeds', async () => {
  await pipeline.add({ name: 'Подвал', type: 'csv', target: 'offers' });
  await pipeline.run(priceList('Север;Зима;10;1', 'Восток;Лето;10;1'));
  const artists = [await idOf('Север'), await idOf('Восток')];
  await store.offers.updateMany({}, { $set: { item_id: null } });
  for (const id of artists) await addJob({ store }, { kind: 'relink', subject: id, args: { ids: [id], after: '' } });
  const allow = await refuseRows(store, 'offers', { $or: [{ title: 'Лето' }, { item_id: null }] });
  await pipeline.sweep();
  await allow();

  expect(await store.offers.distinct('title', { item_id: null })).toEqual(['Зима']);
  const last_error = { code: 'DATABASE_ERROR', remedy: expect.stringContaining('validator') };
  expect(await store.jobs.find().toArray()).toMatchObject([{ attempts: 1, last_error }]);
  const [review] = await pipeline.pending();
  expect(review).toMatchObject({ conflict_type: 'failure', model_type: 'job' });
  expect(await apiOn().ask(`/reviews/${review._id}/resolve`, { decision: 'retry' })).toMatchObject({ at_work: false });
  expect([await store.jobs.countDocuments(), await faultsIn(store)]).toEqual([0, []]);
});

/** The request for each way to change whose offers "Meddle" or "Зима" are. */
const CHANGES = {
  merge: async ({ into }) => ['/names/merge', { from: await idOf('Север'), into }],
  decision: ({ question }) => [`/reviews/${question._id}/resolve`, { decision: 'merge' }],
  'bulk decision': ({ question }) => ['/reviews/bulk', { ids: [question._id], decision: 'merge' }],
  split: async ({ into }) => [
    `/names/${await idOf('Север')}/split`,
    { offer_ids: await store.offers.distinct('_id', { title: 'Зима' }), into },
  ],
  async undo({ question, ask }) {
    await ask(`/reviews/${question._id}/resolve`, { decision: 'merge' });
    return [`/reviews/${question._id}/undo`, { step: 1 }];
  },
};

async function shopWithQuestion() {
  await pipeline.add({ type: 'csv', target: 'offers' });
  const rows = ['Pink Floyd;Animals', 'Pink Floid;Meddle', 'Север;Зима', 'Север;Осень', 'Восток;Лето', 'Запад;Весна'];
  await pipeline.run(priceList(...rows.map((row) => `${row};10;1`)));
  return { into: await idOf('Pink Floyd'), question: (await pipeline.pending())[0], ...apiOn() };
}

const refuseRelinking = () => refuseRows(store, 'offers', { title: { $nin: ['Meddle', 'Зима'] } });

test.each(Object.keys(CHANGES))('%s: while its relinking has failed, each answer names the job', async (way) => {
  const shop = await shopWithQuestion();
  const { ask, work } = shop;
  const request = await CHANGES[way](shop);
  const linked = () => store.offers.countDocuments({ artist_ids: shop.into });
  const before = await linked();
  const allow = await refuseRelinking();
  const answer = await ask(...request);
  await work();
  const repeated = await ask(...request);
  const unrelated = await ask('/names/merge', { from: await idOf('Восток'), into: await idOf('Запад') });
  await allow();

  expect(answer.job).toEqual(expect.any(String));
  expect([repeated.job, await linked()]).toEqual([answer.job, before]);
  expect([unrelated.status, unrelated.job]).toEqual([200, undefined]);
  expect(await ask('/jobs')).toMatchObject({ going: 0, items: [{ id: answer.job, kind: 'relink', attempts: 1 }] });
  await replayFailures(pipeline.services, undefined);
  expect([await linked(), await faultsIn(store)]).toEqual([before + ({ merge: 2, undo: -1 }[way] ?? 1), []]);
  expect(await ask(...request)).toEqual(expect.not.objectContaining({ job: expect.anything() }));
});

test('a repeated edit of a name whose relinking has failed names the job', async () => {
  const { ask } = await shopWithQuestion();
  await store.offers.updateOne({ title: 'Зима' }, { $set: { item_id: null } });
  const rename = [`/entities/${await idOf('Север')}`, { kind: 'artist', name: 'Северное сияние' }, 'PUT'];
  const allow = await refuseRelinking();
  const [answer, repeated] = [await ask(...rename), await ask(...rename)];
  await allow();
  expect([answer.status, repeated]).toEqual([202, answer]);
  await replayFailures(pipeline.services, undefined);
  expect([(await ask(...rename)).status, await faultsIn(store)]).toEqual([200, []]);
});

test('the undo of a merge whose relinking has failed takes over its job, and closes its failure', async () => {
  const { into, ask } = await shopWithQuestion();
  const allow = await refuseRelinking();
  const { review_id } = await ask('/names/merge', { from: await idOf('Север'), into });
  await allow();
  expect(await pipeline.pending({ conflict_type: 'failure' })).toHaveLength(1);
  expect((await ask(`/reviews/${review_id}/undo`, {})).job).toBeUndefined();
  expect(await pipeline.pending({ conflict_type: 'failure' })).toEqual([]);
  expect(await store.offers.distinct('title', { artist_ids: await idOf('Север') })).toEqual(['Зима', 'Осень']);
  expect([await store.jobs.countDocuments(), await faultsIn(store)]).toEqual([0, []]);
});

test('a merge that loses the database once it is stored is not answered as done', async () => {
  await pipeline.add({ type: 'csv', target: 'offers' });
  await pipeline.run(priceList('Север;Зима;10;1', 'Восток;Лето;10;1'));
  const [from, into] = [await idOf('Север'), await idOf('Восток')];
  const death = {};
  const dying = mortal(store, {}, death, async (nextStep, inTransaction, call) => {
    if (call === 'jobs.findOne' && !inTransaction) death.step ??= nextStep;
  });
  const { ask, work } = apiOn(() => dying.store);
  expect(await ask('/names/merge', { from, into })).toMatchObject({ status: 202, id: into, job: 'unknown' });
  expect(await store.offers.countDocuments({ artist_ids: from })).toBe(1);
  await work();
  expect([await store.offers.distinct('artist_ids'), await faultsIn(store)]).toEqual([[into], []]);
});

test("a job of Sluice's own outlasts the rejection of its failure, and replay does not wait for its pause", async () => {
  await pipeline.add({ type: 'csv', target: 'offers' });
  await pipeline.run(priceList('Север;Зима;10;1', 'Восток;Лето;10;1'));
  await store.offers.updateMany({}, { $set: { item_id: null } });
  for (const name of ['Север', 'Восток'])
    await addJob({ store }, { kind: 'relink', subject: name, args: { ids: [await idOf(name)], after: '' } });
  const allow = await refuseRows(store, 'offers', { item_id: null });
  await pipeline.sweep();
  await allow();

  const [rejected] = await pipeline.pending({ 'incoming_data.job': 'relink:Север' });
  await pipeline.decide(rejected, 'reject');
  expect(await replayFailures(pipeline.services, undefined)).toHaveLength(1);
  expect(await store.offers.distinct('title', { item_id: null })).toEqual(['Зима']);
  expect(await pipeline.pending()).toEqual([]);
  await store.jobs.updateMany({}, { $set: { not_before: new Date(0) } });
  await pipeline.sweep();
  expect([await store.jobs.countDocuments(), await faultsIn(store)]).toEqual([0, []]);
});
