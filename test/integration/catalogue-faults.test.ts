import { expect, test } from 'vitest';
import { useAdmin } from '../support/admin.ts';
import { useStore } from '../support/database.ts';
import { pipelineOn } from '../support/pipeline.ts';

// What a shop's owner does over a few weeks. Lists come through the pipeline, and all else is done and seen through the API.
const store = await useStore();
const { api } = await useAdmin(store);
const pipeline = pipelineOn(store);
const [CAR, MELT] = ['5099902988313', '4006381333931'];

/** Each row is artist;title;condition;barcode. */
async function list(seller, ...rows) {
  await pipeline.add({ id: seller, name: seller, type: 'csv', target: 'offers' });
  const lines = rows.map((row) => `10;${[...row.split(';'), '', ''].slice(0, 4).join(';')}`);
  await pipeline.run(['Price;Artist;Title;Condition;Barcode', ...lines].join('\n'), seller, { force: true });
}

async function ok(method, path, body) {
  const answer = await api(method, path, body);
  expect(answer.error).toBeUndefined();
  return answer;
}

const rowsAt = async (path) => (await ok('GET', path)).items;
const offersOf = async (seller) => (await rowsAt(`/offers?source_id=${seller}`)).filter(({ available }) => available);
const named = async (name, kind = 'artist') =>
  (await rowsAt(`/names?${new URLSearchParams({ kind, text: name })}`)).filter(({ exact }) => exact);
const pending = () => rowsAt('/reviews');
const decide = ({ id }, decision, more) => ok('POST', `/reviews/${id}/resolve`, { decision, ...more });
const split = (id, offers, more) =>
  api('POST', `/names/${id}/split`, { offer_ids: offers.map(({ id }) => id), ...more });

test('a split holds when the offer is regraded, and for a second copy', async () => {
  await list('north', 'Peter Gabriel;Peter Gabriel;NM', 'Genesis;Foxtrot;NM');
  await list('south', 'Peter Gabriel;Peter Gabriel;NM', 'Genesis;Yakta Mama;NM');
  const [genesis, gabriel] = await offersOf('south');
  const melt = await split(gabriel.item_id, [gabriel], { name: 'Melt' });
  const colombian = await split(genesis.artist_ids[0], [genesis], { name: 'Genesis (Colombia)' });

  await list('south', 'Peter Gabriel;Peter Gabriel;VG+', 'Genesis;Yakta Mama;NM', 'Genesis;Yakta Mama;G');
  const links = { artist_ids: [colombian.id] };
  expect(await offersOf('south')).toMatchObject([links, links, { item_id: melt.id }]);
  expect(await offersOf('north')).toMatchObject([{ artist_ids: genesis.artist_ids }, { item_id: gabriel.item_id }]);
  expect(await pending()).toEqual([]);
});

test('releases that were split by their barcodes each get their later copies', async () => {
  const copies = (grade) => [CAR, MELT].map((barcode) => `Peter Gabriel;Peter Gabriel;${grade};${barcode}`);
  await list('north', ...copies('NM'));
  const second = (await offersOf('north')).find(({ barcode }) => barcode === MELT);
  const releases = { [CAR]: second.item_id, [MELT]: (await split(second.item_id, [second])).id };

  await list('north', ...copies('NM'), ...copies('VG'));
  await list('south', copies('EX')[1]);
  const offers = [...(await offersOf('north')), ...(await offersOf('south'))];
  expect(offers).toHaveLength(5);
  expect(offers.map(({ item_id }) => item_id)).toEqual(offers.map(({ barcode }) => releases[barcode]));
  expect(await pending()).toEqual([]);
});

test('a split to a stored name is refused, and can move the offers there', async () => {
  await list('north', 'Queen;All Hail The Queen', 'Queen;Jazz', 'Queen Latifah;Black Reign');
  for (const review of await pending()) await decide(review, 'create_new');
  const [[latifah], [stray]] = [await named('Queen Latifah'), await offersOf('north')];
  expect(await split(stray.artist_ids[0], [stray], { name: 'queen latifah' })).toMatchObject({
    http: 409,
    error: { notice: { key: 'split_name_is_stored', params: { ids: [latifah.id] } } },
  });
  await split(stray.artist_ids[0], [stray], { into: latifah.id });
  expect(await ok('GET', `/offers/${stray.id}`)).toMatchObject({ artist_ids: [latifah.id] });
  expect(await named('Queen Latifah')).toHaveLength(1);
});

test("a merge's synonym can be deleted, or made the name", async () => {
  await list('north', 'Кино;45', 'Kino;Picture', 'Алиса;Энергия', 'Alisa;Шабаш');
  for (const review of await pending()) await decide(review, 'merge');
  const [[kino], [alisa]] = [await named('Кино'), await named('Алиса')];

  await ok('PUT', `/entities/${kino.id}`, { kind: 'artist', name: 'Кино', synonyms: [] });
  expect(await named('Кино')).toMatchObject([{ synonyms: [] }]);
  expect((await offersOf('north')).find(({ artist }) => artist === 'Kino').artist_ids).not.toContain(kino.id);

  await ok('PUT', `/entities/${alisa.id}`, { kind: 'artist', name: 'Alisa', synonyms: ['Alisa'] });
  expect(await named('Alisa')).toMatchObject([{ id: alisa.id, synonyms: ['Алиса'] }]);
});

test('a decision that rested on an undone one lies dormant, and then holds again', async () => {
  await list('north', 'Кино;Группа крови', 'Kino;Gruppa Krovi');
  const artist = await decide((await pending())[0], 'merge');
  const title = await decide((await pending())[0], 'merge', { note: 'The same sleeve' });

  await ok('POST', `/reviews/${artist.id}/undo`, {});
  const kept = { admin_notes: 'The same sleeve', resolved_by: title.resolved_by };
  expect(await ok('GET', `/reviews/${title.id}`)).toMatchObject({ ...kept, dormant: true });

  await decide(artist, 'merge');
  expect((await ok('GET', `/reviews/${title.id}`)).dormant).toBeFalsy();
  expect((await offersOf('north')).map(({ item_id }) => item_id)).toEqual([title.model_pk, title.model_pk]);
});

test('a pair that was ruled different, in review or in the list of duplicates, is not listed again', async () => {
  await list('north', 'Кино;45', 'Kino;Picture');
  const ruled = await decide((await pending())[0], 'create_new');
  expect(await rowsAt('/names/duplicates')).toEqual([]);

  // Only the full name that comes first is asked about, so these two are stored with no question.
  await list('south', 'Bowie;Low', 'David Bowie;Heroes');
  const [pair] = await rowsAt('/names/duplicates');
  const { review_id } = await ok('POST', '/names/apart', { ids: [pair.id, pair.other_id] });
  expect(await rowsAt('/names/duplicates')).toEqual([]);
  await ok('POST', `/reviews/${review_id}/undo`, {});
  expect(await rowsAt('/names/duplicates')).toEqual([pair]);
  expect([pair.id, pair.other_id]).not.toContain(ruled.model_pk);
});

test('a title with a note or with its artist is a question, and its twin is warned of while it waits', async () => {
  await list('north', 'Miles Davis;Kind Of Blue', 'Led Zeppelin;IV');
  await list('south', 'Miles Davis;Kind of Blue (180g)', 'Led Zeppelin;Led Zeppelin IV', 'Led Zepelin;Coda');
  expect((await pending()).map(({ duplicates }) => duplicates[0].name).sort()).toEqual([
    'IV',
    'Kind Of Blue',
    'Led Zeppelin',
  ]);

  const add = (seller, artist, title, more) => api('POST', '/offers', { seller, artist, title, despite: [], ...more });
  const repeats = [
    ['south', 'Miles Davis', 'Kind Of Blue'],
    ['south', 'Led Zeppelin', 'Coda'],
    ['north', 'Miles Davis', 'Kind of Blue (180g)'],
    ['north', 'Miles Davies', 'Kind Of Blue'],
  ];
  for (const offer of repeats) expect([offer, (await add(...offer)).http]).toEqual([offer, 409]);

  const { id } = await add('north', 'Led Zeppelin', 'Coda');
  const edit = (more) => api('PUT', `/offers/${id}`, { seller: 'north', artist: 'Led Zeppelin', title: 'IV', ...more });
  expect(await edit({ despite: [] })).toMatchObject({ http: 409 });
  expect(await edit({ despite: (await offersOf('north')).map(({ id }) => id) })).toMatchObject({ http: 200 });
  expect(await edit({ despite: [], price: 5 })).toMatchObject({ http: 200, price: 5 });
});

test('a name that is renamed despite a look-alike leaves that one as it is', async () => {
  await list('north', 'Pink Floyd;The Wall', 'Pink Floyd;Animals', 'Genesis;Foxtrot');
  const [genesis, animals, wall] = await offersOf('north');
  const lookalikes = () => Promise.all([store.items.findOne({ title: 'The Wall' }), named('Pink Floyd')]);
  const before = await lookalikes();
  await ok('PUT', `/items/${animals.item_id}`, { title: 'Wall', artist_ids: wall.artist_ids, despite: [wall.item_id] });
  const artist = { kind: 'artist', name: 'Pink Floid', despite: wall.artist_ids };
  await ok('PUT', `/entities/${genesis.artist_ids[0]}`, artist);
  expect(await lookalikes()).toEqual(before);
  expect(await store.items.distinct('title')).toEqual(['Foxtrot', 'The Wall', 'Wall']);
});
