import { chmodSync, readFileSync } from 'node:fs';
import { beforeEach, expect, test } from 'vitest';
import { DAY } from '../../shared/base/limits.ts';
import { undoRun } from '../../shared/operations/changes/undo.ts';
import { subscribe } from '../../shared/operations/sources/subscriptions.ts';
import { sourceView } from '../../shared/operations/sources/view.ts';
import { dueFollowers, followLog } from '../../shared/pipeline/follow-log.ts';
import { readChanges } from '../../shared/store/follow.ts';
import { joinStory, partFromStory } from '../../shared/targets/news/stories/stories.ts';
import { cliWith, launch, NODE, SLUICE, useFolder } from '../support/cli.ts';
import { refuseRows, useStore } from '../support/database.ts';
import { article, rss } from '../support/feeds.ts';
import { pipelineOn } from '../support/pipeline.ts';

const [store, folder] = [await useStore(), useFolder()];
const early = article(1, {
  title: 'В Костанае открыли завод Kia',
  description: 'Он выпустит 70 тысяч автомобилей в год.',
});
const late = article(2, {
  title: 'Завод Kia запущен в Костанае',
  description: 'Мощность — 70 тысяч автомобилей.',
  pubDate: 'Mon, 15 Sep 2025 12:00:00 +0500',
});
const other = article(3, {
  title: 'Тенге укрепился',
  description: 'Итоги торгов.',
  pubDate: 'Tue, 16 Sep 2025 10:00:00 +0500',
});
const group = () => followLog(store, () => false, Infinity);
const stories = async () => {
  await group();
  return store.stories.find().sort({ first_at: 1 }).toArray();
};
const hashOf = async ({ link }) => (await store.market_items.findOne({ url: link })).hash;
let pipeline;

beforeEach(async () => {
  pipeline = pipelineOn(store);
  await pipeline.add({ id: 'a', name: 'Вести', target: 'news' });
  await pipeline.add({ id: 'b', name: 'Курьер', target: 'news', config: { onConflict: 'merge' } });
});

test('a story gathers its outlets, and follows a new headline, a new name and an undo', async () => {
  await pipeline.run(rss(late), 'b');
  await group();
  const { _id: runId } = await pipeline.run(rss(early, other), 'a');
  const [story] = await stories();
  expect(await stories()).toMatchObject([
    {
      title: early.title,
      hashes: [await hashOf(early), await hashOf(late)],
      source_names: ['Вести', 'Курьер'],
      first_at: new Date(early.pubDate),
      last_at: new Date(late.pubDate),
    },
    { title: other.title },
  ]);
  const { cursor, items } = await readChanges(store, { collection: 'stories', limit: 10 });
  expect(Object.keys(items[0].row).sort()).toEqual(['_id', 'first_at', 'hashes', 'last_at', 'source_names', 'title']);

  await pipeline.run(rss({ ...late, title: 'Уточнение' }), 'b');
  await pipeline.add({ id: 'b', name: 'Гонец', target: 'news' });
  expect((await stories())[0]).toMatchObject({
    hashes: [await hashOf(early), await hashOf(late)],
    source_names: ['Вести', 'Гонец'],
  });

  await undoRun(pipeline.services, runId, 'ann');
  expect(await stories()).toMatchObject([{ _id: story._id, title: 'Уточнение', source_names: ['Гонец'] }]);
  const changes = await readChanges(store, { collection: 'stories', since: cursor, limit: 10 });
  expect(changes.items.map(({ op }) => op).sort()).toEqual(['delete', 'upsert']);
  expect(await dueFollowers(store)).toEqual([]);
});

test('two followers at once make one story, and a parted article stays apart', async () => {
  await pipeline.run(rss(early, late), 'b');
  await Promise.all([group(), group()]);
  const [story, ...others] = await stories();
  expect({ size: story.hashes.length, others }).toEqual({ size: 2, others: [] });

  await partFromStory(store, story._id, await hashOf(late), 'ann');
  await pipeline.run(
    rss({ ...early, description: 'Завод Kia запущен.' }, { ...late, description: early.description }),
    'b',
  );
  expect(await stories()).toMatchObject([{ title: early.title }, { title: late.title }]);
  await expect(partFromStory(store, story._id, await hashOf(late), 'ann')).rejects.toThrow(/no such article/);
});

test('joining takes a parting back, and names what it cannot find', async () => {
  await pipeline.run(rss(early, late), 'b');
  const [story] = await stories();
  const hash = await hashOf(early);
  const sluice = cliWith({ MONGODB_URI: store.uri, SLUICE_DATA: folder.path });
  const [{ story_id: ownId }] = (await sluice('stories', 'part', story._id, hash, '--json')).rows;
  expect(await stories()).toMatchObject([{ _id: ownId }, { _id: story._id, title: late.title }]);

  await sluice('stories', 'join', story._id, hash);
  expect(await stories()).toEqual([story]);
  await expect(joinStory(store, ownId, hash, 'ann')).rejects.toThrow(/no such story/);
  await expect(joinStory(store, story._id, 'unknown', 'ann')).rejects.toThrow(/No story has/);
});

test('a run leaves its stories stored, and succeeds even if they cannot be', async () => {
  const sluice = cliWith({ MONGODB_URI: store.uri, SLUICE_DATA: folder.path });
  const lift = await refuseRows(store, 'stories', { title: { $exists: false } });
  const refused = await sluice('run', 'a', '--file', folder.write('a.xml', rss(early)));
  await lift();
  expect(refused).toMatchObject({ code: 0, stderr: expect.stringContaining('catches up later') });
  await sluice('run', 'b', '--file', folder.write('b.xml', rss(late)));
  expect(await store.stories.find().toArray()).toMatchObject([{ source_names: ['Вести', 'Курьер'] }]);
});

test('a feed with nothing new is quiet, the digest says so once, and a new article ends it', async () => {
  const add = (config) =>
    pipeline.add({
      id: 'a',
      target: 'news',
      schedule: 'rate(1 hour)',
      config: { url: 'https://news.example/', ...config },
    });
  const view = async () => sourceView(await store.sources.findOne({ _id: 'a' }));
  await add();
  await pipeline.run(rss(early, other), 'a');
  await pipeline.sweep();
  await pipeline.sweep();
  expect(await view()).toMatchObject({
    health: 'quiet',
    last_article_at: new Date(other.pubDate),
    last_article_title: other.title,
  });
  expect(pipeline.digests).toMatchObject([{ message: expect.stringContaining('(a): nothing new since 2025-09-16') }]);

  await pipeline.run(rss(article(4, { pubDate: new Date(Date.now() - 2 * DAY).toUTCString() })), 'a');
  await group();
  expect((await view()).health).toBe('healthy');
  await add({ quietAfter: '1 day' });
  expect((await view()).health).toBe('quiet');
});

test('subscriptions get their folders, names of their own and different minutes, and only once', async () => {
  const feeds = `<outline text="Финансы"><outline text="Вести" xmlUrl="https://a.example/rss"/></outline>
    <outline xmlUrl="https://b.example/rss"/><outline xmlUrl="http://www.b.example/rss/"/><outline text="Опечатка" xmlUrl="c.example"/>`;
  const opml = Buffer.from(`<opml><body>${feeds}</body></opml>`);
  expect(await subscribe(pipeline.services, opml)).toMatchObject({
    added: [
      { name: 'Вести (Финансы)', target: 'news', schedule: 'cron(0/30 * * * ? *)', config: { category: 'Финансы' } },
      { name: 'b.example', schedule: 'cron(13/30 * * * ? *)' },
    ],
    refused: [{ params: { title: '"Опечатка"' } }],
  });
  const before = await store.sources.find().toArray();
  expect(await subscribe(pipeline.services, opml)).toMatchObject({ added: [], known: [{}, {}] });
  expect(await store.sources.find().toArray()).toEqual(before);
});

test("the manual's program fills analytics, and goes on from where it stopped", async () => {
  const program = 'docs/examples/analyse.mjs';
  expect(readFileSync('docs/reading/news.md', 'utf8')).toContain(readFileSync(program, 'utf8'));
  chmodSync(folder.write('npx', `#!/bin/sh\nshift\nexec "${NODE}" "${SLUICE}" "$@"`), 0o755);
  const env = { MONGODB_URI: store.uri, PATH: `${folder.path}:${process.env.PATH}` };
  const analyse = () => launch([NODE, program], { env }).done;
  await pipeline.run(rss(early), 'a');
  await analyse();
  await store.market_items.updateOne({}, { $set: { 'analytics.tags': ['проверено'] } });
  await pipeline.run(rss(early, { ...other, description: 'Тенге вырос.' }), 'a');
  expect(await analyse()).toMatchObject({ code: 0 });
  expect(await store.market_items.find().toArray()).toMatchObject([
    { analytics: { summary: early.description, tags: ['проверено'] } },
    { analytics: { summary: 'Тенге вырос.', tags: ['тенге'] } },
  ]);
});
