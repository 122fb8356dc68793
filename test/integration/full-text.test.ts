import { beforeEach, expect, test } from 'vitest';
import { dryRun } from '../../shared/pipeline/fetch/dry-run.ts';
import { useStore } from '../support/database.ts';
import { article, rss } from '../support/feeds.ts';
import { pipelineOn } from '../support/pipeline.ts';
import { networkFor, useServer } from '../support/server.ts';

const store = await useStore();
const site = await useServer();
const other = await useServer();
const guarded = await useServer();
const paragraph = (number) =>
  `Текст ${number}. ${'Нацбанк сохранил базовую ставку, сообщили в ведомстве. '.repeat(6)}`.trim();
const whole = (number) => `${paragraph(number)}\n\n${paragraph(number + 1)}`;
const page = (number) =>
  `<html><body><nav>Меню</nav><article><p>${paragraph(number)}</p><p>${paragraph(number + 1)}</p></article></body></html>`;
const item = (number, changes = {}) => article(number, { link: site.url(`/${number}`), ...changes });
const texts = async () =>
  (await store.market_items.find().sort({ title: 1 }).toArray()).map(({ raw_text }) => raw_text);
const pagesAsked = () => site.requests.map(({ url }) => url).filter((url) => /^\/\d/.test(url));
const serveFeed = (etag, ...items) => site.serve('/feed', { headers: { etag }, body: rss(...items) });
let pipeline;
const add = (config = {}, id = 'test') =>
  pipeline.add({ id, target: 'news', config: { url: site.url('/feed'), fullText: true, ...config } });

beforeEach(async () => {
  pipeline = pipelineOn(store);
  pipeline.services.network = networkFor(site, other);
  site.requests.length = 0;
  site.serve('/robots.txt', { status: 404 });
  for (const number of [1, 2, 3]) site.serve(`/${number}`, page(number));
  await add();
});

test("an article arrives with the feed's own full text, else its page's, which is fetched once and never lost", async () => {
  const own = item(2, { 'content:encoded': '<![CDATA[<p>Весь текст.</p><p>И ещё.</p>]]>' });
  const cutShort = item(3, { 'content:encoded': 'Начало текста […]' });
  expect(await pipeline.run(rss(item(1), own, cutShort))).toMatchObject({ added: 3, changed: 0, warning_count: 0 });
  const expected = [whole(1), 'Весь текст.\n\nИ ещё.', whole(3)];
  expect(await texts()).toEqual(expected);

  await pipeline.run(rss(item(1, { description: 'Другой анонс' }), item(2), item(3, { link: site.url('/3?ts=5') })));
  await add({ fullText: false });
  await pipeline.run(rss(item(1), item(2)));
  expect(await texts()).toEqual(expected);
  expect(pagesAsked()).toEqual(['/1', '/3']);
});

test("an Atom entry's own content is its whole text, unless it is not text", async () => {
  const entry = (number, content) =>
    `<entry><title>Новость ${number}</title><link href="${site.url(`/${number}`)}"/><summary>Текст ${number}</summary>${content}</entry>`;
  const entries = [
    entry(1, '<content type="html">&lt;p&gt;Весь текст.&lt;/p&gt;&lt;p&gt;И ещё.&lt;/p&gt;</content>'),
    entry(2, '<content type="text">Весь текст, где a &lt;b и &amp;amp; остаются.</content>'),
    entry(3, '<content type="application/pdf">JVBERi0xLjQKJcOkw7zDtsOfCg==</content>'),
  ];
  await pipeline.run(`<feed xmlns="http://www.w3.org/2005/Atom">${entries.join('')}</feed>`);
  expect(await texts()).toEqual(['Весь текст.\n\nИ ещё.', 'Весь текст, где a <b и &amp; остаются.', whole(3)]);
  expect(pagesAsked()).toEqual(['/3']);
});

test('a page that fails leaves the teaser, and is tried again after a 304 and after leaving the feed', async () => {
  site.serve('/1', { status: 500 });
  site.serve('/2', '<html><body><p>Материал доступен только подписчикам. Оформите подписку.</p></body></html>');
  serveFeed('a', item(1), item(2));
  expect(await pipeline.run()).toMatchObject({
    status: 'succeeded',
    added: 2,
    warnings: [expect.stringContaining('answered 500'), expect.stringContaining('paywall')],
  });
  expect(await texts()).toEqual(['Текст 1', 'Текст 2']);
  expect(await pipeline.run(undefined, 'test', { trigger: 'schedule' })).toMatchObject({ sent: 0 });

  site.serve('/1', page(1));
  expect(await pipeline.run()).toMatchObject({ not_modified: true, changed: 1 });
  site.serve('/2', page(2));
  serveFeed('b', item(3));
  const source = await store.sources.findOne();
  expect((await dryRun(pipeline.services, { source }, () => {})).counts).toMatchObject({
    added: 1,
    changed: 1,
    sent: 2,
  });
  expect(await pipeline.run()).toMatchObject({ added: 1, changed: 1, sent: 2 });
  expect(await texts()).toEqual([whole(1), whole(2), whole(3)]);
});

test('a page is given up after four tries, and at once if robots.txt forbids it', async () => {
  site.serve('/robots.txt', 'User-agent: *\nDisallow: /2');
  site.serve('/1', { status: 404 });
  for (let run = 0; run < 5; run++) await pipeline.run(rss(item(1), item(2)));
  expect(pagesAsked()).toEqual(['/1', '/1', '/1', '/1']);
});

test("turning it on completes stored teasers, but never another program's text", async () => {
  await add({ fullText: false });
  await pipeline.run(rss(item(1), item(2)));
  await store.market_items.updateOne({ title: 'Новость 2' }, { $set: { raw_text: 'Правка редактора' } });
  await add();
  expect(await pipeline.run(rss(item(1), item(2)))).toMatchObject({ changed: 1 });
  expect(await texts()).toEqual([whole(1), 'Правка редактора']);
  expect(pagesAsked()).toEqual(['/1']);
});

test('a text that several links give is no article of theirs, whether they come together or later', async () => {
  const wall = '<p>Текст новости появится, когда вы примете условия.</p>';
  const titled = (number, title) => item(number, { title });
  for (const number of [1, 2]) site.serve(`/${number}`, wall);
  const { warnings } = await pipeline.run(rss(item(1), item(2)));
  expect(warnings).toEqual(Array(2).fill(expect.stringContaining('same text as another article')));
  expect(await texts()).toEqual(['Текст 1', 'Текст 2']);

  site.serve('/4', page(3));
  await pipeline.run(rss(titled(3, 'Нацбанк сохранил ставку')));
  await pipeline.run(rss(titled(4, 'Нацбанк сохранил резервы')));
  expect((await texts()).slice(0, 2)).toEqual(['Текст 4', whole(3)]);
});

test('mode: full fetches pages again, and a page that fails then costs no text', async () => {
  await pipeline.run(rss(item(1), item(2)));
  site.serve('/1', page(5));
  site.serve('/2', '<p>Ведутся работы, зайдите позже.</p>');
  await add({ mode: 'full' });
  expect(await pipeline.run(rss(item(1), item(2)))).toMatchObject({ changed: 1, warning_count: 1 });
  expect(await texts()).toEqual([whole(5), whole(2)]);
});

test("a correction brings the page's corrected text, at a later try if need be", async () => {
  const corrected = rss(item(1, { guid: 'g', title: 'Уточнение' }));
  await pipeline.run(rss(item(1, { guid: 'g' })));
  site.serve('/1', { status: 500 });
  await pipeline.run(corrected);
  expect(await store.market_items.find().toArray()).toMatchObject([{ title: 'Уточнение', raw_text: whole(1) }]);
  site.serve('/1', page(5));
  await pipeline.run(corrected);
  expect(await texts()).toEqual([whole(5)]);
});

test('a changed headline keeps the whole text', async () => {
  await pipeline.run(rss(item(1)));
  await pipeline.run(rss(item(1, { title: 'Уточнение' })));
  await pipeline.decide((await pipeline.pending())[0], 'merge');
  await pipeline.run(rss(item(1, { title: 'Уточнение', description: 'Новый анонс' })));
  expect(await store.market_items.find().toArray()).toMatchObject([{ title: 'Уточнение', raw_text: whole(1) }]);
  expect(pagesAsked()).toEqual(['/1', '/1']);
});

test("pages pass the address guard, and only the feed's origin gets its credentials", async () => {
  serveFeed(
    'a',
    item(1),
    item(2, { link: other.serve('/2', page(2)) }),
    item(3, { link: guarded.serve('/3', page(3)) }),
  );
  await add({ secret: 'key' });
  expect(await pipeline.run()).toMatchObject({ added: 3, warning_count: 1 });
  const sentTo = ({ requests }) => [...new Set(requests.map(({ headers }) => headers.authorization))];
  expect({ site: sentTo(site), other: sentTo(other), guarded: guarded.requests }).toEqual({
    site: ['Bearer hunter2'],
    other: [undefined],
    guarded: [],
  });
});

test('a host is asked for one page at a time, even by two sources', async () => {
  let [open, most] = [0, 0];
  for (const number of [1, 2, 3]) {
    site.serve(`/${number}`, (_request, response) => {
      most = Math.max(most, ++open);
      setTimeout(() => {
        open--;
        response.end(page(number));
      }, 80);
    });
  }
  await add({}, 'second');
  await Promise.all([pipeline.fetch(rss(item(1), item(2))), pipeline.fetch(rss(item(3)), 'second')]);
  expect({ most, asked: pagesAsked().length }).toEqual({ most: 1, asked: 3 });
});

test("filters see the feed's categories, spare the page, and take effect although the feed is not modified", async () => {
  serveFeed('a', item(1, { category: 'Экономика' }), item(2, { category: 'Спорт' }), item(3, { title: 'РЕКЛАМА' }));
  await add({ exclude: ['category=Спорт', 'title~реклама'] });
  const dry = await dryRun(pipeline.services, { source: await store.sources.findOne() }, () => {});
  expect(dry).toMatchObject({ counts: { added: 1, filtered: 2 } });
  expect(dry.warnings).toContain('record 2: filtered out: "Новость 2"');
  expect(await pipeline.run()).toMatchObject({ added: 1, filtered: 2, unchanged: 0, warning_count: 0 });
  expect(pagesAsked()).not.toContain('/2');
  await add({ include: ['category=Спорт', 'category=Экономика'] });
  expect(await pipeline.run()).toMatchObject({ added: 1, filtered: 1, unchanged: 1 });
});

test('a filtered record has left the source, and a filter may name a column that is not stored', async () => {
  const list = 'id,title,price,Отдел\n1,Чай,5,Еда\n2,Мыло,7,Быт\n3,Икра,900,Еда';
  const shop = (config) => pipeline.add({ id: 'shop', type: 'csv', config: { pruneDeleted: true, ...config } });
  await shop();
  await pipeline.run(list, 'shop');
  await shop({ include: ['отдел=Еда'], exclude: ['price>100', 'colour=red'] });
  expect(await pipeline.run(list, 'shop')).toMatchObject({
    removed: 2,
    filtered: 2,
    unchanged: 1,
    warnings: [expect.stringContaining('"colour"')],
  });
  expect(() => shop({ include: ['price<low'] })).toThrow(/The filter "price<low" cannot be used/);
});
