import { afterAll, expect, inject, test } from 'vitest';
import { getRun, undoRun } from '../../shared/operations/changes/undo.ts';
import { COLLECTIONS } from '../../shared/operations/open.ts';
import { recordDecisions } from '../../shared/operations/reviews/bulk.ts';
import { searchScope } from '../../shared/operations/search.ts';
import { countRows, prepareSearch } from '../../shared/search/search.ts';
import { createStore } from '../../shared/store/connect.ts';
import { useStore } from '../support/database.ts';
import { priceList, products, range } from '../support/feeds.ts';
import { pipelineOn } from '../support/pipeline.ts';
import { startProxy } from '../support/proxy.ts';

const store = await useStore();
const { port } = inject('mongod');
const proxy = await startProxy(port, { operationsPerSecond: 100 });
const slow = createStore(store.uri.replace(`:${port}/`, `:${proxy.port}/`), COLLECTIONS, { monitorCommands: true });
afterAll(() => slow.client.close().finally(proxy.close));

const ROWS = 90;
/** Too short for those rows and their ledger rows at that rate. */
const TIME_FOR_A_TRANSACTION = 1500;
Object.defineProperty(slow, 'deadline', { get: () => Date.now() + TIME_FOR_A_TRANSACTION });

/** The rows that are stored and the count that is reported, after each commit midway. */
async function progressOf(work, reported) {
  const snapshots = [];
  const look = async (session) => [await store.documents.countDocuments({}, { session }), await reported(session)];
  const note = ({ commandName }) =>
    commandName === 'commitTransaction' && snapshots.push(store.client.withSession({ snapshot: true }, look));
  slow.client.on('commandSucceeded', note);
  await work();
  slow.client.off('commandSucceeded', note);
  return (await Promise.all(snapshots)).filter(([stored]) => stored > 0 && stored < ROWS);
}

test('an import and its undo go on in parts, and report what is stored', async () => {
  const [direct, slowed] = [pipelineOn(store), pipelineOn(slow)];
  await direct.add({ type: 'json' });
  const runId = await direct.fetch(products(range(ROWS)));
  const importing = await progressOf(
    () => slowed.deliver(direct.messages),
    async (session) => (await store.chunks.findOne({}, { session }))?.counts.added,
  );
  expect(await getRun(store, runId)).toMatchObject({ status: 'succeeded', added: ROWS });
  const undoing = await progressOf(
    () => undoRun(slowed.services, runId, 'ann'),
    async (session) => ROWS - (await store.jobs.findOne({ kind: 'undo' }, { session }))?.progress?.done,
  );
  expect((await getRun(store, runId)).undo).toMatchObject({ finished: true, deleted: ROWS });
  for (const midway of [importing, undoing]) {
    expect(midway).not.toEqual([]);
    for (const [stored, reported] of midway) expect(reported).toBe(stored);
  }
});

test('first searches that come together each say that they are incomplete, or find every row', async () => {
  const pipeline = pipelineOn(store);
  await pipeline.add({ type: 'json' });
  await pipeline.run(products(range(ROWS)));
  const scope = await searchScope({ ...slow, deadline: undefined }, 'documents');
  const askUntilComplete = async () => {
    for (;;) {
      const search = await prepareSearch(scope, { text: 'товары' }, { deadline: Date.now() + 200 });
      if (search.isComplete) return countRows(search);
    }
  };
  expect(await Promise.all(range(3).map(askUntilComplete))).toEqual([ROWS, ROWS, ROWS]);
});

test('a bulk decision that its reviews do not allow is refused in one round trip', async () => {
  const pipeline = pipelineOn(store);
  await pipeline.add({ type: 'csv', target: 'offers' });
  await pipeline.run(priceList('Юг;Лето;1;1', ...range(3).map((price) => `Север;;${price};1`)));
  const ids = await store.review_queue.distinct('_id');
  const commands = [];
  slow.client.on('commandStarted', ({ commandName }) => commands.push(commandName));
  const results = await recordDecisions(slow, { ids, verdict: { decision: 'merge', by: 'ann' } }, 0);
  expect(results).toMatchObject(Array(3).fill({ error: { notice: { key: 'not_a_decision' } } }));
  expect(commands).toEqual(['find']);
});
