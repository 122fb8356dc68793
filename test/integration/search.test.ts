import { read, utils } from '@e965/xlsx';
import { describe, expect, onTestFinished, test } from 'vitest';
import { withOnly } from '../../shared/base/compare.ts';
import { exportLines } from '../../shared/operations/export/collection.ts';
import { searchScope } from '../../shared/operations/search.ts';
import { prepareSearch } from '../../shared/search/search.ts';
import { underLease } from '../../shared/store/follower.ts';
import { useAdmin } from '../support/admin.ts';
import { useStore } from '../support/database.ts';
import { article, range, rss } from '../support/feeds.ts';
import { pipelineOn } from '../support/pipeline.ts';
import { rowsFound } from '../support/search.ts';

const store = await useStore({ keep: true });
const { api, origin } = await useAdmin(store);
const pipeline = pipelineOn(store);
const valuesOf = async (field, name, query) => (await rowsFound(store, name, query)).map((row) => row[field]);

test('a list waits for the index that another request is building', async () => {
  // The index of an empty collection is there at once.
  await store.entities.insertOne({ _id: 'lone', kind: 'style', name: 'Рок', synonyms: [] });
  onTestFinished(() => store.entities.deleteOne({ _id: 'lone' }));
  const first = rowsFound(store, 'entities');
  const isListed = async () =>
    (await store.entities.indexes()).some(({ name }) => name.startsWith('kind_1_name_1__id_1'));
  await expect.poll(isListed, { interval: 1, timeout: 30_000 }).toBe(true);
  expect(await Promise.all([first, rowsFound(store, 'entities')])).toMatchObject([
    [{ name: 'Рок' }],
    [{ name: 'Рок' }],
  ]);
});

describe('news', () => {
  const titles = (text, ...filters) => valuesOf('title', 'news', { text, filters });

  test('is found by title and text straight after a run, and keeps its nine fields', async () => {
    await pipeline.add({ id: 'wire', name: 'Лента', target: 'news' });
    await pipeline.run(rss(article(1, { title: 'Ставки снижены' })), 'wire');
    expect(await titles('ставка')).toEqual(['Ставки снижены']);
    await pipeline.run(rss(article(2, { title: 'Банки', description: 'Подняли ставку' })), 'wire');
    expect(await titles('ставка')).toEqual(['Ставки снижены', 'Банки']);
    expect(Object.keys(await store.market_items.findOne({}, { projection: { _id: 0 } }))).toHaveLength(9);
  });

  test('follows what other programs add, rewrite and delete', async () => {
    const theirs = {
      _id: 7,
      hash: '7',
      title: 'Чужая',
      source_name: 'Робот',
      published_at: new Date('2020-05-01T20:00Z'),
    };
    await store.market_items.insertOne(theirs);
    expect(await titles('чужой')).toEqual(['Чужая']);
    await store.market_items.updateOne({ _id: 7 }, { $set: { raw_text: 'О ставках' } });
    expect(await titles('ставка', 'source_name=Робот')).toEqual(['Чужая']);
    expect(await api('GET', '/news?filter=published_at=2020-05-02&timezone=Asia/Almaty')).toMatchObject({ total: 1 });
    expect(await api('GET', '/search/rows/7?in=news')).toMatchObject({ row: { raw_text: 'О ставках' } });
    await store.market_items.deleteOne({ _id: 7 });
    expect(await titles('чужой')).toEqual([]);
    expect(await store.db.collection('market_items_terms').countDocuments()).toBe(2);
  });

  test('an old row is found when another program adds it, and after a sweep when it rewrites it', async () => {
    await store.market_items.insertMany(range(220).map((_id) => ({ _id, hash: `h${_id}`, title: `Архив ${_id}` })));
    expect(await titles('архив 1')).toEqual(['Архив 1']);
    await store.market_items.updateOne({ _id: 1 }, { $set: { title: 'Исправлено' } });
    await pipeline.sweep();
    expect(await titles('исправлено')).toEqual(['Исправлено']);
  });

  test('terms that were dropped, or whose cursor expired, are made again', async () => {
    await store.market_items.deleteMany({ title: /^Архив/ });
    await store.db.collection('market_items_terms').drop();
    expect(await titles('банк')).toEqual(['Банки']);
    await store.meta.updateOne({ _id: 'terms:market_items' }, { $set: { cursor: '999999' } });
    expect(await titles('банк')).toEqual(['Банки']);
  });

  test('a search that cannot write terms in time says that rows may be missing, and the next finds them', async () => {
    const scope = await searchScope(store, 'news');
    const isComplete = async () => (await prepareSearch(scope, { text: 'нефть' }, { deadline: 0 })).isComplete;
    const whileAnotherWrites = () => underLease(store, 'terms:market_items', 0, isComplete);
    expect(await whileAnotherWrites()).toBe(true);
    await pipeline.run(rss(article(3, { title: 'Нефть' })), 'wire');
    expect(await whileAnotherWrites()).toBe(false);

    await store.client.withSession(async (session) => {
      session.startTransaction();
      await store.meta.updateOne({ _id: 'changes' }, { $inc: { numbered: 1 } }, { session });
      expect(await isComplete()).toBe(false);
    });
    expect(await Promise.all([titles('нефть'), titles('нефть')])).toEqual([['Нефть'], ['Нефть']]);
  });
});

describe('the catalogue', () => {
  const sellers = (text, ...filters) => valuesOf('seller', 'offers', { text, filters });
  const download = (query) =>
    fetch(`${origin}/api/export?in=offers&${query}`, { headers: { authorization: 'Bearer secret' } });

  test('offers are found through their links, cheapest in stock first, as decisions come and go', async () => {
    const lists = {
      north: 'Beatles;Abbey Road;Apple;0077774644624;PCS 7088;30;1',
      south: 'Beatles;Abbey Road;;;;10;0',
      east: 'Битлз;Abbey Road;;;;20;1',
    };
    await api('POST', '/entities', { kind: 'artist', name: 'Beatles', synonyms: ['Битлз', 'Fab Four'] });
    for (const [id, row] of Object.entries(lists)) {
      await pipeline.add({ id, type: 'csv', target: 'offers', config: { currency: 'USD' } });
      await pipeline.run(`Artist;Title;Label;Barcode;Cat No;Price;Qty\n${row}`, id);
    }
    expect(await sellers('beatles')).toEqual(['north', 'south']);
    const [review] = await pipeline.pending({ subject: 'Битлз' });
    await pipeline.decide(review, 'merge');
    expect(await sellers('beatles abbey')).toEqual(['east', 'north', 'south']);
    await pipeline.undo(review);
    expect(await sellers('fab four')).toEqual(['north', 'south']);
    await pipeline.decide(review, 'merge');
    expect(await sellers('', 'artist=Beatles', 'available=true', 'price<25')).toEqual(['east']);
  });

  test.each(['077774644624', 'pcs7088', 'PCS-7088', 'apple', 'north', 'abb nort'])(
    '%s finds the offer and its release',
    async (text) => {
      expect({ offers: await sellers(text), items: await valuesOf('title', 'items', { text }) }).toEqual({
        offers: ['north'],
        items: ['Abbey Road'],
      });
    },
  );

  test('a rename shows at once, in searches and in every format of export', async () => {
    const { _id } = await store.entities.findOne({ name: 'Beatles' });
    await api('PUT', `/entities/${_id}`, { kind: 'artist', name: '=Quarrymen', synonyms: ['Битлз'] });
    expect(await sellers('quarrymen')).toHaveLength(3);

    const chosen = 'filter=available=true&sort=-price&column=artist&column=item_id&column=price';
    expect(await (await download(chosen)).text()).toBe(
      "artist,item_id,price\r\n'=Quarrymen,Abbey Road,30\r\n'=Quarrymen,Abbey Road,20\r\n",
    );
    const cheaper = { artist: '=Quarrymen', item_id: 'Abbey Road', price: 20 };
    expect(await (await download(`${chosen}&format=jsonl&cursor=1`)).json()).toEqual(cheaper);
    const book = read(await (await download(`${chosen}&format=xlsx`)).arrayBuffer());
    expect(utils.sheet_to_json(book.Sheets.offers)).toEqual([{ ...cheaper, price: 30 }, cheaper]);
    expect(await (await download('column=prise')).json()).toMatchObject({ error: { code: 'INVALID_CONFIG' } });
  });

  test('what else a list says is kept on its offers, and goes when the source stops asking', async () => {
    const list = 'Artist;Title;Price;Note;seller;Page\nЮг;Лето;5;Без конверта;Аня;https://shop.example/1';
    const stored = async (config) => {
      await pipeline.add({ id: 'west', type: 'csv', target: 'offers', config });
      await pipeline.run(list, 'west');
      return (await rowsFound(store, 'offers', { source: 'west' })).map((row) =>
        withOnly(row, ['seller', 'field_seller', 'Note', 'url']),
      );
    };
    expect(await stored({ fields: ['Note', 'seller'], urlField: 'Page' })).toEqual([
      { seller: 'west', field_seller: 'Аня', Note: 'Без конверта', url: 'https://shop.example/1' },
    ]);
    expect(await sellers('', 'Note~конверт')).toEqual(['west']);
    expect(await stored({})).toEqual([{ seller: 'west' }]);
  });

  test("a source's releases and names are those that its offers link to", async () => {
    const exported = async (collection, sourceId) => {
      const rows = [];
      for await (const line of exportLines(store, collection, { format: 'jsonl', sourceId }))
        rows.push(JSON.parse(line));
      return rows.map(({ name, title }) => name ?? title).sort();
    };
    expect({
      items: await exported('items', 'south'),
      entities: await exported('entities', 'south'),
      none: await exported('items', 'wire'),
    }).toEqual({ items: ['Abbey Road'], entities: ['=Quarrymen', 'south'], none: [] });
  });
});
