import { expect, onTestFinished, test } from 'vitest';
import { localUri } from '../../infra/local/mongod/access.ts';
import { startMongod } from '../../infra/local/mongod/server.ts';
import { Resources } from '../../infra/local/resources.ts';
import { LocalStack } from '../../infra/local/stack.ts';
import { openStore } from '../../shared/operations/open.ts';
import { replayFailures } from '../../shared/operations/replay.ts';
import { saveSource } from '../../shared/operations/sources/registry.ts';
import { parseSource } from '../../shared/operations/sources/validate.ts';
import { fastMongodCommand } from '../support/box64.ts';
import { useFolder } from '../support/cli.ts';
import { deferred } from '../support/deferred.ts';
import { priceList, range } from '../support/feeds.ts';
import { useServer } from '../support/server.ts';

const [server, folder] = [await useServer(), useFolder()];
const ROWS = 700;

test('mongod hangs in mid-import, is killed and comes back, and everything arrives exactly once', {
  timeout: 400_000,
}, async () => {
  const resources = new Resources();
  onTestFinished(() => resources.close());
  const command = await fastMongodCommand(console.error);
  let mongod = await startMongod(command, folder.path);
  resources.add(() => mongod.stop());
  const store = await openStore(localUri(mongod, 'outage'));
  resources.add(() => store.client.close());

  const { promise: firstChunk, resolve } = deferred();
  const telemetry = { info: (message) => message === 'applied' && resolve(), error: () => {}, count: () => {} };
  const stack = await LocalStack.start(resources, store, telemetry, folder.path);
  stack.services.network.allowedHosts.push(server.host);
  const url = server.serve('/list', priceList(...range(ROWS).map((number) => `Север;Take ${number};${number};1`)));
  await saveSource(stack.services, parseSource({ id: 'shop', type: 'csv', target: 'offers', config: { url } }));

  await stack.services.startFetch({ sourceId: 'shop', trigger: 'manual', runId: 'import' });
  await firstChunk;
  expect(await store.offers.countDocuments()).toBeLessThan(ROWS);
  // A mongod that hangs does not heed the request to stop.
  mongod.process.kill('SIGSTOP');
  await mongod.stop(100);
  expect(mongod.process.signalCode).toBe('SIGKILL');
  mongod = await startMongod(command, folder.path);
  await stack.drained();

  // If the restart outlasted five receives, sweep and replay do what they would after any long outage.
  await store.chunks.updateMany({}, { $set: { due_at: new Date(0) } });
  await stack.services.startSweep();
  await replayFailures(stack.services, undefined);
  await stack.drained();

  expect({
    offers: await store.offers.countDocuments(),
    titles: (await store.offers.distinct('title')).length,
    history: await store.offer_history.countDocuments(),
    items: await store.items.countDocuments(),
    entities: await store.entities.countDocuments(),
  }).toEqual({ offers: ROWS, titles: ROWS, history: ROWS, items: ROWS, entities: 2 });
  expect(await store.runs.findOne({ _id: 'import' })).toMatchObject({ status: 'succeeded', added: ROWS });
  expect(await store.review_queue.countDocuments({ status: 'pending' })).toBe(0);
});
