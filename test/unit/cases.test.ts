import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { failureOf, read, rowsOf } from '../support/read.ts';
import { networkFor, useServer } from '../support/server.ts';

const server = await useServer();
const file = (name) => readFileSync(`test/fixtures/cases/${name}`);

test.each(['cases.json', 'shapes.json'].flatMap((list) => JSON.parse(file(list).toString())))(
  '$file: $why',
  async ({ file: name, type, target, config, error, expect: rows }) => {
    if (error) expect(await failureOf(file(name), type, config, target)).toMatch(error);
    else expect(await rowsOf(file(name), type, config, target)).toMatchObject(rows);
  },
);

test.each(JSON.parse(file('pages/cases.json').toString()))(
  '$file: $why',
  async ({ file: name, start, type, config, notWhole, expect: rows }) => {
    const { pages, otherwise } = JSON.parse(file(`pages/${name}`).toString().replaceAll('ORIGIN', server.url('')));
    const url = server.serve(start, (request, response) => {
      const { status, body } = pages[request.url] ?? otherwise;
      response.writeHead(status).end(JSON.stringify(body));
    });
    expect(await read(undefined, type, { url, ...config }, 'documents', { network: networkFor(server) })).toMatchObject(
      notWhole ? { warnings: [expect.stringMatching('only a part')] } : { rows, warnings: [] },
    );
  },
);
