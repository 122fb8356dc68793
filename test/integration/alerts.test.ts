import { beforeEach, expect, test } from 'vitest';
import { fromNow } from '../../shared/base/limits.ts';
import { undoRun } from '../../shared/operations/changes/undo.ts';
import { exampleMessage, waitingMessages } from '../../shared/operations/destinations/preview.ts';
import {
  getDestination,
  queueTestMessage,
  removeDestination,
  sendNow,
} from '../../shared/operations/destinations/registry.ts';
import { watchDestinations } from '../../shared/operations/destinations/watch.ts';
import { recordDecision } from '../../shared/operations/reviews/decide.ts';
import { asText } from '../../shared/pipeline/deliver/alerts/markup.ts';
import { dueDestinations } from '../../shared/pipeline/deliver/backlog.ts';
import { followLog } from '../../shared/pipeline/follow-log.ts';
import { BOT_TOKEN, telegramOn, useMailServer } from '../support/alerts.ts';
import { useStore } from '../support/database.ts';
import { destinationOn, goods, receiverOn } from '../support/destinations.ts';
import { article, priceList, products, range, rss } from '../support/feeds.ts';
import { pipelineOn } from '../support/pipeline.ts';
import { useServer } from '../support/server.ts';

const PAGE = 'https://sluice.example/';
const [store, server, mail] = [await useStore(), await useServer(), await useMailServer()];
let pipeline;
let telegram;
let out;

beforeEach(() => {
  pipeline = pipelineOn(store, server);
  Object.assign(pipeline.services, { pageUrl: PAGE, readSecret: async () => BOT_TOKEN });
  telegram = telegramOn(server);
  out = destinationOn(pipeline.services, { type: 'telegram', url: telegram.url, chat: -100, secret: 'bot' });
});

const stored = () => getDestination(store, 'out');
const due = async () => (await dueDestinations(store)).map(({ id }) => id);

/** The paragraphs of what is sent now, without the headline. */
async function told() {
  expect((await out.deliver()).outage).toBeUndefined();
  return telegram.texts().flatMap((text) => text.split('\n\n').slice(1));
}

test('an offer is told when it comes to match, and again only when it is cheaper or back in stock', async () => {
  await pipeline.add({ type: 'csv', target: 'offers', name: 'Подвал', config: { currency: 'USD' } });
  const list = async (...rows) => {
    await pipeline.run(priceList(...rows, 'Юг;Лето;5;1'), 'test', { force: true });
    return told();
  };
  await pipeline.run(priceList('Север;Зима;40;1', 'Север;Весна;60;1', 'Юг;Лето;5;1'));
  await out.save({ collection: 'offers', text: 'север', filters: ['price<50'] });
  expect(await list('Север;Зима;45;2', 'Север;Весна;60;1', 'Север;<b>Осень</b> & Co <3;20;1')).toEqual([
    expect.stringMatching(/^Север – .*Осень.* & Co <3\n20 USD · Подвал$/),
  ]);
  expect((await list('Север;Зима;39.5;2', 'Север;Весна;49;1')).sort()).toEqual([
    'Север – Весна\ncheaper · 60 USD → 49 USD · Подвал',
    'Север – Зима\ncheaper · 45 USD → 39.50 USD · Подвал',
  ]);
  expect(await list('Север;Зима;30;0', 'Север;Весна;49;1')).toEqual([]);
  expect(await list('Север;Зима;30;1', 'Север;Весна;49;1')).toEqual(['Север – Зима\nback in stock · 30 USD · Подвал']);
  expect({ due: await due(), ...(await out.view()) }).toMatchObject({ due: [], status: 'up_to_date', sent: 4 });
});

test('an alert tells only of the best offer, in its own currency, and a new rate tells of nothing', async () => {
  await pipeline.add({ id: 'bank', type: 'csv', target: 'rates', config: { currency: 'KZT' } });
  await pipeline.add({ id: 'a', type: 'csv', target: 'offers', name: 'Подвал', config: { currency: 'USD' } });
  await pipeline.add({ id: 'b', type: 'csv', target: 'offers', name: 'Чердак', config: { currency: 'KZT' } });
  const run = async (file, id) => {
    await pipeline.run(file, id, { force: true });
    return told();
  };
  const hook = receiverOn(server);
  const copy = destinationOn(pipeline.services, { id: 'copy', type: 'webhook', url: hook.url });
  await pipeline.run('Currency,Rate\nUSD,500', 'bank');
  await pipeline.run(priceList('Север;Зима;2000;1'), 'b');
  await out.save({ collection: 'offers', currency: 'KZT', best: true, filters: ['price<3000'] });
  await copy.save({ collection: 'offers', currency: 'KZT', compute: { price: 'price * 2' } });

  expect(await run(priceList('Север;Зима;5;1'), 'a')).toEqual([]);
  await copy.deliver('copy');
  expect(await run(priceList('Север;Зима;3;1'), 'a')).toEqual([
    expect.stringMatching(/^Север – Зима\ncheaper · 2\D?500 KZT → 1\D?500 KZT · Подвал$/),
  ]);
  await copy.deliver('copy');
  expect(hook.taken.at(-1)).toMatchObject({ row: { price: 3000 }, before: { price: 5000, listed_price: 5 } });
  expect(await run('Currency,Rate\nUSD,400', 'bank')).toEqual([]);
});

test('a digest waits for its hour, and then has each story once, by what is stored by then', async () => {
  const story = {
    title: 'Kaspi купил турецкий маркетплейс Hepsiburada',
    description: 'Kaspi закрыл сделку по покупке маркетплейса Hepsiburada в Турции.',
  };
  for (const [id, name] of Object.entries({ a: 'Вести', b: 'Курсив' }))
    await pipeline.add({ id, name, target: 'news' });
  await pipeline.run(rss(article(1, { title: 'Kaspi в архиве' })), 'a');
  const searches = { 'Kaspi.kz': 'kaspi', $HSBK: 'halyk OR "народный банк"', Air: 'astana' };
  const digest = { collection: 'market_items', searches, schedule: 'cron(0 8 * * ? *)', language: 'ru' };
  await out.save({ ...digest, filters: ['analytics.tags=банки'] });
  await pipeline.run(
    rss(article(2, story), article(3, { title: 'Дивиденды Народного банка' }), article(4, { title: 'Halyk и футбол' })),
    'a',
  );
  await pipeline.run(rss(article(5, story)), 'b');
  const mistake = await pipeline.run(rss(article(6, { title: 'Halyk закрылся' })), 'b');
  expect({ told: await told(), due: await due() }).toEqual({ told: [], due: [] });
  expect(await out.view()).toMatchObject({ status: 'up_to_date', lag_seconds: 0, next_digest_at: expect.any(Date) });

  await undoRun(pipeline.services, mistake._id, 'ann');
  await store.db
    .collection('market_items')
    .updateMany({ title: { $not: /футбол/ } }, { $set: { 'analytics.tags': ['банки'] } });
  const [preview] = await waitingMessages(store, await stored(), PAGE);
  expect(asText(preview.paragraphs)).toContain('Вести <https://news.example/2> · Курсив <https://news.example/5>');
  await store.destinations.updateMany({}, { $set: { send_at: fromNow(-1) } });
  expect(await due()).toEqual(['out']);
  expect(await told()).toEqual([
    'Kaspi.kz',
    `${story.title}\nВести · Курсив`,
    '$HSBK',
    'Дивиденды Народного банка\nВести',
  ]);

  await sendNow(store, await stored());
  await out.deliver();
  expect({ requests: telegram.requests, due: await due() }).toEqual({ requests: 1, due: [] });
  const example = await exampleMessage(store, { ...digest, id: 'out', type: 'email', collection: 'stories' }, PAGE);
  expect(asText(example.paragraphs)).toContain('Курсив <https://news.example/5>');
});

test.each([
  ['market_items', {}],
  ['market_items', { source: 'test' }],
  ['stories', {}],
])('an alert on %s with %o tells once of a headline that is corrected to match', async (collection, keys) => {
  const withTitle = async (title) => {
    await pipeline.run(rss(article(1, { title, guid: 'one' }), article(2)));
    await followLog(store, () => false);
    return (await told()).join('\n');
  };
  await pipeline.add({ target: 'news' });
  await out.save({ collection, text: 'kaspi', ...keys });
  expect(await withTitle('Банк купил маркетплейс')).toBe('');
  expect(await withTitle('Kaspi купил маркетплейс')).toContain('Kaspi купил маркетплейс');
  expect(await withTitle('Kaspi купил турецкий маркетплейс')).toBe('');
});

test('a changed headline that waits in review is told once a person has merged it', async () => {
  await pipeline.add({ target: 'news' });
  await out.save({ collection: 'market_items', text: 'kaspi' });
  for (const title of ['Банк купил маркетплейс', 'Kaspi купил маркетплейс']) {
    await pipeline.run(rss(article(1, { title })));
    expect(await told()).toEqual([]);
  }
  const { _id } = await store.review_queue.findOne({ conflict_type: 'changed_title' });
  await recordDecision(store, _id, { decision: 'merge', by: 'ann' });
  expect(await told()).toEqual([expect.stringContaining('Kaspi купил маркетплейс')]);
});

test('an alert that is typed on a Russian keyboard tells of a Kazakh name', async () => {
  await pipeline.add({ target: 'news' });
  await out.save({ collection: 'market_items', text: '"акции КазМунайГаз"' });
  await pipeline.run(rss(article(1, { title: 'Акции ҚазМұнайГаза выросли' }), article(2)));
  expect(await told()).toEqual([expect.stringContaining('Акции ҚазМұнайГаза выросли')]);
});

test('a large import is one message, which waits until it is all written', async () => {
  await pipeline.add({ type: 'json' });
  await out.save();
  const [first, ...rest] = await pipeline.hold(products(range(700)));
  expect(rest).not.toEqual([]);
  await pipeline.deliver([first]);
  expect({ told: await told(), due: await due() }).toEqual({ told: [], due: [] });
  await pipeline.deliver(rest);
  await out.deliver();
  expect(telegram.taken).toMatchObject([
    { html: expect.stringMatching(/new matches: 700.*browse\/documents">And 697 more/s) },
  ]);
});

test('an outage or a crash loses nothing, and only the message that was under way comes again', async () => {
  const long = (id) => `№${id} ${'длинное название '.repeat(12)}`.trim();
  await pipeline.add({ type: 'json' });
  await out.save();
  await pipeline.run(goods(Object.fromEntries(range(20).map((id) => [id, long(id)]))));
  // As if it had died between noting its rows and storing their message.
  const { load } = await stored();
  const ids = await store.documents.distinct('_id');
  await store.matches.insertMany(ids.map((id) => ({ _id: `${load.id}/${id}`, load: load.id, round: load.cursor })));

  telegram.refuse = () =>
    telegram.requests === 2 && { error_code: 429, description: 'Too Many Requests', parameters: { retry_after: 600 } };
  expect((await out.deliver()).outage).toBeDefined();
  await pipeline.run(goods({ 21: long(21) }));
  await out.save({ language: 'ru' });
  expect(await out.deliver()).toEqual({ sent: 21, refused: 0 });
  const numbers = telegram.texts().join().match(/№\d+/g);
  expect(numbers.toSorted()).toEqual(
    range(21)
      .map((id) => `№${id}`)
      .toSorted(),
  );
});

test('mail tells of a new review and takes a test message, and an address that is refused is a review', async () => {
  pipeline.services.network.allowedHosts.push(mail.host);
  mail.refuse = (address) => (address.startsWith('gone') ? 550 : undefined);
  const admin = destinationOn(pipeline.services, {
    type: 'email',
    url: mail.url,
    from: 'sluice@a.example',
    collection: 'review_queue',
  });
  await pipeline.add({ type: 'csv', target: 'offers' });
  await admin.save({ to: 'ann@a.example' });
  await pipeline.run(priceList('Север;Зима;1;1', 'Юг;;1;1'));
  const [review] = await pipeline.pending();
  const [{ paragraphs }] = await waitingMessages(store, await stored(), PAGE);
  expect(asText(paragraphs)).toContain(`${review.subject} <${PAGE}#/review?id=${review._id}>\n${review.reason}`);
  expect((await exampleMessage(store, await stored(), PAGE)).paragraphs).toEqual(paragraphs);
  expect(await admin.deliver()).toEqual({ sent: 1, refused: 0 });
  await pipeline.decide(review, 'reject');

  await admin.save({ to: ['ann@a.example', 'gone@a.example'], filters: ['conflict_type=not_delivered'] });
  await queueTestMessage(store, await stored());
  expect(await admin.deliver()).toEqual({ sent: 0, refused: 1 });
  expect(mail.taken.map(({ to }) => to)).toEqual([['ann@a.example'], ['ann@a.example']]);
  expect(await pipeline.pending()).toMatchObject([{ subject: 'out refused gone@a.example' }]);
});

test('a webhook with a selection holds just the rows that match, and hears what they were', async () => {
  const hook = receiverOn(server);
  const copy = destinationOn(pipeline.services, { type: 'webhook', url: hook.url });
  const sentFor = async (white, black, other) => {
    const records = {
      1: { title: 'Чайник белый', price: white },
      2: { title: 'Чайник чёрный', price: black },
      3: { title: 'Фен', price: other },
    };
    await pipeline.run(goods(records));
    await copy.deliver();
    return hook.taken.splice(0).map(({ op, row, before }) => ({ op, title: row?.title, price: row?.price, before }));
  };
  await pipeline.add({ type: 'json' });
  await pipeline.run(goods({ 1: { title: 'Чайник белый', price: 40 } }));
  await expect(copy.save({ filters: ['prise=50'] })).rejects.toThrow('prise');
  await copy.save({ text: 'чайники', filters: ['price<50'], columns: ['title', 'price'] });
  expect(await sentFor(40, 60, 10)).toEqual([{ op: 'upsert', title: 'Чайник белый', price: 40 }]);
  expect(await sentFor(41, 61, 11)).toEqual([
    { op: 'upsert', title: 'Чайник белый', price: 41, before: { price: 40 } },
  ]);
  expect(await sentFor(51, 61, 11)).toEqual([{ op: 'delete' }]);
  expect(await sentFor(52, 49, 11)).toEqual([
    { op: 'upsert', title: 'Чайник чёрный', price: 49, before: { price: 61 } },
  ]);
  expect(Object.keys(hook.requests.at(-1).data.changes[0].row)).toEqual(['_id', 'title', 'price']);

  await removeDestination(store, 'out');
  await watchDestinations(pipeline.services);
  expect(await store.matches.countDocuments()).toBe(0);
});

test('an alert shows its columns under each title, as text', async () => {
  await pipeline.add({ type: 'json', config: { fields: '*' } });
  await out.save({
    collection: 'documents',
    columns: ['title', 'published_at', 'tags', 'shelf'],
    timezone: 'Asia/Almaty',
  });
  await out.deliver();
  const first = { id: 1, title: 'Маяк', date: '2026-03-01T20:00:00Z', tags: ['рок', 'поп'], shelf: '<b>В2</b>' };
  await pipeline.run(JSON.stringify([first, { id: 2, title: 'Степь' }]));
  const text = (await told()).join('\n');
  expect(text).toMatch(/Маяк\npublished_at: (2 Mar|Mar 2,) 2026.*1:00.* · tags: рок, поп · shelf: <b>В2<\/b>/);
  expect(text.match(/published_at|tags|shelf|title/g)).toEqual(['published_at', 'tags', 'shelf']);
});
