import fc from 'fast-check';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { SluiceError } from '../../shared/base/errors.ts';
import { inEnglish } from '../../shared/base/notices.ts';
import { memorySpool } from '../../shared/base/spool.ts';
import { parsed } from '../../shared/model/records/unparsed.ts';
import { parseSource } from '../../shared/operations/sources/validate.ts';
import { readSource } from '../../shared/pipeline/fetch/read-source.ts';
import { range } from '../support/feeds.ts';
import { networkFor, useServer } from '../support/server.ts';

// Waiting only moves the clock.
vi.mock('node:timers/promises', async (original) => ({
  ...(await original<object>()),
  setTimeout: async (ms) => void vi.setSystemTime(Date.now() + ms),
}));
vi.useFakeTimers({ toFake: ['Date'] });
afterAll(() => void vi.useRealTimers());

const server = await useServer();
const offer = (number) => ({ artist: 'Север', title: `Disc ${number}`, price: 10 });
const titlesOf = (list) => list.map(({ title }) => title);

/** What each kind of server says around a page. `next` is the following page's number, if there is one. */
const KINDS = {
  link: { says: ({ next }) => ({ next: next && `/list?page=${next}` }) },
  'link, left out at the end': { says: ({ next }) => next && { next: `/list?page=${next}` } },
  'Link header': { headers: ({ next }) => next && { link: `</list?page=${next}>; rel="next"` } },
  'link at a path': { paging: { next: 'nav.on' }, says: ({ next }) => ({ nav: { on: next && `?page=${next}` } }) },
  cursor: { paging: { param: 'page', from: 'on' }, says: ({ next }) => ({ on: next && `${next}==` }) },
  'encoded cursor': { paging: { param: 'page', from: 'on' }, says: ({ next }) => ({ on: next && `${next}%3D` }) },
  'cursor in a header': { paging: { param: 'page', from: 'X-On' }, headers: ({ next }) => next && { 'x-on': next } },
  'number and flag': { paging: { param: 'page' }, says: ({ next }) => ({ has_more: next !== null }) },
  'number and total': { paging: { param: 'page' }, says: ({ total }) => ({ total }) },
  'number and count of pages': { paging: { param: 'page' }, headers: ({ pages }) => ({ 'x-wp-totalpages': pages }) },
  'offset and a first total': { paging: { param: 'offset' }, says: ({ total, start }) => !start && { total } },
  'offset of the next page': {
    paging: { param: 'offset' },
    says: ({ next, end }) => ({ hasMore: next !== null, offset: end }),
  },
  'bare number': { paging: { param: 'page' } },
  'bare offset': { paging: { param: 'offset' } },
};

const BREAKS = {
  ...Object.fromEntries([204, 400, 403, 404, 410, 416, 429, 500].map((status) => [status, [status, '']])),
  blank: [200, ' '],
  'a web page': [200, '<html>Maintenance</html>'],
  'cut off': [200, '{"items": [{"title": "Di'],
  'no list': [200, '{}'],
  'a null list': [200, '{"items": null}'],
  'a null list and no link': [200, '{"items": null, "next": null}'],
  'a complaint': [200, '{"items": [], "message": "Rate limit exceeded"}'],
  'a complaint and a false end': [200, '{"items": [], "total": 0, "has_more": false, "detail": "Повторите позже"}'],
  'a bare complaint': [200, '{"message": "Rate limit exceeded"}'],
  'an error': [200, '{"items": [], "error": "Timed out"}'],
  'an empty list': [200, '{"items": []}'],
};

/** `intercept` is given a page's number, and may change the list or answer in its place. */
function serveList(kind, list, size, intercept = (_number): unknown => undefined) {
  const { says, headers, paging } = KINDS[kind];
  const url = server.serve('/list', (request, response) => {
    const query = new URL(request.url, url).searchParams;
    if (query.get('page')?.includes('%')) return response.writeHead(400).end();
    const start = Number(query.get('offset') ?? (Number.parseInt(query.get('page') ?? '1', 10) - 1) * size);
    const number = Math.ceil(start / size) + 1;
    const instead = intercept(number);
    if (Array.isArray(instead)) return response.writeHead(instead[0], instead[2]).end(instead[1]);
    const items = list.slice(start, start + size);
    const [total, end] = [list.length, start + items.length];
    const page = { start, end, total, pages: Math.ceil(total / size), next: end < total ? number + 1 : null };
    response.writeHead(200, headers?.(page) ?? {}).end(JSON.stringify({ items, ...says?.(page) }));
  });
  return parseSource({ id: 'test', type: 'json', target: 'offers', config: { url, paging } });
}

async function read(source, more = {}) {
  const warnings = [];
  const keep = (record, examine) => ({ traits: examine(record).traits, content: parsed(record).data });
  const reading = await readSource(
    { network: networkFor(server) },
    { source, spool: memorySpool(), warn: (text) => warnings.push(inEnglish(text)), keeper: () => keep, ...more },
  );
  return { ...reading, warnings, titles: titlesOf(reading.records.map(({ content }) => content)) };
}

/** As a run does whose every fetch has time for one page. */
async function readInLegs(source) {
  let reading = await read(source, { pagingDeadline: 0 });
  const titles = reading.titles;
  while (reading.rest) {
    reading = await read(source, { pagingDeadline: 0, from: JSON.parse(JSON.stringify(reading.rest)) });
    titles.push(...reading.titles);
  }
  return { ...reading, titles };
}

const lists = fc.record({
  length: fc.integer({ min: 4, max: 13 }),
  size: fc.integer({ min: 2, max: 3 }),
  at: fc.nat(),
});
const check = (numRuns, ...parts) => fc.assert(fc.asyncProperty(...parts), { seed: 20_250_915, numRuns });

describe.each(Object.keys(KINDS))('%s', (kind) => {
  test('a sound list is whole, with its copies', () =>
    check(5, lists, fc.constantFrom(read, readInLegs), async ({ length, size, at }, reader) => {
      const list = range(length).map(offer);
      list.splice(size, 0, list[at % size]);
      const expected = { complete: true, warnings: [], titles: titlesOf(list) };
      expect(await reader(serveList(kind, list, size))).toMatchObject(expected);
    }));

  test('a broken page never passes for the end', async () => {
    for (const [index, [name, answer]] of Object.entries(BREAKS).entries()) {
      const reader = index % 3 ? read : readInLegs;
      for (const { length, size, at } of fc.sample(lists, { seed: index + kind.length, numRuns: 2 })) {
        const list = range(length).map(offer);
        // Where the server never speaks of more, an empty list in place of the last page is simply a shorter list.
        const isEmpty = name === 'an empty list';
        const [from, to] = [isEmpty ? 2 : 1, Math.ceil(length / size) - Number(isEmpty && kind.startsWith('bare'))];
        if (to < from) continue;
        const broken = from + (at % (to - from + 1));
        const source = serveList(kind, list, size, (number) => number === broken && answer);
        const reading = await reader(source).catch((error) => error);
        if (reading instanceof SluiceError) continue;
        expect(reading, `${name} on page ${broken} of ${length} by ${size}`).toMatchObject({
          complete: false,
          warnings: [expect.stringMatching('only a part')],
          titles: titlesOf(list.slice(0, (broken - 1) * size)),
        });
      }
    }
  });

  test('an offer that a new one pushes onto the next page is stored once, and a copy stays', () =>
    check(5, lists, fc.boolean(), async ({ length, size, at }, hasIds) => {
      const list = range(length).map(offer);
      const shiftsAt = 2 + (at % Math.floor(length / size));
      const edge = (shiftsAt - 1) * size;
      list.splice(edge, 0, { ...list[edge - 1] });
      if (hasIds) for (const [id, one] of list.entries()) one.id = id;
      const titles = titlesOf(list);
      const source = serveList(kind, list, size, (number) => {
        if (number === shiftsAt && list.length === titles.length) list.unshift(offer('new'));
      });
      expect(await read(source)).toMatchObject({ titles, repeated: 1 });
    }));
});

test('a list that gets shorter while it is read says that a record may be missed', async () => {
  const list = range(9).map(offer);
  const source = serveList('number and total', list, 3, (number) => number === 2 && list.shift());
  expect((await read(source)).warnings).toEqual([expect.stringMatching('shorter before page 2')]);
});

describe('a server that allows 25 requests a minute', () => {
  const list = range(120).map(offer);
  let refusals = 0;
  function serveLimited(headers = {}) {
    let times = [];
    refusals = 0;
    return serveList('link', list, 1, () => {
      times = times.filter((time) => time > Date.now() - 60_000);
      if (times.length < 25) return void times.push(Date.now());
      refusals++;
      return [429, '', headers];
    });
  }

  test.each([{}, { 'retry-after': '60' }])('is read at that pace, twice over (%j)', async (headers) => {
    const started = Date.now();
    const reading = await read(serveLimited(headers));
    expect(reading).toMatchObject({ complete: true, titles: titlesOf(list) });
    expect(Date.now() - started).toBeLessThan(6 * 60_000);
    expect(refusals).toBeLessThan(15);
    expect(await reading.readAgain()).toMatchObject({ complete: true });
  });

  test('is left to another fetch before the deadline, with its pace', async () => {
    const source = serveLimited();
    const pagingDeadline = Date.now() + 4 * 60_000;
    const first = await read(source, { pagingDeadline });
    expect(Date.now()).toBeLessThan(pagingDeadline);
    expect(first.rest.interval).toBeGreaterThan(2400);
    const second = await read(source, { from: first.rest });
    expect([...first.titles, ...second.titles]).toEqual(titlesOf(list));
    expect(second.complete).toBe(true);
  });

  test('one that asks for a long pause fails the run at once, and keeps its wish', async () => {
    const started = Date.now();
    await expect(read(serveLimited({ 'retry-after': '7200' }))).rejects.toMatchObject({ retryAfterMs: 7_200_000 });
    expect(Date.now()).toBe(started);
  });
});
