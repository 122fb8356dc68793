import { describe, expect, test } from 'vitest';
import { inEnglish } from '../../shared/base/notices.ts';
import { memorySpool } from '../../shared/base/spool.ts';
import { parseSource } from '../../shared/operations/sources/validate.ts';
import { keepNothing, readSource } from '../../shared/pipeline/fetch/read-source.ts';
import { article, range, rss } from '../support/feeds.ts';
import { rowsOf } from '../support/read.ts';
import { networkFor, useServer } from '../support/server.ts';

const [server, other] = [await useServer(), await useServer()];
const goods = range(5).map((id) => ({ id, title: `Good ${id}` }));
const pageOf = (number) => goods.slice(2 * number - 2, 2 * number);
const numberIn = (query) => Number(query.get('page') ?? 1);
const linkAfter = (number) => (number < 3 ? `/list?page=${number + 1}` : null);
const asXml = (items) => items.map(({ id, title }) => `<good id="${id}"><title>${title}</title></good>`).join('');
const asCsv = (items) => ['id,title', ...items.map(({ id, title }) => `${id},${title}`), ''].join('\n');

/** `answer` is given the query, and returns a JSON value, a text, or `[status, text, headers]`. */
async function paged(answer, config = {}, type = 'json', target = 'documents') {
  const url = server.serve('/list', (request, response) => {
    const given = answer(new URL(request.url, server.url('/')).searchParams);
    const [status, body, headers] = typeof given[0] === 'number' ? given : [200, given];
    response.writeHead(status, headers).end(typeof body === 'object' ? JSON.stringify(body) : body);
  });
  const before = server.requests.length;
  const warnings = [];
  const services = {
    network: networkFor(server, other),
    readSecret: async () => '{"token": "hunter2", "query": {"key": "hunter2"}}',
  };
  const { complete, records } = await readSource(services, {
    source: parseSource({ id: 'test', type, target, config: { url, ...config } }),
    spool: memorySpool(),
    warn: (warning) => warnings.push(inEnglish(warning)),
    keeper: () => keepNothing,
  });
  return { complete, records: records.length, requests: server.requests.length - before, warnings };
}

const whole = (requests) => ({ complete: true, records: 5, requests, warnings: [] });
const part = (records, why) => ({ complete: false, records, warnings: [expect.stringMatching(why)] });
const linked = (query) => ({ count: 5, next: linkAfter(numberIn(query)), results: pageOf(numberIn(query)) });

describe('every page is read', () => {
  test('by a next key, where the last page has a number, a previous and a larger total', async () => {
    const answer = (query) => ({
      ...linked(query),
      page: numberIn(query),
      previous: numberIn(query) > 1 ? '/x' : null,
    });
    expect(await paged(answer)).toEqual(whole(3));
  });

  test('by a Link header, for CSV', async () => {
    const answer = (query) => {
      const next = linkAfter(numberIn(query));
      return [200, asCsv(pageOf(numberIn(query))), next ? { link: `<${next}>; rel="next"` } : {}];
    };
    expect(await paged(answer, {}, 'csv')).toEqual(whole(3));
  });

  test('by a path to the link, in JSON, XML and a web page', async () => {
    const json = (query) => ({ nav: { on: linkAfter(numberIn(query)) }, items: pageOf(numberIn(query)) });
    expect(await paged(json, { paging: { next: 'nav.on' } })).toEqual(whole(3));
    const xml = (query) =>
      `<shop><nav on="${linkAfter(numberIn(query)) ?? ''}"/>${asXml(pageOf(numberIn(query)))}</shop>`;
    for (const next of ['shop.nav.@on', 'nav.on'])
      expect(await paged(xml, { itemPath: 'shop.good', paging: { next } }, 'xml')).toEqual(whole(3));
    const html = (query) =>
      `${asXml(pageOf(numberIn(query))).replaceAll('title', 'b')}<a class="on" href="${linkAfter(numberIn(query)) ?? ''}">`;
    const config = { selectors: { item: 'good', id: 'b', title: 'b' }, paging: { next: 'a.on' } };
    expect(await paged(html, config, 'html')).toEqual(whole(4));
  });

  test.each([
    ['an empty list', () => []],
    ['a 404', () => [404]],
    ['a 400', () => [400]],
    ['a blank answer', () => ''],
    ['the last page again', () => pageOf(3)],
  ])('by number, until %s', async (_name, beyond) => {
    const answer = (query) => (numberIn(query) > 3 ? beyond() : pageOf(numberIn(query)));
    expect(await paged(answer, { paging: { param: 'page' } })).toEqual(whole(4));
  });

  test.each([{ items: null }, { id: 'request-7', items: [] }, {}])('by number, until %j', async (beyond) => {
    const answer = (query) => (numberIn(query) > 3 ? beyond : { items: pageOf(numberIn(query)) });
    expect(await paged(answer, { paging: { param: 'page' } })).toEqual(whole(4));
  });

  test('by a number that starts at 0', async () => {
    const config = { url: server.url('/list?page=0'), paging: { param: 'page' } };
    expect(await paged((query) => asCsv(pageOf(numberIn(query) + 1)), config, 'csv')).toEqual(whole(4));
  });

  test.each([undefined, 2, 50])('by an offset with the step %s, whatever size the server gives', async (step) => {
    const answer = (query) => `<shop><goods>${asXml(goods.slice(query.get('offset') ?? 0).slice(0, 2))}</goods></shop>`;
    const config = { itemPath: 'shop.goods.good', paging: { param: 'offset', step } };
    expect(await paged(answer, config, 'xml')).toEqual(whole(4));
  });

  test('by a cursor in the body or in a header', async () => {
    const numberAt = (query) => Number(query.get('after')?.slice(3) ?? 1);
    const inBody = (query) => ({
      info: { endCursor: `a&=${numberAt(query) + 1}`, hasNextPage: numberAt(query) < 3 },
      items: pageOf(numberAt(query)),
    });
    expect(await paged(inBody, { paging: { param: 'after', from: 'info.endCursor' } })).toEqual(whole(3));
    const inHeader = (query) => [200, pageOf(numberAt(query)), { 'x-on': `a&=${Math.min(numberAt(query) + 1, 4)}` }];
    expect(await paged(inHeader, { paging: { param: 'after', from: 'X-On' } })).toEqual(whole(4));
  });

  test('by a cursor that is given even on the last page, where the empty one after it says so', async () => {
    const answer = (query) => (query.has('c') ? { items: [], nav: { on: null } } : { items: goods, nav: { on: 'x' } });
    expect(await paged(answer, { paging: { param: 'c', from: 'nav.on' } })).toEqual(whole(2));
  });

  test.each([[404], [200, ''], [200, []]])(
    'by number, where a full page is followed twice by %j',
    async (...beyond) => {
      const answer = (query) => (numberIn(query) > 1 ? beyond : goods);
      expect(await paged(answer, { paging: { param: 'page' } })).toEqual(whole(3));
    },
  );
});

describe('a read is only a part', () => {
  test.each([
    ['at maxPages', linked, { maxPages: 2 }, part(4, /maxPages/)],
    [
      'in a loop',
      (query) => ({ next: `?page=${3 - numberIn(query)}`, items: pageOf(numberIn(query)) }),
      {},
      part(4, /leads back/),
    ],
    ['if the parameter is ignored', () => pageOf(1), { paging: { param: 'p' } }, part(2, /leads back/)],
    [
      'if the pages hold fewer than the total',
      (query) => ({ ...linked(query), count: 9 }),
      {},
      part(5, /is 9, and it holds 5/),
    ],
    [
      'if the path to the cursor is misspelt',
      () => ({ next_cursor: 'a', items: goods }),
      { paging: { param: 'c', from: 'nxt' } },
      part(5, /next_cursor/),
    ],
    [
      'if empty pages link on for ever',
      (query) => ({ next: `?page=${numberIn(query) + 1}`, items: pageOf(numberIn(query)) }),
      {},
      part(5, /page 53 is empty/),
    ],
    [
      'if its offset is the one that was asked for',
      (query) => ({ offset: 2, hasMore: query.get('offset') === '2', items: pageOf(query.get('offset') / 2 + 1) }),
      { url: server.url('/list?offset=2'), paging: { param: 'offset' } },
      part(3, /"offset" is 2/),
    ],
    [
      'if one page has an error beside its records',
      (query) => ({ ...linked(query), error: numberIn(query) === 2 && 'Timed out' }),
      {},
      part(5, /Timed out/),
    ],
    [
      'if it starts in the middle',
      (query) => ({ next: linkAfter(numberIn(query)), page: numberIn(query), items: pageOf(numberIn(query)) }),
      { url: server.url('/list?page=2') },
      part(3, /"page" is 2/),
    ],
  ])('%s', async (_name, answer, config, expected) => expect(await paged(answer, config)).toMatchObject(expected));

  test('a page that fails is a failure, and no end', async () => {
    await expect(paged((query) => (numberIn(query) === 2 ? [404] : linked(query)))).rejects.toThrow(/^Page 2 .*404/);
    const ownTotal = (query) => (query.has('c') ? [404] : { total: 2, on: 'x', items: pageOf(1) });
    await expect(paged(ownTotal, { paging: { param: 'c', from: 'on' } })).rejects.toThrow(/^Page 2 .*404/);
    const blocked = (query) => (numberIn(query) === 2 ? '<html>Blocked</html>' : pageOf(1));
    await expect(paged(blocked, { paging: { param: 'page' } })).rejects.toThrow(/web page/);
  });
});

describe('a list of one page that may grow', () => {
  const body = JSON.stringify(pageOf(1));
  async function ask(headers, known, config = {}) {
    const url = server.serve('/one', { body, headers: { etag: '"1"', ...headers } });
    const source = parseSource({ id: 'test', type: 'json', config: { url, ...config } });
    const request = { source, spool: memorySpool(), known, warn: () => {}, keeper: () => keepNothing };
    return readSource({ network: networkFor(server) }, request);
  }
  const link = `<${server.serve('/two', JSON.stringify(pageOf(2)))}>; rel="next"`;

  test('is asked for conditionally while its headers say nothing of pages', async () => {
    const headers = { link: '</style.css>; rel=preload' };
    expect(await ask(headers, (await ask(headers, {})).answer)).toMatchObject({ notModified: true });
  });

  test.each([new Date(Date.now() - 25 * 3600_000), undefined])('is asked for whole after a day (%#)', async (at) => {
    const { answer } = await ask({}, {});
    expect((await ask({ link }, { ...answer, downloaded_at: at })).records).toHaveLength(4);
  });

  test('is read again when its 304 has gained a link', async () => {
    const { answer } = await ask({}, {});
    expect((await ask({ link }, answer)).records).toHaveLength(4);
  });

  test('is always asked for whole if its headers count it, and is parsed only if they change', async () => {
    const { answer } = await ask({ 'x-total-count': '2' }, {});
    expect(await ask({ 'x-total-count': '2' }, answer)).toMatchObject({ isUnchanged: true });
    expect((await ask({ 'x-total-count': '4', link }, answer)).records).toHaveLength(4);
  });

  test('is read again when the same body gains the header that paging names', async () => {
    const config = { paging: { next: 'X-On' } };
    const { digest } = (await ask({}, {}, config)).answer;
    expect((await ask({ 'x-on': '/two' }, { digest }, config)).records).toHaveLength(4);
  });
});

test('news is followed into its archive only on request', async () => {
  const answer = (query) => {
    const next = linkAfter(numberIn(query));
    return rss(article(numberIn(query))).replace(
      '<channel>',
      `<channel>${next ? `<atom:link rel="next" href="${next}"/>` : ''}`,
    );
  };
  expect(await paged(answer, {}, 'xml', 'news')).toMatchObject({ records: 1, requests: 1, warnings: [] });
  expect(await paged(answer, { paging: true }, 'xml', 'news')).toMatchObject({ records: 3, warnings: [] });
});

test('credentials go to each page of one origin, and to no other', async () => {
  const elsewhere = other.serve('/rest', JSON.stringify({ results: pageOf(3) }));
  const answer = (query) => ({
    ...linked(query),
    next: numberIn(query) === 1 ? '?page=2' : `${elsewhere}?key=hunter2`,
  });
  expect(await paged(answer, { secret: 'shop' })).toMatchObject({ complete: true, records: 5 });
  expect(server.requests.at(-1)).toMatchObject({
    url: '/list?page=2&key=hunter2',
    headers: { authorization: 'Bearer hunter2' },
  });
  expect(other.requests.map(({ url, headers }) => ({ url, authorization: headers.authorization }))).toEqual([
    { url: '/rest' },
  ]);
});

test('fields may be a map from names to paths, which a schema can type', async () => {
  const json = JSON.stringify([{ id: 1, title: 'A', maker: { name: 'Ortofon', since: '1918' } }]);
  const config = {
    fields: { brand: 'maker.name', since: 'maker.since', title: 'maker.name' },
    schema: { since: { type: 'int' } },
  };
  expect(await rowsOf(json, 'json', config)).toMatchObject([
    { title: 'A', brand: 'Ortofon', since: 1918, field_title: 'Ortofon' },
  ]);
  expect(await rowsOf('id,title,Фирма\n1,A,Мелодия\n', 'csv', { fields: { brand: 'Фирма' } })).toMatchObject([
    { brand: 'Мелодия' },
  ]);
});
