import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bestPairs } from '../../shared/base/best-pairs.ts';
import { groupBy } from '../../shared/base/lists.ts';

const lotsOf = (numbers) =>
  [...groupBy(numbers, Number).values()].map((members) => ({ members, signs: ['any'], value: members[0] }));
const pair = (lefts, rights, takesAny = true) =>
  bestPairs(lotsOf(lefts), lotsOf(rights), (a, b) => ({ score: -Math.abs(a.value - b.value), takesAny })).sort();

test.each([
  [
    'the best fit first',
    [1, 9],
    [8, 3],
    [
      [1, 3],
      [9, 8],
    ],
  ],
  ['neither of two that fit equally', [1, 3], [2], []],
  ['no worse fit after a tie', [1, 3, 9], [2], []],
  [
    'equal things in any order',
    [5, 5],
    [4, 6],
    [
      [5, 4],
      [5, 6],
    ],
  ],
  [
    'as many equal things as there are',
    [5, 5, 5],
    [6, 6],
    [
      [5, 6],
      [5, 6],
    ],
  ],
])('it pairs %s', (_what, lefts, rights, pairs) => {
  expect(pair(lefts, rights)).toEqual(pairs);
});

test('where it matters which is taken, lots pair only with lots of their size', () => {
  expect([pair([5, 5], [6], false), pair([5, 5], [6, 6], false).length]).toEqual([[], 2]);
});

test('the pairs do not depend on the order of either list, and use nothing twice', () => {
  const numbers = fc.array(fc.nat(8), { maxLength: 7 });
  const check = (lefts, rights) => {
    const pairs = pair(lefts, rights);
    expect(pair(lefts.toReversed(), rights.toSorted())).toEqual(pairs);
    for (const [side, all] of [lefts, rights].entries())
      for (const value of all)
        expect(pairs.filter((ends) => ends[side] === value).length).toBeLessThanOrEqual(
          all.filter((one) => one === value).length,
        );
  };
  fc.assert(fc.property(numbers, numbers, check), { seed: 26, numRuns: 300 });
});
