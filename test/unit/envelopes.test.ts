import { describe, expect, test } from 'vitest';
import { inEnglish } from '../../shared/base/notices.ts';
import { memorySpool } from '../../shared/base/spool.ts';
import { parseSource } from '../../shared/operations/sources/validate.ts';
import { keepNothing, readSource } from '../../shared/pipeline/fetch/read-source.ts';
import { article, rss } from '../support/feeds.ts';
import { failureOf, read, rowsOf } from '../support/read.ts';
import { networkFor, useServer } from '../support/server.ts';

const server = await useServer();
const items = [{ id: 1 }, { id: 2 }];

async function fetched(answer, type, config = {}, target = 'documents') {
  const warnings = [];
  const url = server.serve('/list', answer);
  const source = parseSource({ id: 'test', type, target, config: { url, paging: false, ...config } });
  const { complete, records } = await readSource(
    { network: networkFor(server) },
    { source, spool: memorySpool(), warn: (text) => warnings.push(inEnglish(text)), keeper: () => keepNothing },
  );
  return { complete, records: records.length, warnings };
}

/** The address that is asked for after this answer. */
async function followed(answer, type, config = {}) {
  let asked = 0;
  const first = typeof answer === 'string' ? { body: answer } : answer;
  const route = (_request, response) =>
    asked++ === 0 ? response.writeHead(200, first.headers).end(first.body) : response.writeHead(404).end();
  const before = server.requests.length;
  await fetched(route, type, { ...config, paging: true }).catch(() => {});
  return server.requests[before + 1]?.url;
}

const partial = (why) => ({
  complete: false,
  records: 2,
  warnings: [expect.stringMatching(`only a part.*${why}`)],
});
const whole = { complete: true, records: 2, warnings: [] };

describe('JSON and YAML', () => {
  test.each([
    [{ next: '/list?page=2', results: items }, '"next"', '/list?page=2'],
    [{ _links: { next: { href: '?page=2' } }, _embedded: { items } }, '"next"', '/list?page=2'],
    [{ links: [{ rel: 'next', href: '/2' }], items }, 'rel=next', '/2'],
    [{ '@odata.nextLink': '/2', value: items }, 'nextLink', '/2'],
    [{ version: 'https://jsonfeed.org/version/1.1', next_url: '/2', items }, 'next_url', '/2'],
    [{ nextPageToken: 'abc', items }, 'nextPageToken'],
    [{ next_cursor: 'abc', truncated: false, facets: { has_more: false }, items }, 'next_cursor'],
    [{ next_page: 2, items }, 'next_page'],
    [{ response_metadata: { next_cursor: 'abc' }, items }, 'next_cursor'],
    [{ offset: 'itr1/rec2', records: items }, 'offset'],
    [{ has_more: true, data: items }, 'has_more'],
    [{ data: { products: { nodes: items, pageInfo: { hasNextPage: true } } } }, 'hasNextPage'],
    [{ last: false, content: items }, 'last'],
    [{ total: 3, items }, '"total" is 3, and it holds 2'],
    [{ hits: { total: { value: 9 }, hits: items } }, '"total" is 9'],
    [{ meta: { pagination: { total_pages: 4 } }, data: items }, 'total_pages'],
    [{ page: 2, items }, '"page" is 2'],
    [{ next: null, previous: '/1', results: items }, 'previous'],
    [{ limit: 2, items }, 'the page is full'],
    [{ errors: [{ message: 'Timed out' }], data: { items } }, 'Timed out'],
  ])('%j is a part', async (answer, why, next) => {
    for (const type of ['json', 'yaml']) expect(await fetched(JSON.stringify(answer), type)).toEqual(partial(why));
    expect(await followed(JSON.stringify(answer), 'json')).toBe(next);
  });

  test.each([
    { count: 2, next: null, previous: null, results: items },
    { pagination: { page: 1, pages: 1, per_page: 2, items: 2, urls: {} }, items },
    { pageInfo: { hasNextPage: false, endCursor: 'abc' }, items },
    { total: 2, limit: 2, offset: 0, next_cursor: '', items },
    { next_update: '2025-09-15', shop: { name: 'A', total: 99 }, items },
    { status: 'ok', success: true, error: { code: 0, message: 'OK' }, errors: [], items },
    items.map((item) => ({ ...item, title: 'A', next: '/2', total: 9, status: 'error' })),
    { 1: { title: 'A', next: '/2' }, 2: { title: 'B', count: 9 } },
  ])('%j is whole', async (answer) => {
    for (const type of ['json', 'yaml']) expect(await fetched(JSON.stringify(answer), type)).toEqual(whole);
  });

  test('an empty page that points on is no empty source', async () => {
    expect(await fetched('{"results": [], "next": "/2"}', 'json')).toMatchObject({ complete: false, records: 0 });
  });

  test('an empty list inside an envelope is an empty source', async () => {
    expect(await fetched('{"data": {"items": []}, "meta": {"total": 0}}', 'json')).toEqual({ ...whole, records: 0 });
  });

  test("another list's pages say nothing of this one", async () => {
    const answer = JSON.stringify({ goods: { items }, brands: { items, has_more: true } });
    expect(await fetched(answer, 'json', { itemPath: 'goods.items' })).toEqual(whole);
  });

  test.each([
    { errors: [{ title: 'Slow down' }], meta: { id: 7 } },
    { errors: [{ message: 'Slow down' }], data: null },
    { error: { code: 429, message: 'Slow down', errors: [{ reason: 'quota' }] } },
    { error: 'Slow down', items: [] },
    { success: false, message: 'Slow down', items: [] },
    { status: 'error', id: 'r1', message: 'Slow down' },
    { type: 'about:blank', title: 'Slow down', status: 429 },
    [{ errorCode: 'LIMIT', message: 'Slow down' }],
  ])('%j is an error', async (answer) => {
    for (const config of [{}, { itemPath: 'items' }])
      expect(await failureOf(JSON.stringify(answer), 'json', config)).toMatch(/^NOT_A_FEED.*Slow down/);
  });

  test('JSON Lines that end with an error are no whole file', async () => {
    expect(await failureOf('{"id": 1}\n{"error": "Timed out"}\n', 'json')).toMatch(/^NOT_A_FEED.*Timed out/);
  });

  test('errors can be asked for, and a dictionary may have a record called error', async () => {
    expect(await rowsOf(JSON.stringify({ errors: items }), 'json', { itemPath: 'errors' })).toHaveLength(2);
    expect(await rowsOf('error: {title: A}\nwarning: {title: B}\nnote: {title: C}', 'yaml')).toHaveLength(3);
  });
});

describe('XML', () => {
  const feed = (extra) => rss(article(1), article(2)).replace('<channel>', `<channel>${extra}`);
  const list = (attributes, extra) => `<shop><goods ${attributes}><good id="1"/><good id="2"/></goods>${extra}</shop>`;
  const goods = { itemPath: 'shop.goods.good' };

  test.each([
    [feed('<atom:link rel="next" href="/2"/>'), {}, 'rel=next', '/2'],
    [feed('<openSearch:totalResults>40</openSearch:totalResults>'), {}, 'totalResults" is 40'],
    [list('total="3"', ''), goods, 'total" is 3'],
    [list('', '<pagination page="1" pages="3"/>'), goods, 'pages" is 3'],
    [list('', '<resumptionToken>abc</resumptionToken>'), goods, 'resumptionToken'],
    [list('', '<error>Timed out</error>'), goods, 'Timed out'],
  ])('%# is a part', async (xml, config, why, next) => {
    expect(await fetched(xml, 'xml', config)).toEqual(partial(why));
    expect(await followed(xml, 'xml', config)).toBe(next);
  });

  test('a last and only page is whole', async () => {
    expect(await fetched(feed('<atom:link rel="self" href="/1"/>'), 'xml')).toEqual(whole);
    expect(await fetched(list('total="2"', '<next/><errors/>'), 'xml', goods)).toEqual(whole);
  });

  test('news that links to its archive gives no warning', async () => {
    const xml = feed('<atom:link rel="next" href="/2"/>');
    expect(await fetched(xml, 'xml', {}, 'news')).toMatchObject({ complete: false, warnings: [] });
  });

  test.each([
    '<Error><Code>1</Code><Message>Slow down</Message></Error>',
    '<shop><error>Slow down</error><goods/></shop>',
  ])('%s is an error', async (xml) => expect(await failureOf(xml, 'xml', goods)).toMatch(/^NOT_A_FEED.*Slow down/));
});

describe('HTTP headers', () => {
  const body = JSON.stringify(items);

  test.each([
    [
      { link: '</9>; rel="last", </list?a=1,2&key=hunter2>; rel="next"' },
      'Link: rel=next"$',
      '/list?a=1,2&key=hunter2',
    ],
    [{ 'x-total-count': '3' }, 'x-total-count'],
    [{ 'x-wp-totalpages': '2' }, 'x-wp-totalpages'],
  ])('%j marks a part', async (headers, why, next) => {
    expect(await fetched({ headers, body }, 'json')).toEqual(partial(why));
    expect(await followed({ headers, body }, 'json')).toBe(next);
  });

  test('other links mark nothing', async () => {
    const headers = { link: '</api>; rel="https://api.w.org/", </1>; rel=first', 'x-total-count': '2' };
    expect(await fetched({ headers, body }, 'json')).toEqual(whole);
  });
});

test('a saved web page with a next page is a part', async () => {
  const html = '<link rel="next" href="https://shop.example/2"><li><b>A</b></li>';
  const { warnings } = await read(html, 'html', { selectors: { item: 'li', id: 'b', title: 'b' } });
  expect(warnings).toEqual([expect.stringContaining('only a part')]);
});
