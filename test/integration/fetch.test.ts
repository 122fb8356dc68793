import { beforeEach, expect, test } from 'vitest';
import { applySourcesFile, listSources, removeSource, setPaused } from '../../shared/operations/sources/registry.ts';
import { parseSources } from '../../shared/operations/sources/validate.ts';
import { sourceView } from '../../shared/operations/sources/view.ts';
import { dryRun } from '../../shared/pipeline/fetch/dry-run.ts';
import { takeSourceLease } from '../../shared/pipeline/fetch/lease.ts';
import { useStore } from '../support/database.ts';
import { deferred } from '../support/deferred.ts';
import { products } from '../support/feeds.ts';
import { pipelineOn } from '../support/pipeline.ts';
import { useServer } from '../support/server.ts';

const [store, server] = [await useStore(), await useServer()];
const otherServer = await useServer();
const url = server.url('/feed');
const cached = { body: products([1]), headers: { etag: '"1"', 'last-modified': 'Mon, 15 Sep 2025 10:00:00 GMT' } };
const scheduled = { trigger: 'schedule' };
const lastHeaders = () => server.requests.at(-1).headers;
let pipeline;

beforeEach(async () => {
  pipeline = pipelineOn(store, server);
  await pipeline.add({ type: 'json', schedule: 'rate(30 minutes)', config: { url } });
});

test('503, 503, 200 recovers unaided', async () => {
  const statuses = [503, 503, 200];
  server.serve('/feed', (_request, response) => response.writeHead(statuses.shift()).end(products([1])));
  expect(await pipeline.run()).toMatchObject({ status: 'succeeded', added: 1 });
  expect(await pipeline.pending()).toEqual([]);
});

test('an outage is one review, Retry-After is honoured, and the next good fetch closes it', async () => {
  server.serve('/feed', { status: 429, headers: { 'retry-after': '7200' } });
  expect(await pipeline.run()).toMatchObject({ status: 'failed', error: { code: 'HTTP_ERROR' } });
  await pipeline.run();
  expect(await pipeline.pending()).toMatchObject([
    { conflict_type: 'failure', reason: expect.stringMatching(/answered 429/) },
  ]);

  server.serve('/feed', products([1]));
  const { outage } = (await store.sources.findOne()).state;
  expect(outage.not_before - Date.now()).toBeGreaterThan(6_000_000);
  expect(await pipeline.run(undefined, 'test', scheduled)).toBeNull();
  await store.sources.updateOne({}, { $set: { 'state.outage.not_before': new Date(0) } });
  expect(await pipeline.run(undefined, 'test', scheduled)).toMatchObject({ added: 1 });
  expect(await pipeline.pending()).toEqual([]);
});

test('it asks conditionally only when nothing is outstanding and the mapping is the same', async () => {
  server.serve('/feed', cached);
  await pipeline.hold();
  expect(await pipeline.run()).toMatchObject({ added: 1 });
  expect(lastHeaders()['if-none-match']).toBeUndefined();

  for (const _again of [1, 2]) expect(await pipeline.run()).toMatchObject({ status: 'succeeded', not_modified: true });
  expect(lastHeaders()).toMatchObject({ 'if-none-match': '"1"', 'if-modified-since': cached.headers['last-modified'] });

  await pipeline.add({ type: 'json', config: { url, titleField: 'price' } });
  expect(await pipeline.run()).toMatchObject({ changed: 1 });
});

test('an event delivered twice is one run, and a paused source is not fetched by its schedule', async () => {
  server.serve('/feed', products([1]));
  const firing = { ...scheduled, runId: undefined, scheduledTime: '2025-09-15T10:00:00Z' };
  const before = server.requests.length;
  for (const _delivery of [1, 2]) await pipeline.run(undefined, 'test', firing);
  await setPaused(pipeline.services, 'test', true);
  await pipeline.run(undefined, 'test', scheduled);
  expect(server.requests.slice(before)).toHaveLength(1);
  expect(await store.runs.countDocuments()).toBe(1);
});

test('a fetch that stalls past its lease changes nothing', async () => {
  const { promise: asked, resolve } = deferred();
  server.serve('/feed', (_request, response) => resolve(response));
  const stalled = pipeline.fetch().catch(({ code }) => code);
  const response = await asked;
  await expect(takeSourceLease(store, 'test', { runId: 'other' })).rejects.toMatchObject({ code: 'BUSY' });

  await store.sources.updateOne({}, { $set: { 'state.lease.until': new Date(0) } });
  server.serve('/feed', products([1], 20));
  await pipeline.run();
  response.end(products([1], 10));
  expect(await stalled).toBe('BUSY');
  await pipeline.deliver();
  expect(await store.documents.distinct('price')).toEqual([20]);
  expect(await pipeline.pending()).toEqual([]);
});

test('a delayed upload does not replace a later one', async () => {
  const first = await pipeline.fetch(products([1], 10));
  await pipeline.run(products([1], 20));
  const report = await pipeline.run(undefined, 'test', { upload: { key: first, at: new Date(0).toISOString() } });
  expect(report.warnings).toEqual(['not imported, because a later file already was']);
  expect(await store.documents.distinct('price')).toEqual([20]);
});

test('credentials reach the feed and nothing else', async () => {
  server.serve('/feed', products([1]));
  await pipeline.add({ type: 'json', config: { url, secret: 'shop' } });
  const messages = await pipeline.hold();
  expect(lastHeaders().authorization).toBe('Bearer hunter2');
  expect(
    JSON.stringify([messages, pipeline.logs, await listSources(store), await store.runs.find().toArray()]),
  ).not.toContain('hunter2');
});

test('applying the sources file leaves other sources alone and keeps a pause', async () => {
  const apply = (...ids) =>
    applySourcesFile(pipeline.services, parseSources(ids.map((id) => ({ id, type: 'xml', name: ids.join() }))));
  await apply('a', 'b');
  await setPaused(pipeline.services, 'a', true);
  await apply('a', 'c');
  expect(await listSources(store)).toMatchObject([
    { id: 'a', name: 'a,c', enabled: false },
    { id: 'c', enabled: true },
    { id: 'test', managed: false },
  ]);
});

test('a secret belongs to the origin that first used it, unless it names its host', async () => {
  pipeline.services.network.allowedHosts.push(otherServer.host);
  server.serve('/feed', products([1]));
  await pipeline.add({ type: 'json', config: { url, secret: 'my-shop' } });
  await pipeline.run();
  await pipeline.add({
    id: 'other',
    type: 'json',
    config: { url: otherServer.serve('/feed', products([1])), secret: 'MY_shop' },
  });
  expect((await pipeline.run(undefined, 'other')).error.message).toContain(`belongs to http://${server.host}`);
  const source = await store.sources.findOne({ _id: 'other' });
  await expect(dryRun(pipeline.services, { source }, () => {})).rejects.toThrow(`belongs to http://${server.host}`);
  expect(otherServer.requests).toEqual([]);

  pipeline.services.readSecret = async () => '{"token": "hunter2", "host": "127.0.0.1"}';
  expect(await pipeline.run(undefined, 'other')).toMatchObject({ added: 1 });
});

test('an upload does not end an outage of the address, and a corrected address does', async () => {
  const view = async () => sourceView(await store.sources.findOne());
  server.serve('/feed', { status: 404 });
  await pipeline.run();
  await pipeline.run(products([1]));
  expect(await view()).toMatchObject({ health: 'failing', error: { code: 'HTTP_ERROR' } });
  await pipeline.add({ type: 'json', config: { url: server.url('/other') } });
  expect({ ...(await view()), pending: await pipeline.pending() }).toMatchObject({
    health: 'new',
    error: null,
    pending: [],
  });
});

test('removing a source in mid-fetch ends its run', async () => {
  const { promise: asked, resolve } = deferred();
  server.serve('/feed', (_request, response) => resolve(response));
  const fetching = pipeline.fetch();
  const response = await asked;
  await removeSource(pipeline.services, 'test');
  const ended = { status: 'failed', error: { code: 'NOT_FOUND' } };
  expect(await store.runs.findOne()).toMatchObject(ended);
  response.end(products([1]));
  await fetching;
  expect({ run: await store.runs.findOne(), messages: pipeline.messages }).toMatchObject({ run: ended, messages: [] });
});

test('a scheduled run that finds nothing new leaves one small row, for half a day', async () => {
  server.serve('/feed', products([1]));
  await pipeline.run(undefined, 'test', scheduled);
  const { expires_at } = await pipeline.run(undefined, 'test', scheduled);
  expect(expires_at - Date.now()).toBeLessThanOrEqual(12 * 3_600_000);
  expect({ chunks: await store.chunks.countDocuments(), logged: await store.changes.countDocuments() }).toEqual({
    chunks: 0,
    logged: 1,
  });
});
