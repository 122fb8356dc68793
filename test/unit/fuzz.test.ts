import { describe, expect, test } from 'vitest';
import { computeFrom } from '../../shared/search/selection.ts';
import { tellsOf } from '../../shared/targets/news/full-text/topic.ts';
import { inputFor } from '../fuzz/inputs.ts';
import { faultIn } from '../fuzz/judge.ts';
import { rowsOf } from '../support/read.ts';

const SEED = 1;

// Growth is judged by CPU time, so only `npm run fuzz` does that.
test.each(['xml', 'json', 'yaml', 'html', 'csv', 'xlsx'])('damaged %s gives rows or a named error', async (type) => {
  const faults = [];
  for (let round = 0; round < (type === 'xlsx' ? 50 : 300); round++) {
    const input = inputFor(SEED, round, [type]);
    const fault = await faultIn(input, input.bytes(round % 3 === 0 ? 1000 : 0));
    if (fault) faults.push({ round, fault });
  }
  expect(faults).toEqual([]);
});

// Work that grows with the square of these would take minutes.
describe('a very long', () => {
  const LONG = 300_000;
  const offerWith = async (header, cell) =>
    (await rowsOf(`Artist,Title,Price,${header}\nСевер,Зима,9,${cell}\n`, 'csv', {}, 'offers'))[0];

  test('number in a format is read past', async () =>
    expect(await offerWith('Format', `${'0'.repeat(LONG)} LP`)).toMatchObject({ medium: 'vinyl' }));

  test('row of dots in a condition is read past', async () =>
    expect(await offerWith('Condition', `VG+${'.'.repeat(LONG)}!`)).toMatchObject({ grade: 'VG+' }));

  test('key with dots is no obstacle to the key beside it', async () => {
    const size = { ['ab.'.repeat(LONG / 3)]: 1, width: 31 };
    const rows = await rowsOf(JSON.stringify([{ id: 1, title: 'A', size }]), 'json', { fields: ['size.width'] });
    expect(rows).toMatchObject([{ title: 'A', size_width: '31' }]);
  });

  test("row of dots in a teaser does not hide the article's topic", () => {
    const announced = {
      url: 'https://a.example/1',
      title: 'Ставки снижены',
      raw_text: `Банк${'.'.repeat(LONG)} снизил`,
    };
    expect(tellsOf('Банк снизил ставки по вкладам', announced)).toBe(true);
  });

  test('gap before a computed field is trimmed', () => {
    expect(computeFrom([`${' '.repeat(20_000)}a = 1`])).toEqual({ a: '1' });
    expect(() => computeFrom([' '.repeat(20_000)])).toThrow('does not say which field to compute');
  });
});
