import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { undoRun } from '../../shared/operations/changes/undo.ts';
import { finishDecision, readOutcome, recordDecision, recordUndo } from '../../shared/operations/reviews/decide.ts';
import { nameMaker } from '../bench/inputs.ts';
import { useAdmin } from '../support/admin.ts';
import { faultsIn, pictureOf } from '../support/catalogue.ts';
import { useStore, wipe } from '../support/database.ts';
import { priceList } from '../support/feeds.ts';
import { mortal } from '../support/mortal.ts';
import { pipelineOn } from '../support/pipeline.ts';

const store = await useStore();
const { api } = await useAdmin(store);
const pipeline = pipelineOn(store);
const list = (seller, ...rows) => pipeline.run(priceList(...rows.map((row) => `${row};10;1`)), seller);
const coded = (seller, ...rows) =>
  pipeline.run(['Artist;Title;Barcode;Price', ...rows.map((row) => `${row};10`)].join('\n'), seller);
const idOf = async (name) => (await store.entities.findOne({ name }))._id;
const pending = async (subject) => (await pipeline.pending({ subject }))[0];
const releases = async () =>
  (await store.items.find().toArray()).map(({ artist, title }) => `${artist}: ${title}`).sort();
const undo = (id, body) => api('POST', `/reviews/${id}/undo`, body);
async function mergeReleases(...titles) {
  const [from, into] = await Promise.all(titles.map(async (title) => (await store.items.findOne({ title }))._id));
  return (await api('POST', '/names/merge', { from, into })).review_id;
}
const [WALL, OTHER] = ['5099902988313', '4006381333931'];

beforeEach(async () => {
  for (const id of ['north', 'south']) await pipeline.add({ id, type: 'csv', target: 'offers' });
});
afterEach(async () => expect(await faultsIn(store)).toEqual([]));

test("a review's candidates are those of now, and it is listed under each seller who waits", async () => {
  await list('north', 'Miles Davis;Tutu', 'Miles Davis Quintet;Relaxin');
  await list('south', 'The Miles Davis Quintet;Cookin', 'Miles Davis Quintet;Workin');
  expect((await api('GET', '/reviews?source_id=south')).items).toHaveLength(2);
  expect((await api('GET', '/reviews?source_id=south&before=2020-01-01')).items).toEqual([]);

  const first = await pending('Miles Davis Quintet');
  await pipeline.decide(first, 'create_new');
  await pipeline.undo(first);
  const { model_pk } = await pipeline.decide(first, 'create_new');
  expect(await undo(first._id, { step: 1 })).toMatchObject({ http: 409 });
  const second = await api('GET', `/reviews/${(await pending('The Miles Davis Quintet'))._id}`);
  expect(second).toMatchObject({
    duplicates: [{ id: model_pk }, { name: 'Miles Davis' }],
    usage: { [model_pk]: { offers: 2 } },
  });
  expect(await api('POST', `/reviews/${second.id}/resolve`, { decision: 'merge', into: model_pk })).toMatchObject({
    status: 'merged',
  });
});

test('a release shows stored names, and undoing a merge takes the decisions that followed from it', async () => {
  await list('north', 'Pink Floyd;Animals', 'Pink Floid;Meddle', 'Pink Floid;Animalz');
  const before = await pictureOf(store);
  const artist = await pipeline.decide(await pending('Pink Floid'), 'merge');
  expect(await store.items.findOne({ title: 'Meddle' })).toMatchObject({
    artist: 'Pink Floyd',
    article: { slug: 'pink-floyd-meddle', seo_title: 'Pink Floyd – Meddle' },
  });
  await pipeline.decide(await pending('Pink Floyd – Animalz'), 'create_new');
  await pipeline.undo(artist);
  expect(await pictureOf(store)).toEqual(before);
});

test('a name whose only candidate goes with an undone run is created', async () => {
  const run = await list('north', 'Beatles;Help');
  await list('south', 'Beatles, The;Revolver');
  await undoRun(pipeline.services, run._id, 'ann');
  expect({ releases: await releases(), pending: await pipeline.pending() }).toEqual({
    releases: ['Beatles, The: Revolver'],
    pending: [],
  });
});

test('a rename spreads, keeps the old name in sight unless it is dropped, and makes no duplicate unasked', async () => {
  await list('north', 'Ludwig van Beethoven;Fidelio', 'Beethoven;Egmont');
  const { model_pk: id } = await pipeline.decide(await pending('Beethoven'), 'create_new');
  const rename = (name, more) => api('PUT', `/entities/${id}`, { kind: 'artist', name, ...more });
  expect(await rename('Ludwig van Beethoven')).toMatchObject({ http: 409 });

  await rename('Camper');
  expect(await store.entities.findOne({ _id: id })).toMatchObject({
    synonyms: ['Beethoven'],
    article: { seo_title: 'Camper' },
  });
  expect(await releases()).toContain('Camper: Egmont');
  await list('south', 'Camper;Key Lime Pie');
  // The form was opened before the first rename, and only its name was changed.
  await rename('Monks', { was: { kind: 'artist', name: 'Beethoven' }, keep_old_name: false });
  expect(await store.entities.findOne({ _id: id })).toMatchObject({ synonyms: ['Beethoven'] });
  expect(await releases()).toEqual(['Camper: Key Lime Pie', 'Ludwig van Beethoven: Fidelio', 'Monks: Egmont']);
});

test('merging artists joins their equal releases, is remembered, and is undone exactly', async () => {
  await list('north', 'Prince;Batman', 'Prince;Parade', 'Symbol;Batman', 'Symbol;Emancipation', 'Symbol;Emancipaton');
  await pipeline.decide(await pending('Symbol – Emancipaton'), 'merge');
  const before = await pictureOf(store);
  const { review_id } = await api('POST', '/names/merge', { from: await idOf('Symbol'), into: await idOf('Prince') });
  const run = await list('south', 'Symbol;Parade', 'Prince;Emancipaton');
  expect({ releases: await releases(), pending: await pipeline.pending() }).toEqual({
    releases: ['Prince: Batman', 'Prince: Emancipation', 'Prince: Parade'],
    pending: [],
  });
  await undoRun(pipeline.services, run._id, 'ann');
  expect(await undo(review_id)).toMatchObject({ http: 200, status: 'rejected' });
  expect(await pictureOf(store)).toEqual(before);
  expect(await undo(review_id)).toMatchObject({ http: 409 });
});

test('merging artists also joins a release of one of them with the same title by both', async () => {
  await list('north', 'Prince;Parade', 'Symbol;Batman', 'Prince / Symbol;Batman');
  const before = await pictureOf(store);
  const { review_id } = await api('POST', '/names/merge', { from: await idOf('Symbol'), into: await idOf('Prince') });
  expect(await releases()).toEqual(['Prince: Batman', 'Prince: Parade']);
  await undo(review_id);
  expect(await pictureOf(store)).toEqual(before);
});

test('a release whose offers a merge of artists leads elsewhere comes back with its undo', async () => {
  await list('north', 'Prince;Parade', 'Symbol;Gold', 'Prince / Symbol;Emancipation', 'Prince / Symbol;Emancipaton');
  await pipeline.decide(await pending('Prince; Symbol – Emancipaton'), 'merge');
  await list('south', 'Symbol;Emancipaton');
  const before = await pictureOf(store);
  const { review_id } = await api('POST', '/names/merge', { from: await idOf('Symbol'), into: await idOf('Prince') });
  await undo(review_id);
  expect(await pictureOf(store)).toEqual(before);
});

test("undoing an artist's creation takes back the merges that went through its releases", async () => {
  await list('north', 'Pink Floyd;Meddle', 'Pink Floid;Animals', 'Queen;Jazz');
  const before = await pictureOf(store);
  const artist = await pipeline.decide(await pending('Pink Floid'), 'create_new');
  await mergeReleases('Meddle', 'Animals');
  await mergeReleases('Animals', 'Jazz');
  await pipeline.undo(artist);
  expect(await pictureOf(store)).toEqual(before);
});

test('split offers keep their new artist through later lists, and a new offer asks which is meant', async () => {
  await list('north', 'Nirvana;Nevermind', 'Nirvana;Local Anaesthetic');
  const before = await pictureOf(store);
  const offer = await store.offers.findOne({ title: 'Local Anaesthetic' });
  const { id, review_id } = await api('POST', `/names/${offer.artist_ids[0]}/split`, { offer_ids: [offer._id] });
  expect((await api('GET', '/names/duplicates')).items).toEqual([]);

  const run = await pipeline.run(
    priceList('Nirvana;Nevermind;9;1;DGC', 'Nirvana;Local Anaesthetic;9;1;Vertigo', 'Nirvana;Bleach;9;1'),
    'north',
  );
  expect(await store.offers.findOne({ _id: offer._id })).toMatchObject({ artist_ids: [id], item_id: offer.item_id });
  expect(await store.offers.distinct('title', { artist_ids: [] })).toEqual(['Bleach']);
  await undoRun(pipeline.services, run._id, 'ann');
  await undo(review_id);
  expect(await pictureOf(store)).toEqual(before);
});

test('only an unused name can be removed, and a list of names does not bring it back', async () => {
  await list('north', 'Кино;Ночь');
  expect(await api('DELETE', `/names/${await idOf('Кино')}`)).toMatchObject({
    http: 409,
    error: { message: '"Кино" is in use (offers: 1, releases: 1)' },
  });
  await pipeline.add({ id: 'names', type: 'csv', target: 'entities' });
  await pipeline.run('name,synonyms\nАлиса,', 'names');
  const id = await idOf('Алиса');
  const { review_id } = await api('DELETE', `/names/${id}`);
  await pipeline.run('name,synonyms\nАлиса,Alice', 'names');
  expect(await store.entities.distinct('name', { kind: 'artist' })).toEqual(['Кино']);
  await undo(review_id);
  expect(await idOf('Алиса')).toBe(id);
});

describe('barcodes', () => {
  test('one barcode under two titles is a question', async () => {
    await coded('north', `Pink Floyd;The Wall;${WALL}`, 'Pink Floyd;Meddle;5099902988314');
    await coded('south', `Pink Floyd;Wall (180g Remastered);0${WALL}`, 'Pink Floyd;Animals;5099902988314');
    expect(await pipeline.pending()).toMatchObject([{ duplicates: [{ name: 'The Wall', reason: 'same barcode' }] }]);
  });

  test("a stored title with another release's barcode links by its title, and a question suggests a merge", async () => {
    await coded('north', 'Pink Floyd;The Wall;');
    await coded('south', 'Pink Floyd;Remastered Box;');
    const run = await coded('north', `Pink Floyd;The Wall;${WALL}`);
    await coded('south', `Pink Floyd;Remastered Box;${WALL}`);
    const [review, ...others] = await pipeline.pending();
    expect({ review, others, waiting: await store.offers.countDocuments({ item_id: null }) }).toMatchObject({
      review: { subject: 'Pink Floyd – Remastered Box', duplicates: [{ name: 'The Wall', reason: 'same barcode' }] },
      others: [],
      waiting: 0,
    });

    const before = await pictureOf(store);
    for (const [decision, left] of [
      ['merge', 1],
      ['create_new', 2],
    ]) {
      await api('POST', `/reviews/${review._id}/resolve`, { decision });
      expect([(await releases()).length, await pipeline.pending()]).toEqual([left, []]);
      await undo(review._id);
      expect(await pictureOf(store)).toEqual(before);
    }
    await undoRun(pipeline.services, run._id, 'ann');
    expect(await pipeline.pending()).toEqual([]);
  });

  test('a question shows the barcode of every offer that waits on it', async () => {
    await coded('north', `Pink Floyd;The Wall;${WALL}`, 'Pink Floyd;Animals;', 'Pink Floyd;Animalz;');
    const candidates = async () => (await pending('Pink Floyd – Animalz')).duplicates.map(({ name }) => name);
    const run = await coded('south', `Pink Floyd;Animalz;${WALL}`);
    expect(await candidates()).toEqual(['The Wall', 'Animals']);
    await undoRun(pipeline.services, run._id, 'ann');
    expect(await candidates()).toEqual(['Animals']);
  });

  test('a new title is asked about whichever of its offers has the barcode of another release', async () => {
    await coded('north', `Pink Floyd;The Wall;${WALL}`);
    await coded('south', 'Pink Floyd;Стена;', `Pink Floyd;Стена;${WALL}`);
    expect(await pipeline.pending()).toMatchObject([{ subject: 'Pink Floyd – Стена' }]);
    expect(await releases()).toEqual(['Pink Floyd: The Wall']);
  });

  test('compilations with one title are told apart by their barcodes', async () => {
    await coded('north', `Various;Hits;${WALL}`, `Various;Hits;${OTHER}`, `Queen;Hits;96385074`, 'Queen;Hits;73513537');
    const reviews = await pipeline.pending();
    expect(reviews).toMatchObject([{ subject: 'Various – Hits', reason: 'same title, another barcode' }]);
    await pipeline.decide(reviews[0], 'create_new');
    await coded('south', `Various;Hits;${OTHER}`, `Various;Hits;${WALL}`);
    for (const barcode of [WALL, OTHER])
      expect(await store.offers.distinct('item_id', { barcode })).toEqual([expect.any(String)]);
    expect(await releases()).toEqual(['Queen: Hits', 'Various: Hits', 'Various: Hits']);
  });

  test("a question about a compilation's title does not join its barcodes", async () => {
    await coded('north', 'Various;Greatest;', 'Various;Greatist;');
    await coded('south', `Various;Greatist;${WALL}`, `Various;Greatist;${OTHER}`);
    expect((await pipeline.pending()).map(({ incoming_data }) => incoming_data.barcodes).sort()).toEqual([
      [],
      [OTHER],
      [WALL],
    ]);
  });
});

test("a compilation's title that comes back leaves the keys of the releases that a merge put beside it", async () => {
  const gone = await list('south', 'Various;Hits');
  await list('north', 'Various;Ballads', 'Queen;Hits', 'Prince;Hits');
  await undoRun(pipeline.services, gone._id, 'ann');
  const linksOfNorth = () => store.offers.find({ source_id: 'north' }, { projection: { item_id: 1 } }).toArray();
  const before = await linksOfNorth();

  const merges = [];
  for (const artist of ['Queen', 'Prince'])
    merges.push(await api('POST', '/names/merge', { from: await idOf(artist), into: await idOf('Various') }));
  const [from, into] = await store.items.distinct('_id', { title: 'Hits' });
  merges.push(await api('POST', '/names/merge', { from, into }));
  await list('south', 'Various;Hits');
  expect(await faultsIn(store)).toEqual([]);
  expect(await store.offers.distinct('item_id', { title: 'Hits' })).toEqual([into]);

  for (const { review_id } of merges.reverse()) await undo(review_id);
  expect(await linksOfNorth()).toEqual(before);
});

test('a style that a person gave a release outlasts an offer that has it too, and the others go with their offers', async () => {
  const styled = (seller, ...rows) =>
    pipeline.run(['Artist;Title;Style;Price', ...rows.map((row) => `${row};10`)].join('\n'), seller);
  await styled('north', 'Queen;Innuendo;Rock', 'Miles Davis;Tutu;Jazz');
  const { _id, title, artist_ids } = await store.items.findOne({ title: 'Innuendo' });
  const [rock, jazz] = [await idOf('Rock'), await idOf('Jazz')];
  await api('PUT', `/items/${_id}`, { title, artist_ids, style_ids: [rock, jazz] });
  await undoRun(pipeline.services, (await styled('south', 'Queen;Innuendo;Jazz'))._id, 'ann');
  await styled('north', 'Queen;Innuendo;', 'Miles Davis;Tutu;Jazz');
  expect(await store.items.findOne({ _id })).toMatchObject({ style_ids: [jazz] });
});

test('a style goes with the last offer of a release that an unfinished undo has put back', async () => {
  await list('north', 'Prince;Parade');
  const run = await pipeline.run('Artist;Title;Style;Price\nPrince;Batman;Funk;10', 'south');
  await recordUndo(store, await mergeReleases('Batman', 'Parade'), 'ann');
  await undoRun(pipeline.services, run._id, 'ann');
  await pipeline.sweep();
  expect(await store.entities.countDocuments({ kind: 'style' })).toBe(0);
});

test('an undone decision that no offer needs any more is closed, and asked anew when one does', async () => {
  await list('north', 'Кино;Ночь');
  const run = await list('south', 'Kino;Игла');
  const decided = await pipeline.decide(await pending('Kino'), 'skip');
  await undoRun(pipeline.services, run._id, 'ann');
  expect(await undo(decided._id)).toMatchObject({ status: 'skipped', admin_notes: 'No offer waits on it any more' });
  await list('south', 'Kino;Игла');
  expect(await pipeline.pending()).toMatchObject([{ subject: 'Kino' }]);
});

test("two releases that were joined through a third stay one when that leaves with its artist's undone merge", async () => {
  await list('north', 'Symbol;Batman', 'Camille;Batman', 'Camille / Prince;Batman');
  const merge = async (name) => api('POST', '/names/merge', { from: await idOf(name), into: await idOf('Prince') });
  const before = await pictureOf(store);
  const [first, second] = [await merge('Symbol'), await merge('Camille')];
  await undo(first.review_id);
  expect(await releases()).toEqual(['Prince: Batman', 'Symbol: Batman']);
  await undo(second.review_id);
  expect(await pictureOf(store)).toEqual(before);
});

test("a decision that joined two artists' releases lies dormant while the merge of those artists is undone", async () => {
  await list('north', 'Prince;Emancipation', 'Symbol;Gold');
  const { review_id } = await api('POST', '/names/merge', { from: await idOf('Symbol'), into: await idOf('Prince') });
  await list('south', 'Symbol;Emancipaton');
  const { _id } = await pipeline.decide(await pending('Prince – Emancipaton'), 'merge', { note: 'A typo' });
  await undo(review_id);
  expect(await releases()).toEqual(['Prince: Emancipation', 'Symbol: Emancipaton', 'Symbol: Gold']);
  expect(await api('GET', `/reviews/${_id}`)).toMatchObject({
    dormant: true,
    resolved_by: 'ann',
    admin_notes: 'A typo',
  });
});

test('an import of very many like names ends, although their candidates depend on what else is read', async () => {
  await pipeline.add({ id: 'orchestras', type: 'csv', target: 'offers' });
  const nextName = nameMaker(6);
  const rows = Array.from({ length: 800 }, () => `${nextName().split(' ').at(-1)} Symphony Orchestra;Live`);
  expect(await list('orchestras', ...rows)).toMatchObject({ status: 'succeeded', added: 800 });
  expect(await store.offers.countDocuments({ artist_ids: [], review_ids: [] })).toBe(0);
  // The oracle is too slow for so many.
  await wipe(store);
});

test('a merge of artists leaves one question where both had it', async () => {
  await list('north', 'Prince;Emancipation', 'Symbol;Emancipation', 'Symbol;Emancipaton');
  const { review_id } = await api('POST', '/items', { title: 'Emancipaton', artist_ids: [await idOf('Prince')] });
  await api('POST', '/names/merge', { from: await idOf('Symbol'), into: await idOf('Prince') });
  expect(await pipeline.pending()).toMatchObject([{ _id: review_id }]);
});

test("an undone merge takes its synonym, although a person had dropped an earlier merge's like one", async () => {
  await list('north', 'Prince;Parade', 'Symbol;Gold');
  const into = await idOf('Prince');
  await api('POST', '/names/merge', { from: await idOf('Symbol'), into });
  await api('PUT', `/entities/${into}`, { kind: 'artist', name: 'Prince' });
  const before = await pictureOf(store);
  await undo((await api('POST', '/names/merge', { from: await idOf('Symbol'), into })).review_id);
  expect(await pictureOf(store)).toEqual(before);
});

test("a release that was merged away comes back under its artist's present name, and joins its twin there", async () => {
  await list('north', 'Prince;Parade', 'Prince;Batman', 'Prince;Gold', 'Symbol;Gold');
  const before = await pictureOf(store);
  const { _id: from } = await store.items.findOne({ artist: 'Prince', title: 'Gold' });
  const { _id: into } = await store.items.findOne({ title: 'Batman' });
  const ofReleases = [
    await mergeReleases('Parade', 'Batman'),
    (await api('POST', '/names/merge', { from, into })).review_id,
  ];
  const ofArtists = await api('POST', '/names/merge', { from: await idOf('Prince'), into: await idOf('Symbol') });
  for (const id of ofReleases) await undo(id);
  expect(await releases()).toEqual(['Symbol: Batman', 'Symbol: Gold', 'Symbol: Parade']);
  await undo(ofArtists.review_id);
  expect(await pictureOf(store)).toEqual(before);
});

describe('a typed-in offer', () => {
  const typed = { seller: 'north', artist: 'Kino', title: 'Игла', condition: 'VG', price: 7 };

  test('is not doubled by a second Save, nor by a list, even while its artist is in review', async () => {
    await list('south', 'Кино;Ночь');
    const { id } = await api('POST', '/offers', { ...typed, despite: [] });
    expect(await api('POST', '/offers', { ...typed, despite: [] })).toMatchObject({ id });
    expect(await api('POST', '/offers', { ...typed, price: 8, despite: [] })).toMatchObject({ http: 409 });

    const before = await pictureOf(store);
    const run = await list('north', 'Kino;Игла');
    const offers = await store.offers.find({ title: 'Игла' }).toArray();
    expect(offers).toMatchObject([{ source_id: 'north', price: 10, condition: 'VG' }]);
    expect(await store.offer_history.distinct('price', { offer_id: offers[0]._id })).toEqual([7, 10]);
    await undoRun(pipeline.services, run._id, 'ann');
    expect(await pictureOf(store)).toEqual(before);
  });

  test('and its past prices can be corrected and deleted, leaving nothing behind', async () => {
    const { id } = await api('POST', '/offers', typed);
    const { history_id } = await api('POST', `/offers/${id}/history`, { price: 50, at: '2024-01-01' });
    await api('PUT', `/history/${history_id}`, { price: 5, at: '2024-01-02' });
    expect((await api('GET', `/offers/${id}`)).history).toMatchObject([{ price: 5 }, { price: 7 }]);
    await api('DELETE', `/history/${history_id}`);
    expect(await store.offer_history.countDocuments()).toBe(1);
    await api('DELETE', `/offers/${id}`);
    expect({ ...(await pictureOf(store)), history: await store.offer_history.countDocuments() }).toEqual({
      rows: [],
      offers: [],
      reviews: [],
      history: 0,
    });
  });
});

test('a form that was open during an import writes only what was changed in it, and a past price outlives an undo', async () => {
  const first = await list('north', 'Кино;Ночь');
  const { _id } = await store.offers.findOne();
  await api('POST', `/offers/${_id}/history`, { price: 5, at: '2024-01-01' });
  expect((await undoRun(pipeline.services, first._id, 'ann')).undo.kept).toMatchObject([{ id: _id }]);

  await pipeline.run(priceList('Кино;Ночь;12;4'), 'north');
  const was = { seller: 'north', artist: 'Кино', title: 'Ночь', price: 10, quantity: 1 };
  expect(await api('PUT', `/offers/${_id}`, { ...was, condition: 'NM', was })).toMatchObject({
    price: 12,
    quantity: 4,
    condition: 'NM',
  });
});

test('a retry that fails while its outcome is being read is not taken for a success', async () => {
  await list('north', 'Кино;', 'Кино;Ночь');
  const [{ _id }] = await pipeline.pending();
  await finishDecision(pipeline.services, await recordDecision(store, _id, { decision: 'retry', by: 'ann' }));
  const overtaken = mortal(
    store,
    {},
    undefined,
    (_step, _inTransaction, call) => call.startsWith('chunks') && pipeline.deliver(),
  );
  expect(await readOutcome(overtaken.store, _id)).toMatchObject({ isAtWork: false, review: { status: 'pending' } });
});

test("a file's bad rows are listed from the top, across pages", async () => {
  await list('north', ...Array.from({ length: 12 }, (_, index) => `Artist ${index};`), 'Кино;Ночь');
  const first = await api('GET', '/reviews?limit=9');
  const second = await api('GET', `/reviews?limit=9&cursor=${first.next}`);
  expect([...first.items, ...second.items].map(({ subject }) => subject)).toEqual(
    Array.from({ length: 12 }, (_, index) => `row ${index + 2}`),
  );
});
