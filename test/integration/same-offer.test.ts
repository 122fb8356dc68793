import { expect, test } from 'vitest';
import { editOffer } from '../../shared/targets/catalogue/edits/offers.ts';
import { useStore } from '../support/database.ts';
import { range } from '../support/feeds.ts';
import { pipelineOn } from '../support/pipeline.ts';

const store = await useStore();
const pipeline = pipelineOn(store);
const [EAN, OTHER_EAN] = ['4006381333931', '5901234123457'];

/** Imports each list in turn, beside a row that stays, and gives each offer's prices from first to last. */
async function histories(header, ...weeks) {
  await pipeline.add({ type: 'csv', target: 'offers' });
  for (const rows of weeks) {
    const run = await pipeline.run([`Artist;Title;Price;${header}`, 'Север;Зима;5;', ...rows].join('\n'));
    expect(run.status).toBe('succeeded');
  }
  const rows = await store.offer_history
    .find({ price: { $ne: 5 } })
    .sort({ at: 1 })
    .toArray();
  const byOffer = {};
  for (const { offer_id, price, quantity } of rows)
    byOffer[offer_id] = `${byOffer[offer_id] ?? ''} ${quantity ? price : 'gone'}`;
  return Object.values(byOffer)
    .map((prices) => prices.trim())
    .sort();
}

test.each([
  [
    'of two pressings, one sells and the other is repriced',
    'Label',
    [['Юг;Лето;9000;Мелодия', 'Юг;Лето;1800;Союз'], ['Юг;Лето;1900;Союз']],
    ['1800 1900', '9000 gone'],
  ],
  [
    'two pressings change places, at nearly each other’s prices',
    'Label',
    [
      ['Юг;Лето;900;Мелодия', 'Юг;Лето;180;Союз'],
      ['Юг;Лето;890;Союз', 'Юг;Лето;190;Мелодия'],
    ],
    ['180 890', '900 190'],
  ],
  [
    'a pressing that was sold comes back as the other sells',
    'Label',
    [['Юг;Лето;90;Мелодия', 'Юг;Лето;18;Союз'], ['Юг;Лето;90;Мелодия'], ['Юг;Лето;80;Союз']],
    ['18 gone 80', '90 gone'],
  ],
  [
    'plain copies all get dearer',
    'Label',
    [
      ['Юг;Лето;100;', 'Юг;Лето;100;', 'Юг;Лето;300;'],
      ['Юг;Лето;330;', 'Юг;Лето;110;', 'Юг;Лето;110;'],
    ],
    ['100 110', '100 110', '300 330'],
  ],
  ['two copies fit equally', 'Label', [['Юг;Лето;10;', 'Юг;Лето;20;'], ['Юг;Лето;15;']], ['10 gone', '15', '20 gone']],
  ['a title is mended under its barcode', 'EAN', [[`Юг;Летто;10;${EAN}`], [`Юг;Лето;11;${EAN}`]], ['10 11']],
  ['a title is mended with no code to vouch for it', 'EAN', [['Юг;Летто;10;'], ['Юг;Лето;11;']], ['10 gone', '11']],
  [
    'a barcode is pasted beside another record',
    'EAN',
    [[`Юг;Лето;10;${EAN}`], [`Восток;Первый снег;11;${EAN}`]],
    ['10 gone', '11'],
  ],
  ['another edition takes its place', 'EAN', [[`Юг;Лето;10;${EAN}`], [`Юг;Лето;11;${OTHER_EAN}`]], ['10 gone', '11']],
  ['a copy in another condition takes its place', 'Condition', [['Юг;Лето;10;NM'], ['Юг;Лето;8;VG']], ['10 gone', '8']],
  [
    'the list’s own ids tell copies apart',
    'ID',
    [
      ['Юг;Лето;10;701', 'Юг;Лето;20;845'],
      ['Юг;Лето;11;845', 'Юг;Лето;19;701'],
    ],
    ['10 19', '20 11'],
  ],
  ['a title is rewritten under the list’s own id', 'ID', [['Юг;Лето;10;701'], ['Юг;Summer;11;701']], ['10 11']],
])('%s', async (_what, header, weeks, expected) => {
  expect(await histories(header, ...weeks)).toEqual(expected);
});

test('a column that numbers the rows is no evidence', async () => {
  await pipeline.add({ type: 'json', target: 'offers' });
  const list = (...titles) =>
    JSON.stringify(titles.map((title, at) => ({ id: at + 1, artist: 'Юг', title, price: 9 })));
  await pipeline.run(list('Зима', 'Весна', 'Лето'));
  expect(await pipeline.run(list('Зима', 'Весна', 'Осень'))).toMatchObject({ added: 1, removed: 1, changed: 0 });
});

test('a list that gains a barcode column keeps its offers and their edits, and again when it loses it', async () => {
  const list = (hasCodes) =>
    ['Artist;Title;Price;EAN', ...range(12).map((n) => `Юг;Том ${n * 111};9;${hasCodes ? 46000000000 + n : ''}`)].join(
      '\n',
    );
  await pipeline.add({ type: 'csv', target: 'offers' });
  await pipeline.run(list(false));
  const { _id, seller, artist, title, styles, quantity } = await store.offers.findOne();
  await editOffer(store, _id, { seller, artist, title, styles, quantity, price: 7 });
  expect(await pipeline.run(list(true))).toMatchObject({ status: 'succeeded', added: 0, changed: 12, removed: 0 });
  expect(await store.offers.findOne({ _id })).toMatchObject({ price: 7, barcode: expect.stringContaining('4600') });
  expect(await pipeline.run(list(true))).toMatchObject({ sent: 0 });
  expect(await pipeline.run(list(false))).toMatchObject({ added: 0, changed: 12, removed: 0 });
});
