import { Binary } from 'mongodb';
import { beforeEach, expect, test } from 'vitest';
import { undoRun } from '../../shared/operations/changes/undo.ts';
import { migrateFromFormat2 } from '../../shared/operations/format-2.ts';
import { removeSource } from '../../shared/operations/sources/registry.ts';
import { carryOnRedaction } from '../../shared/pipeline/redact/stored.ts';
import { unpackChanges } from '../../shared/store/change-log.ts';
import { useStore } from '../support/database.ts';
import { destinationOn, receiverOn } from '../support/destinations.ts';
import { article, range, rss } from '../support/feeds.ts';
import { pipelineOn } from '../support/pipeline.ts';
import { Reader } from '../support/reader.ts';
import { rowsFound } from '../support/search.ts';
import { useServer } from '../support/server.ts';

const store = await useStore();
const server = await useServer();
const [KEY, PASSWORD] = ['zq81kfw/7hd03+x', 'pw5mgt&vv92'];
const LOGIN = Buffer.from(`shop:${PASSWORD}`).toString('base64');
const SECRET = { username: 'shop', password: PASSWORD, query: { key: KEY, format: 'json' } };
/** Parts of the values that no escaping changes. */
const TRACES = new RegExp(`zq81kfw|7hd03|pw5mgt|vv92|${LOGIN.slice(4, 16)}`, 'i');
const link = (path) => server.url(`${path}?key=${encodeURIComponent(KEY)}`);
const ECHO = `shop sent ${KEY} and ${PASSWORD} as Basic ${LOGIN}`;
const inXml = (text) => text.replaceAll('&', '&amp;');

let pipeline;
const useSecret = (secret) => Object.assign(pipeline.services, { readSecret: async () => JSON.stringify(secret) });
beforeEach(() => {
  pipeline = pipelineOn(store, server);
});

/** Binary values are searched as bytes. JSON gives them in base64, which hides a secret and may spell a trace by chance. */
function asBytes(key, value) {
  return this[key] instanceof Binary ? Buffer.from(this[key].value()).toString('latin1') : value;
}

/** For each collection that has a trace, the text around it. */
async function leaks() {
  const found = {};
  for (const { name } of await store.db.listCollections().toArray()) {
    const rows = await store.db.collection(name).find().toArray();
    const unpacked = name === 'changes' ? rows.map((row) => ({ ...row, changes: unpackChanges(row.changes) })) : rows;
    const text = JSON.stringify(unpacked, asBytes);
    const at = text.search(TRACES);
    if (at >= 0) found[name] = text.slice(Math.max(0, at - 200), at + 100);
  }
  return found;
}

function serveDocuments(...more) {
  const next = `${link('/more')}&page=2`;
  server.serve('/more', JSON.stringify({ items: more, next: null }));
  const items = [
    { title: 'By its link', url: link('/1'), content: ECHO, price: 1 },
    { title: 'By its content', content: ECHO, price: 2 },
  ];
  return server.serve('/documents', { body: JSON.stringify({ items, next }), headers: { etag: `"${KEY}"` } });
}

/** A source of each kind whose server echoes the secret wherever it can, each read once. */
async function readEchoingSources() {
  const text = `<p>Новость 1. Текст 1. ${inXml(ECHO)}. ${'Совет утвердил план, и работы начнутся весной. '.repeat(20)}</p>`;
  server.serve(
    '/story',
    `<html><title>Новость 1</title><body><article><h1>Новость 1</h1>${text}</article></body></html>`,
  );
  const news = rss(
    { link: link('/rejected') },
    article(1, { link: link('/story') }),
    article(2, { link: link(`/gone/${encodeURIComponent(KEY)}`) }),
  );
  const sources = {
    documents: {
      type: 'json',
      config: { url: serveDocuments({ id: 4, title: 'Next', price: 4 }), priceField: 'price' },
    },
    news: { target: 'news', config: { url: server.serve('/news', news), fullText: true } },
    offers: {
      type: 'csv',
      target: 'offers',
      config: { url: server.serve('/offers', `Artist;Title;Price;URL\nЮг;Лето;9;${link('/5')}\nЮг;Зима;${KEY};`) },
    },
    broken: { type: 'json', config: { url: server.serve('/broken', JSON.stringify({ error: ECHO })) } },
  };
  for (const [id, { config, ...source }] of Object.entries(sources)) {
    await pipeline.add({ id, ...source, config: { ...config, secret: 'shop' } });
    await pipeline.run(undefined, id);
  }
}

async function sizes() {
  const counts = ['documents', 'market_items', 'offers'].map((name) => store[name].countDocuments());
  return [...(await Promise.all(counts)), (await pipeline.pending({ conflict_type: 'invalid_record' })).length];
}

test('the cleaning goes on from where its time ran out', async () => {
  useSecret(SECRET);
  await pipeline.add({ config: { url: server.url('/feed'), secret: 'shop' } });
  await store.runs.insertMany(range(1500).map((at) => ({ _id: `${at}`, warnings: at % 300 ? [] : [ECHO] })));
  await migrateFromFormat2(store);
  expect(await carryOnRedaction(pipeline.services, 0)).toBe(false);
  expect(await carryOnRedaction(pipeline.services, 0)).toBe(true);
  expect(await leaks()).toEqual({});
});

test('no value of a secret reaches a collection, a message, a log or a destination', async () => {
  useSecret(SECRET);
  const hook = receiverOn(server);
  await readEchoingSources();
  const out = destinationOn(pipeline.services, { type: 'webhook', url: hook.url });
  await out.save();
  await out.deliver();
  const refusal = { status: 400, body: JSON.stringify({ error: { type: 'bad', reason: ECHO } }) };
  server.serve('/cluster/index', refusal);
  await out.save({ id: 'index', type: 'opensearch', url: server.url('/cluster'), secret: 'shop' });
  const { outage } = await out.deliver('index');
  serveDocuments({ id: 5, title: ECHO });
  await pipeline.fetch(undefined, 'documents');
  await pipeline.sweep();

  expect(await sizes()).toEqual([3, 2, 2, 1]);
  expect(outage.error.message).toContain('shop sent REDACTED_key and REDACTED_password');
  expect((await store.market_items.findOne({ title: 'Новость 1' })).raw_text).toContain('shop sent REDACTED_key');
  expect(await leaks()).toEqual({});
  const { logs, digests, messages } = pipeline;
  expect(JSON.stringify([logs, digests, messages, hook.requests])).not.toMatch(TRACES);
});

test('what format 2 stored is cleaned, followers are told, and no row is doubled', async () => {
  // With another secret, the echoes are stored as format 2 stored them.
  useSecret({ token: 'another1' });
  await readEchoingSources();
  const reader = new Reader(store, 'documents');
  await reader.readAll();
  await rowsFound(store, 'market_items', { text: 'план' });
  serveDocuments({ id: 4, title: ECHO });
  await pipeline.run(undefined, 'documents');
  const late = { title: 'On its way', url: link('/6'), price: 6 };
  serveDocuments(late);
  const inFlight = await pipeline.hold(undefined, 'documents');
  await removeSource(pipeline.services, 'offers');
  expect(Object.keys(await leaks())).toEqual(
    expect.arrayContaining(['changes', 'chunks', 'documents', 'market_items', 'review_queue', 'runs', 'sources']),
  );

  useSecret(SECRET);
  await migrateFromFormat2(store);
  expect(await pipeline.run(undefined, 'news')).toMatchObject({ added: 0, in_review: 0, rejected: 1 });
  expect(await pipeline.deliver(inFlight)).toEqual([]);
  await pipeline.sweep();
  await pipeline.deliver();
  expect(await leaks()).toEqual({});
  await reader.expectExactCopy();
  expect(await sizes()).toEqual([4, 2, 2, 1]);

  expect(await pipeline.run(undefined, 'documents')).toMatchObject({ added: 0 });
  expect(await sizes()).toEqual([4, 2, 2, 1]);
  expect(await rowsFound(store, 'documents', { text: 'zq81kfw' })).toEqual([]);
  expect(await store.jobs.findOne({ kind: 'redaction' })).toBeNull();
});

test('rows that were only cleaned go with the undo of their run', async () => {
  useSecret({ token: 'another1' });
  await pipeline.add({ type: 'json', config: { url: serveDocuments(), secret: 'shop' } });
  const run = await pipeline.run();
  useSecret(SECRET);
  await migrateFromFormat2(store);
  await pipeline.sweep();
  expect((await undoRun(pipeline.services, run._id, 'ann')).undo).toMatchObject({ deleted: 2, kept: [] });
  expect(await leaks()).toEqual({});
});
