import { expect, test } from 'vitest';
import { useAdmin } from '../support/admin.ts';
import { useStore } from '../support/database.ts';
import { deferred } from '../support/deferred.ts';
import { products, range } from '../support/feeds.ts';
import { useServer } from '../support/server.ts';

const [store, server] = [await useStore(), await useServer()];
const { stack, api } = await useAdmin(store, server);

test('a fetch that is killed is a failed run with a review and back-off, and takes nothing else along', async () => {
  const { promise: asked, resolve } = deferred();
  await api('POST', '/sources', { id: 'doomed', type: 'json', config: { url: server.serve('/slow', resolve) } });
  await api('POST', '/sources', { id: 'other', type: 'json', config: { url: server.serve('/fine', products([1])) } });
  const { run_id } = await api('POST', '/sources/doomed/run');
  await asked;
  const [itsProcess] = stack.fetchers.processes;
  itsProcess.kill('SIGKILL');
  expect(await stack.run('other')).toMatchObject({ status: 'succeeded', added: 1 });

  expect(await api('GET', `/runs/${run_id}`)).toMatchObject({
    status: 'failed',
    error: { message: expect.stringMatching(/SIGKILL/) },
  });
  expect((await api('GET', '/reviews')).items).toMatchObject([{ conflict_type: 'failure', source_id: 'doomed' }]);
  const { state } = await store.sources.findOne({ _id: 'doomed' });
  expect({ lease: state.lease, backsOff: state.outage.not_before > new Date() }).toEqual({ backsOff: true });
});

test('sources whose hosts never answer do not keep another waiting', async () => {
  const held = [];
  const url = server.serve('/held', (_request, response) => held.push(response));
  for (const id of range(8).map((number) => `held-${number}`)) {
    await api('POST', '/sources', { id, type: 'json', config: { url, timeoutSeconds: 120 } });
    await api('POST', `/sources/${id}/run`);
  }
  await api('POST', '/sources', { id: 'quick', type: 'json', config: { url: server.serve('/fine', products([1])) } });
  const { run_id } = await api('POST', '/sources/quick/run');
  await stack.fetchers.running.get(run_id);
  expect({ fetching: stack.fetchers.running.size }).toEqual({ fetching: 8 });
  expect(await api('GET', `/runs/${run_id}`)).toMatchObject({ sent: 1 });

  await expect.poll(() => held.length, { timeout: 60_000 }).toBe(8);
  for (const response of held) response.end('[]');
  await Promise.all(stack.fetchers.running.values());
});
