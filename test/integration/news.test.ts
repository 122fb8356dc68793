import { createHash } from 'node:crypto';
import { beforeEach, describe, expect, test } from 'vitest';
import { useStore } from '../support/database.ts';
import { article, rss } from '../support/feeds.ts';
import { pipelineOn } from '../support/pipeline.ts';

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

test('analytics, added_at, name and category survive an edit', async () => {
  await pipeline.run(rss(article(1)));
  await store.market_items.updateOne({}, { $set: { analytics: { summary: 'Итог', tags: ['тенге'] } } });
  const [before] = await stored();
  await pipeline.add({ name: 'Другие', target: 'news', config: { category: 'Спорт' } });
  expect(await pipeline.run(rss(article(1, { description: '$5 off', pubDate: 'скоро' })))).toMatchObject({
    changed: 1,
    warning_count: 1,
  });
  expect(await stored()).toEqual([{ ...before, raw_text: '$5 off' }]);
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

describe('what others wrote', () => {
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

describe('a changed title', () => {
  test.each([
    ['two guids on one link', [article(1, { guid: 'a' })], [{ ...retitled, guid: 'b' }]],
    ['both in one fetch', [article(1)], [article(1), retitled]],
    ['another date and text', [article(1)], [{ ...retitled, description: 'Иное', pubDate: '2025-10-01' }]],
    ['no link of its own', [article(1, { link: undefined })], [{ ...retitled, link: undefined }]],
  ])('is a new article with %s', async (_name, first, second) => {
    await pipeline.run(rss(...first));
    await pipeline.run(rss(...second));
    expect([await titles(), await pipeline.pending()]).toEqual([['Новость 1', 'Уточнение'], []]);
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
    expect([await titles(), await pipeline.pending()]).toEqual([expected, []]);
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
    expect([await titles(), await pipeline.pending()]).toEqual([expected, []]);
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
