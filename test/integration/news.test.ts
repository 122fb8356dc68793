import { createHash } from 'node:crypto';
import { beforeEach, describe, expect, test } from 'vitest';
import { undoRun } from '../../shared/operations/changes/undo.ts';
import { readChanges } from '../../shared/store/follow.ts';
import { useStore } from '../support/database.ts';
import { article, rss } from '../support/feeds.ts';
import { pipelineOn } from '../support/pipeline.ts';
import { rowsFound } from '../support/search.ts';

const store = await useStore();
const stored = () => store.market_items.find().sort({ title: 1 }).toArray();
const titles = async () => (await stored()).map(({ title }) => title);
const retitled = article(1, { title: 'Уточнение' });
let pipeline;

beforeEach(async () => {
  pipeline = pipelineOn(store);
  await pipeline.add({ name: 'Вести', target: 'news' });
});

test('an article has exactly the shared schema, and a second run adds nothing', async () => {
  expect(await pipeline.run(rss(article(1)))).toMatchObject({ status: 'succeeded', added: 1 });
  expect(await stored()).toEqual([
    {
      _id: expect.anything(),
      source_name: 'Вести',
      url: 'https://news.example/1',
      title: 'Новость 1',
      published_at: new Date('2025-09-15T05:00:00Z'),
      added_at: expect.any(Date),
      raw_text: 'Текст 1',
      hash: createHash('sha256').update('https://news.example/1::Новость 1').digest('hex'),
      category: 'Бизнес',
      analytics: { summary: null, sentiment: null, tags: [], entities: {} },
    },
  ]);
  expect(await pipeline.run(rss(article(2), article(1)))).toMatchObject({ added: 1, unchanged: 1, sent: 1 });
});

test('analytics and added_at survive a change to the article and to its source', async () => {
  await pipeline.run(rss(article(1)));
  await store.market_items.updateOne({}, { $set: { analytics: { summary: 'Итог', tags: ['тенге'] } } });
  const [before] = await stored();
  await pipeline.add({ name: 'Другие', target: 'news', config: { category: 'Спорт' } });
  expect(await pipeline.run(rss(article(1, { description: '$5 off', pubDate: 'скоро' })))).toMatchObject({
    changed: 1,
    warning_count: 1,
  });
  expect(await stored()).toEqual([{ ...before, raw_text: '$5 off', source_name: 'Другие', category: 'Спорт' }]);
});

test('repeated, late and reordered messages change nothing wrongly', async () => {
  const version = (description) => rss(article(1, { description }));
  const first = await pipeline.hold(version('A'));
  await pipeline.deliver([...first, ...first]);
  const late = await pipeline.hold(version('B'));
  const last = await pipeline.hold(version('A'));
  await pipeline.deliver([...last, ...late, ...first]);
  expect(await stored()).toMatchObject([{ raw_text: 'A' }]);
});

test('a new guid on the same link and title adds nothing', async () => {
  await pipeline.run(rss(article(1, { guid: 'a' })));
  expect(await pipeline.run(rss(article(1, { guid: 'b' })))).toMatchObject({ added: 0, unchanged: 1 });
});

test('a bad record costs only itself, and is reported once', async () => {
  const feed = rss(article(1), { link: 'https://news.example/empty' }, article(3));
  expect(await pipeline.run(feed)).toMatchObject({ status: 'succeeded', added: 2, rejected: 1 });
  await pipeline.run(feed);
  expect(await pipeline.pending()).toMatchObject([
    { conflict_type: 'invalid_record', subject: 'record 2', reason: 'It has neither a title nor any text' },
  ]);
});

describe('one article under another link', () => {
  const at = (path, changes) => article(1, { link: `https://news.example/${path}`, ...changes });
  const later = { description: 'Дополнено', pubDate: 'Tue, 16 Sep 2025 10:00:00 +0500' };
  const bare = { description: undefined, pubDate: undefined };

  test.each([
    ['a guid and a changing query', at('a?ts=1', { guid: 'g' }), at('a?ts=2', { guid: 'g' })],
    ['that, and a new date and text', at('a?ts=1', { guid: 'g' }), at('a?ts=2', { guid: 'g', ...later })],
    ['that, and neither date nor text', at('a?ts=1', { guid: 'g', ...bare }), at('a?ts=2', { guid: 'g', ...bare })],
    ['a changing query and no guid', at('a?sid=x'), at('a?sid=y')],
    ['a corrected slug and guid', at('tnege', { guid: 'a' }), at('tenge', { guid: 'b' })],
    ['a title in decomposed Unicode', at('a', { title: 'Новый' }), at('a', { title: 'Новый'.normalize('NFD') })],
  ])('is stored once with %s', async (_name, first, second) => {
    for (const version of [first, second, first, second]) await pipeline.run(rss(version));
    const counts = {
      articles: (await stored()).length,
      records: await store.ledger.countDocuments(),
      pending: await pipeline.pending(),
    };
    expect(counts).toEqual({ articles: 1, records: 1, pending: [] });
  });

  test.each([
    [
      'a reused guid and title, and another text',
      [at('a', { guid: 'g' })],
      [at('b', { guid: 'g', description: 'Иное' })],
    ],
    [
      'a reused guid and title, on a site of numbered pages',
      [at('v?id=1', { guid: 'g' })],
      [at('v?id=2', { guid: 'g', description: 'Иное' })],
    ],
    ['a daily title and text', [at('a')], [at('b', { pubDate: later.pubDate })]],
    ['both links in one read', [at('a')], [at('a'), at('b')]],
  ])('is two with %s', async (_name, first, second) => {
    await pipeline.run(rss(...first));
    await pipeline.run(rss(...second));
    expect(await stored()).toHaveLength(2);
  });

  test('takes the corrected link, and a late message does not bring the old one back', async () => {
    await pipeline.run(rss(at('one')));
    const late = await pipeline.hold(rss(at('two')));
    await pipeline.run(rss(at('three')));
    await pipeline.deliver(late);
    const url = 'https://news.example/three';
    expect(await stored()).toMatchObject([
      { url, hash: createHash('sha256').update(`${url}::Новость 1`).digest('hex') },
    ]);
  });
});

test.each([
  ['https://news.example/rss?key=SECRET', 'https://news.example/rss'],
  ['https://news.example/feeds/3f9c0a7e51d24b68/rss.xml', 'https://news.example/feeds/'],
])('an article with no link in %s gets %s, and follows a new address', async (address, url) => {
  const feed = rss(article(1, { link: undefined }));
  await pipeline.add({ target: 'news', config: { url: address } });
  await pipeline.run(feed);
  expect(await stored()).toMatchObject([{ url }]);
  await pipeline.add({ target: 'news', config: { url: 'https://moved.example/rss', timezone: 'UTC' } });
  await pipeline.run(feed);
  expect(await stored()).toMatchObject([{ url: 'https://moved.example/rss' }]);
});

describe('what others wrote', () => {
  test('a text that another program enriched stays, while the date follows the feed', async () => {
    await pipeline.run(rss(article(1)));
    await store.market_items.updateOne({}, { $set: { raw_text: 'Полный текст' } });
    await pipeline.run(rss(article(1, { description: 'Новый анонс', pubDate: '2025-10-01' })));
    expect(await stored()).toMatchObject([{ raw_text: 'Полный текст', published_at: new Date('2025-10-01') }]);
  });

  test('in an article with the same hash, only what is empty is filled', async () => {
    const [url, title] = ['https://news.example/1', 'Новость 1'];
    const hash = createHash('sha256').update(`${url}::${title}`).digest('hex');
    await store.market_items.insertOne({
      url,
      title,
      hash,
      raw_text: 'Полный текст',
      published_at: null,
      source_name: 'Вести',
    });
    await pipeline.run(rss(article(1)));
    await pipeline.add({ name: 'Другие', target: 'news' });
    expect(await stored()).toMatchObject([
      { raw_text: 'Полный текст', published_at: expect.any(Date), source_name: 'Вести' },
    ]);
  });

  test.each([
    ['https://news.example/1?utm_source=bot', 'https://news.example/1'],
    ['https://news.example/1', 'https://news.example/1?utm_medium=rss#xtor=A'],
    ['https://news.example/v?utm_source=bot&id=1', 'https://news.example/v?id=1&amp;yclid=5'],
  ])('%s keeps %s out', async (url, link) => {
    await store.market_items.insertOne({
      url,
      title: ' Новость&nbsp;1',
      hash: 'theirs',
      raw_text: 'Полный текст',
      source_name: 'Бот',
    });
    const before = await stored();
    expect(await pipeline.run(rss(article(1, { link })))).toMatchObject({ added: 0, unchanged: 1 });
    expect(await stored()).toEqual(before);
  });

  test('two sources writing one article at once store it once', async () => {
    await pipeline.add({ id: 'other', target: 'news' });
    const feed = (source) => rss(article(1, { link: `https://news.example/1?utm_source=${source}` }));
    const chunks = [await pipeline.hold(feed('a')), await pipeline.hold(feed('b'), 'other')];
    await Promise.all(chunks.map((bodies) => pipeline.deliver(bodies)));
    expect(await stored()).toHaveLength(1);
  });

  test('duplicates that prevent the unique index are named and kept', async () => {
    await store.market_items.drop();
    await store.market_items.insertMany(['x', 'y'].map((_id) => ({ _id, hash: 'same', title: 'Дубль' })));
    const { error } = await pipeline.run(rss(article(1)));
    expect(error).toMatchObject({
      code: 'DUPLICATE_ARTICLES',
      message: expect.stringMatching(/hash same "Дубль" \(_id x, y\)/),
    });
    expect(await stored()).toHaveLength(2);
  });
});

describe("a publisher's correction", () => {
  const first = article(1, { guid: 'g' });
  const corrected = { ...retitled, guid: 'g', description: 'Исправлено' };

  test('is made in place, keeps analytics, and can be undone', async () => {
    await pipeline.run(rss(first));
    await store.market_items.updateOne({}, { $set: { 'analytics.summary': 'Итог' } });
    const [before] = await stored();
    const runId = await pipeline.fetch(rss(corrected));
    await pipeline.deliver();
    expect(await pipeline.pending()).toEqual([]);
    expect(await stored()).toEqual([
      { ...before, title: 'Уточнение', raw_text: 'Исправлено', hash: expect.any(String) },
    ]);
    await undoRun(pipeline.services, runId, 'ann');
    expect(await stored()).toEqual([before]);
  });

  test.each([
    ['another program wrote the text', { edit: { raw_text: 'Правка' } }],
    ['another program wrote the headline', { edit: { title: 'Правка' } }],
    ['the date is new', { feed: [{ ...corrected, description: first.description, pubDate: '2025-10-01' }] }],
    ['the feed gives that guid to others', { feed: [corrected, article(2, { guid: 'g' })] }],
    ['the source asks for it', { config: { onConflict: 'review' } }],
  ])('is a review if %s', async (_name, { edit, feed = [corrected], config }) => {
    if (config) await pipeline.add({ target: 'news', config });
    await pipeline.run(rss(first));
    if (edit) await store.market_items.updateOne({}, { $set: edit });
    expect(await pipeline.run(rss(...feed))).toMatchObject({ changed: 0, in_review: 1 });
  });
});

test('sources of one name each have their own articles and stories', async () => {
  await pipeline.add({ id: 'twin', name: 'Вести', target: 'news' });
  const [own, both, theirs] = ['Засуха', 'Паводок', 'Урожай'].map((title, index) =>
    article(index, { title, description: title }),
  );
  await pipeline.run(rss(own, both));
  await pipeline.run(rss(both, theirs), 'twin');
  await pipeline.sweep();
  const titlesOf = (rows) => rows.map(({ title }) => title).sort();
  for (const collection of ['market_items', 'stories']) {
    const { items } = await readChanges(store, { collection, sourceId: 'twin', limit: 10 });
    expect(titlesOf(items.map(({ row }) => row))).toEqual(['Паводок', 'Урожай']);
    expect(titlesOf(await rowsFound(store, collection, { source: 'test' }))).toEqual(['Засуха', 'Паводок']);
  }
});

describe('a changed title', () => {
  test.each([
    ['two guids on one link', [article(1, { guid: 'a' })], [{ ...retitled, guid: 'b' }]],
    ['both in one fetch', [article(1)], [article(1), retitled]],
    ['another date and text', [article(1)], [{ ...retitled, description: 'Иное', pubDate: '2025-10-01' }]],
    ['no link of its own', [article(1, { link: undefined })], [{ ...retitled, link: undefined }]],
  ])('is a new article with %s', async (_name, first, second) => {
    await pipeline.run(rss(...first));
    await pipeline.run(rss(...second));
    expect(await titles()).toEqual(['Новость 1', 'Уточнение']);
    expect(await pipeline.pending()).toEqual([]);
  });

  test.each([
    ['merge', 'merged', ['Уточнение']],
    ['create_new', 'approved', ['Новость 1', 'Уточнение']],
    ['skip', 'skipped', ['Новость 1']],
  ])('waits for a person, who may %s and undo that', async (decision, status, expected) => {
    await pipeline.run(rss(article(1)));
    await store.market_items.updateOne({}, { $set: { 'analytics.summary': 'Итог' } });
    const [before] = await stored();
    expect(await pipeline.run(rss(retitled))).toMatchObject({ in_review: 1, added: 0 });
    const [review] = await pipeline.pending({ conflict_type: 'changed_title' });

    expect(await pipeline.decide(review, decision)).toMatchObject({ status });
    await pipeline.run(rss({ ...retitled, guid: 'new' }));
    expect(await titles()).toEqual(expected);
    expect(await pipeline.pending()).toEqual([]);
    expect((await stored())[0]).toMatchObject({
      _id: before._id,
      added_at: before.added_at,
      analytics: before.analytics,
    });

    await pipeline.undo(review);
    expect(await stored()).toEqual([before]);
  });

  test.each([
    ['merge', ['Уточнение']],
    ['create_new', ['Новость 1', 'Уточнение']],
    ['skip', ['Новость 1']],
  ])('follows onConflict: %s', async (onConflict, expected) => {
    await pipeline.add({ target: 'news', config: { onConflict } });
    await pipeline.run(rss(article(1)));
    await pipeline.run(rss(retitled));
    expect(await titles()).toEqual(expected);
    expect(await pipeline.pending()).toEqual([]);
  });

  test('is not deleted by an undo once it has been analysed', async () => {
    await pipeline.run(rss(article(1)));
    await pipeline.run(rss(retitled));
    const [review] = await pipeline.pending();
    await pipeline.decide(review, 'create_new');
    await store.market_items.updateOne({ title: 'Уточнение' }, { $set: { 'analytics.summary': 'Итог' } });
    await expect(pipeline.undo(review)).rejects.toMatchObject({ code: 'CONFLICT' });
    expect(await titles()).toEqual(['Новость 1', 'Уточнение']);
  });

  test('is asked about only while it is the latest, and not once the feed has gone back', async () => {
    const asked = async () => (await pipeline.pending()).map(({ subject }) => subject);
    await pipeline.run(rss(article(1)));
    for (const title of ['Второй', 'Третий', 'Второй']) {
      await pipeline.run(rss(article(1, { title })));
      expect(await asked()).toEqual([title]);
    }
    await pipeline.run(rss(article(1)));
    expect({ asked: await asked(), titles: await titles() }).toEqual({ asked: [], titles: ['Новость 1'] });
  });

  test('merged by itself, it ignores a late older title and follows the feed back', async () => {
    await pipeline.add({ target: 'news', config: { onConflict: 'merge' } });
    const late = await pipeline.hold(rss(article(1)));
    await pipeline.run(rss(retitled));
    await pipeline.deliver(late);
    expect(await titles()).toEqual(['Уточнение']);
    await pipeline.run(rss(article(1)));
    expect(await titles()).toEqual(['Новость 1']);
  });
});
