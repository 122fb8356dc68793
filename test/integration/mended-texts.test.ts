import { readFileSync } from 'node:fs';
import { BSON } from 'mongodb';
import { expect, test } from 'vitest';
import { MIGRATIONS } from '../../shared/operations/open.ts';
import { bringUpToDate } from '../../shared/store/format.ts';
import { migrateNotes } from '../../shared/targets/news/format-2.ts';
import { storeWith } from '../support/database.ts';
import { rss } from '../support/feeds.ts';
import { pipelineOn } from '../support/pipeline.ts';
import { useServer } from '../support/server.ts';

const site = await useServer();

test('the pages that version 0.2.0 took for articles are mended, and no real text is lost', async () => {
  // What that version stored from these items and pages, moved to this test's server.
  const written = readFileSync('test/fixtures/formats/2-pages.json', 'utf8');
  const { items, pages, collections } = BSON.EJSON.parse(written.replaceAll(JSON.parse(written).host, site.host));
  const store = await storeWith(collections);
  await store.market_items.updateOne({ url: site.url('/edited') }, { $set: { raw_text: 'By an editor' } });
  const texts = async () =>
    Object.fromEntries(
      (await store.market_items.find().toArray()).map((row) => [row.url.split('/').at(-1), row.raw_text]),
    );
  const before = await texts();

  await bringUpToDate(store, MIGRATIONS);
  await migrateNotes(store);
  expect(await texts()).toEqual({ ...before, gone: '', twin: '' });

  const harvest = 'The harvest began a week early this year, farmers say.';
  for (const name of ['wall', 'paid', 'twin']) site.serve(`/${name}`, pages[name]);
  site.serve('/mended', `<title>Harvest begins early</title><p>${harvest}</p>`);
  const inFeed = items.filter(({ guid }) => !['gone', 'mended', 'wall'].includes(guid));
  await pipelineOn(store, site).run(rss(...inFeed));
  const teasers = Object.fromEntries(inFeed.map(({ guid, description }) => [guid, description]));
  expect(await texts()).toEqual({
    ...teasers,
    real: before.real,
    edited: 'By an editor',
    mended: harvest,
    gone: '',
    wall: '',
  });
});
