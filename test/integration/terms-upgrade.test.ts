import { expect, test } from 'vitest';
import { migrateFromFormat2 } from '../../shared/operations/format-2.ts';
import { searchScope } from '../../shared/operations/search.ts';
import { findRows } from '../../shared/search/find.ts';
import { prepareSearch } from '../../shared/search/search.ts';
import { sweepTerms } from '../../shared/search/update-terms.ts';
import { useStore } from '../support/database.ts';
import { article, rss } from '../support/feeds.ts';
import { pipelineOn } from '../support/pipeline.ts';

const store = await useStore();

/** As format 2 stored them. */
const OLD_TERMS = {
  'По данным банков': ['по', 'дан', 'данным', 'банк', 'банков'],
  'Теңгенің бағамы': ['теңгенің', 'бағамы'],
};

async function titlesFound(list, text) {
  const search = await prepareSearch(await searchScope(store, list), { text }, { deadline: 0 });
  return (await findRows(search)).map(({ title }) => title);
}

test('after an upgrade, rows are found by their old terms until a sweep has given them new ones', async () => {
  const pipeline = pipelineOn(store);
  const titles = Object.keys(OLD_TERMS);
  await pipeline.add({ id: 'news', target: 'news' });
  await pipeline.run(rss(...titles.map((title, id) => article(id, { title }))), 'news');
  await pipeline.add({ id: 'goods', type: 'json' });
  await pipeline.run(JSON.stringify(titles.map((title, id) => ({ id, title }))), 'goods');
  await prepareSearch(await searchScope(store, 'news'), { text: 'банк' });
  for (const [title, words] of Object.entries(OLD_TERMS)) {
    const _search = { words, title: words.length };
    const { _id } = await store.market_items.findOne({ title });
    await store.db.collection('market_items_terms').updateOne({ _id }, { $set: { _search, _stamp: 'old' } });
    await store.documents.updateOne({ title }, { $set: { _search } });
  }
  await migrateFromFormat2(store);
  const logged = await store.changes.countDocuments();
  const found = async (text) => [await titlesFound('news', text), await titlesFound('documents', text)];

  // Another process holds the leases, so these searches cannot rebuild the terms themselves.
  const [meta, ofTerms] = [store.db.collection('meta'), { _id: /^terms:/ }];
  await meta.updateMany(ofTerms, { $set: { lease: { token: 'other', until: new Date(Date.now() + 600_000) } } });
  expect(await found('банками')).toEqual([[titles[0]], [titles[0]]]);
  expect(await found('теңгенің')).toEqual([[titles[1]], [titles[1]]]);
  expect(await found('теңгеге')).toEqual([[], []]);

  await meta.updateMany(ofTerms, { $unset: { lease: true } });
  await sweepTerms(store, Infinity);
  expect(await meta.countDocuments({ ...ofTerms, pass: { $ne: null } })).toBe(0);
  expect(await found('теңгеге')).toEqual([[titles[1]], [titles[1]]]);
  expect(await found('Дания')).toEqual([[], []]);
  expect(await store.changes.countDocuments()).toBe(logged);
});
