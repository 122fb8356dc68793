import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { cliWith, launch, NODE, SLUICE, useFolder } from '../support/cli.ts';
import { refuseRows, useStore } from '../support/database.ts';
import { article, priceList, products, rss } from '../support/feeds.ts';
import { useServer } from '../support/server.ts';

const [store, server, folder] = [await useStore(), await useServer(), useFolder()];
const env = { MONGODB_URI: store.uri, SLUICE_DATA: folder.path, SLUICE_ALLOW_HOSTS: server.host };
const sluice = cliWith(env);
const add = (source) => sluice('source', 'add', folder.write('source.json', source));

test('preview needs no database, and keeps warnings off standard output', async () => {
  const file = folder.write('list.csv', priceList('Север;Зима\x1b[2J;ask;1'));
  const { code, rows, stderr } = await cliWith({ MONGODB_URI: 'nonsense' })(
    'preview',
    file,
    '--target',
    'offers',
    '--json',
  );
  expect({ code, rows }).toMatchObject({ code: 0, rows: [{ artist: 'Север', price: null }] });
  expect(stderr).toMatch(/header on row 1.*artistField: Artist/s);
  expect(stderr).toContain('warning: row 2: Price "ask" is not a price');
  expect((await sluice('preview', file, '--target', 'offers')).stdout).toMatch(
    /^artist +title.*\n─.*\nСевер +Зима\[2J/,
  );
});

test.each([
  [['preview', 'missing.xml'], 'NOT_FOUND'],
  [['preview', 'x', '--config', '{'], 'INVALID_CONFIG'],
  [['preview', 'x', '--type', 'pdf'], 'INVALID_CONFIG'],
  [['run', 'nobody'], 'NOT_FOUND'],
  [['review', 'resolve', 'nothing', 'merge'], 'NOT_FOUND'],
  [['review', 'list', '--status', 'odd'], 'INVALID_CONFIG'],
  [['export', 'odd'], 'NOT_FOUND'],
])('%j exits 1 with %s', async (args, code) => {
  expect(await sluice(...args)).toMatchObject({ code: 1, stdout: '', stderr: expect.stringMatching(`^${code}: `) });
});

test('a source is added, run, searched, exported, paused and removed', async () => {
  await add({
    id: 'shop',
    type: 'json',
    config: { url: server.serve('/shop', products([1, 2])), schema: { price: { facet: true } } },
  });
  expect((await sluice('run', 'shop', '--json')).rows).toMatchObject([
    { status: 'succeeded', added: 2, changed: 0, unchanged: 0, removed: 0, rejected: 0, in_review: 0, warnings: [] },
  ]);
  expect((await sluice('search', 'товары', '--source', 'shop', '--filter', 'id=2', '--json')).rows).toMatchObject([
    { id: '2' },
  ]);
  expect((await sluice('search', '--source', 'shop', '--facets', '--json')).rows).toEqual([
    { field: 'price', value: 10, count: 2 },
  ]);
  expect((await sluice('export', 'documents')).rows).toHaveLength(2);
  await sluice('source', 'pause', 'shop');
  expect((await sluice('source', 'list', '--json')).rows).toMatchObject([{ id: 'shop', enabled: false }]);
  await sluice('source', 'remove', 'shop');
  expect(await store.sources.countDocuments()).toBe(0);
  expect(await store.documents.countDocuments({ deleted_at: { $exists: true } })).toBe(2);
  await sluice('source', 'remove', 'shop', '--purge');
  expect(await store.documents.countDocuments()).toBe(0);
});

test('a file is imported, and its review resolved and undone', async () => {
  await add({ id: 'seller', type: 'csv', target: 'offers' });
  const file = folder.write('list.csv', priceList('Кино;Ночь;1;1', 'Kino;Игла;1;1'));
  expect((await sluice('run', 'seller', '--file', file)).stderr).toMatch(/header on row 1.*priceField: Price/s);
  const [{ id }] = (await sluice('review', 'list', '--json')).rows;
  expect((await sluice('review', 'resolve', id, 'merge', '--note', 'Same', '--json')).rows).toMatchObject([
    { status: 'merged', admin_notes: 'Same' },
  ]);
  expect(await store.offers.distinct('artist_ids')).toHaveLength(1);
  expect((await sluice('review', 'undo', id, '--json')).rows).toMatchObject([{ status: 'pending' }]);

  await sluice('review', 'resolve', id, 'create_new');
  // That decision has told the two apart. Without it, they are listed.
  expect((await sluice('names', 'duplicates', '--json')).rows).toEqual([]);
  const [kino, other] = await Promise.all(['Kino', 'Кино'].map((name) => store.entities.findOne({ name })));
  await store.facts.deleteMany({ type: 'apart' });
  const [pair] = (await sluice('names', 'duplicates', '--json')).rows;
  expect(pair).toMatchObject({ kind: 'artist', id: kino._id, name: 'Kino', other_id: other._id, other_name: 'Кино' });
  expect((await sluice('names', 'merge', pair.id, pair.other_id, '--json')).rows).toEqual([
    { id: pair.other_id, review_id: expect.any(String) },
  ]);
  const { _id: offerId } = await store.offers.findOne({ artist: 'Kino' });
  const [parted] = (await sluice('names', 'split', pair.other_id, '--offer', offerId, '--json')).rows;
  expect(await store.offers.findOne({ _id: offerId })).toMatchObject({ artist_ids: [parted.id] });
  expect(await sluice('names', 'remove', parted.id)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('is in use'),
  });
});

test('a merge whose offers cannot be written says so, and replay finishes it', async () => {
  await add([
    {
      id: 'a',
      type: 'csv',
      target: 'offers',
      config: { url: server.serve('/a', priceList('Юг;Лето;9;1', 'Север;Зима;9;1')) },
    },
  ]);
  await sluice('run', 'a');
  const [from, into] = await store.entities.distinct('_id', { kind: 'artist' });
  const lift = await refuseRows(store, 'offers', { artist_ids: { $ne: into } });
  expect(await sluice('names', 'merge', from, into)).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/some rows are not updated yet.*refused a value.*sluice replay/),
  });
  await lift();
  expect((await sluice('replay')).code).toBe(0);
  expect(await store.offers.distinct('artist_ids')).toEqual([into]);
});

test('a run that cannot write, or cannot fetch, exits 1, and replay finishes both', async () => {
  const lift = await refuseRows(store, 'documents', { id: { $ne: '2' } });
  await add([
    { id: 'a', type: 'json', config: { url: server.serve('/a', products([1, 2])) } },
    { id: 'b', type: 'json', config: { url: server.serve('/b', '[{') } },
  ]);
  expect(await sluice('run', 'a')).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/DATABASE_ERROR: 1 of the records could not be written.*replay/),
  });
  expect(await sluice('run', 'b')).toMatchObject({ code: 1, stderr: expect.stringMatching(/INVALID_JSON/) });
  await lift();
  expect((await sluice('replay')).code).toBe(1);
  server.serve('/b', products([3]));
  expect((await sluice('replay', '--source', 'b', '--json')).rows).toMatchObject([{ status: 'approved' }]);
  expect(await store.documents.distinct('id')).toEqual(['1', '2', '3']);
});

test('start runs its own mongod and schedules, shares them, leaves nothing behind, and the data outlives it', async () => {
  const own = { ...env, MONGODB_URI: '' };
  const processes = () =>
    execFileSync('ps', ['-A', '-ww', '-o', 'args'], { encoding: 'utf8' })
      .split('\n')
      .filter((line) => line.includes(`${folder.path}/mongodb`));
  const sources = folder.write('sources.json', [
    {
      id: 'news',
      type: 'xml',
      target: 'news',
      schedule: 'rate(1 minute)',
      config: { url: server.serve('/news', rss(article(1))) },
    },
  ]);
  const { child, printed, done } = launch([NODE, SLUICE, 'start', '--port', '0', '--sources', sources], {
    env: own,
  });
  await printed(/Open http:\/\/127\.0\.0\.1:\d+\/#token=/);
  await expect
    .poll(async () => (await cliWith(own)('export', 'market_items')).rows.length, { timeout: 60_000, interval: 500 })
    .toBe(1);

  expect(processes()).toHaveLength(2);
  child.kill('SIGINT');
  expect(await done).toMatchObject({ code: 0 });
  expect(processes()).toEqual([]);
  expect((await cliWith(own)('export', 'market_items')).rows).toMatchObject([{ title: 'Новость 1' }]);
  expect(processes()).toEqual([]);
});
