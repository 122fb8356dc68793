import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { failureOf, rowsOf } from '../support/read.ts';

const file = (name) => readFileSync(`test/fixtures/cases/${name}`);

test.each(JSON.parse(file('cases.json').toString()))(
  '$file: $why',
  async ({ file: name, type, target, config, error, expect: rows }) => {
    if (error) expect(await failureOf(file(name), type, config, target)).toMatch(error);
    else expect(await rowsOf(file(name), type, config, target)).toMatchObject(rows);
  },
);
