import { request } from 'node:http';
import { expect, test } from 'vitest';
import { UPKEEP } from '../../shared/model/change.ts';
import { applySourcesFile } from '../../shared/operations/sources/registry.ts';
import { parseSources } from '../../shared/operations/sources/validate.ts';
import { raiseReviews } from '../../shared/store/reviews.ts';
import { inTransaction } from '../../shared/store/transaction.ts';
import { useAdmin } from '../support/admin.ts';
import { useStore } from '../support/database.ts';
import { priceList, products, range } from '../support/feeds.ts';
import { pipelineOn } from '../support/pipeline.ts';

const store = await useStore();
const { stack, origin, api } = await useAdmin(store);
const statusOf = (path, options) =>
  new Promise((resolve) => request(origin + path, options, (response) => resolve(response.resume().statusCode)).end());

async function upload(content) {
  const { key, url, fields } = await api('POST', '/uploads');
  const body = new FormData();
  body.append('key', fields.key);
  body.append('file', new Blob([content]));
  const send = async () => (await fetch(origin + url, { method: 'POST', body })).status;
  expect({ first: await send(), again: await send() }).toEqual({ first: 204, again: 403 });
  return key;
}

test('every route in the OpenAPI description answers 401 without a valid token', async () => {
  const { openapi, paths } = await api('GET', '/openapi.json');
  const routes = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => [path.replace('{id}', '1'), method]),
  );
  expect(openapi).toBe('3.1.0');
  expect(routes.length).toBeGreaterThan(30);
  for (const [path, method] of [...routes, ['/api/openapi.json', 'get'], ['/api/unknown', 'get']]) {
    const answers = {
      none: await statusOf(path, { method }),
      wrong: await statusOf(path, { method, headers: { authorization: 'Bearer wrong' } }),
    };
    expect({ path, ...answers }).toEqual({ path, none: 401, wrong: 401 });
  }
});

test('another Host or Origin is refused even with the token', async () => {
  const as = (headers) => statusOf('/api/reviews', { headers: { authorization: 'Bearer secret', ...headers } });
  expect({
    own: await as({ origin }),
    otherHost: await as({ host: 'evil.example' }),
    otherOrigin: await as({ origin: 'https://evil.example' }),
    nullOrigin: await as({ origin: 'null' }),
  }).toEqual({ own: 200, otherHost: 403, otherOrigin: 403, nullOrigin: 403 });
});

test('the page has a strict Content-Security-Policy', async () => {
  const policy = (await fetch(origin)).headers.get('content-security-policy');
  expect(policy).toMatch(/default-src 'none'; script-src 'self';.*frame-ancestors 'none'/);
  expect(policy).not.toMatch(/unsafe|\*/);
});

test.each([
  ['GET', '/reviews?source_id[$ne]=x'],
  ['GET', '/reviews?limit=1000'],
  ['POST', '/reviews/bulk', { ids: [{ $ne: null }], decision: 'skip' }],
  ['POST', '/sources/a/run', { upload_key: '../mongodb/port' }],
  ['POST', '/entities', { kind: 'artist', name: '\u200b' }],
  ['POST', '/entities', { kind: 'artist', name: 'A', article: { image_url: 'javascript:alert(1)' } }],
  ['POST', '/offers', { seller: 'A', title: 'B', quantity: 1.5 }],
  ['POST', '/offers/1/history', { price: 1, at: '0024-01-01' }],
  ['POST', '/sources', { id: 'a', type: 'xml', config: { ur: 'x' } }],
])('%s %s %j is refused', async (method, path, body) =>
  expect(await api(method, path, body)).toMatchObject({ http: 400, error: { code: 'INVALID_CONFIG' } }),
);

test('search text is text, not a pattern', async () => {
  for (const name of ['A.B', 'Север']) await api('POST', '/entities', { kind: 'artist', name });
  expect((await api('GET', '/entities?text=.')).items).toMatchObject([{ name: 'A.B' }]);
});

test('reviews are paged without gaps or repeats, and a bulk decision reports each one', async () => {
  await inTransaction(store, UPKEEP, (tx) =>
    raiseReviews(
      tx,
      range(25).map((number) => ({
        _id: `r${number}`,
        source_id: 'a',
        conflict_type: 'invalid_record',
        model_type: 'offers',
        subject: '',
      })),
    ),
  );
  const seen = [];
  for (let cursor = ''; cursor !== null; ) {
    const { items, next } = await api('GET', `/reviews?limit=10${cursor && `&cursor=${cursor}`}`);
    seen.push(...items.map(({ id }) => id));
    cursor = next;
  }
  expect({ listed: seen.length, distinct: new Set(seen).size }).toEqual({ listed: 25, distinct: 25 });
  const { items } = await api('POST', '/reviews/bulk', { ids: ['r1', 'r1', 'r2'], decision: 'reject' });
  expect(items.map(({ error }) => error?.code)).toEqual([undefined, 'CONFLICT', undefined]);
  expect(await api('GET', '/reviews/pending')).toMatchObject({ count: 23 });
});

test('a source from sources.yaml can be paused but not changed or removed', async () => {
  await applySourcesFile(stack.services, parseSources({ id: 'a', type: 'xml' }));
  const answers = [
    await api('PUT', '/sources/a', { type: 'csv' }),
    await api('DELETE', '/sources/a'),
    await api('POST', '/sources', { id: 'a', type: 'csv' }),
    await api('POST', '/sources/a/pause'),
  ];
  expect(answers.map(({ http }) => http)).toEqual([409, 409, 409, 200]);
});

test('a dry run says what an import then does, and writes nothing', async () => {
  const source = { id: 'shop', type: 'csv', target: 'offers' };
  await api('POST', '/sources', source);
  const importFile = async (upload_key) => {
    const { run_id } = await api('POST', '/sources/shop/run', { upload_key });
    await stack.drained();
    return api('GET', `/runs/${run_id}`);
  };
  await importFile(await upload(priceList('Кино;Ночь;1;1', 'Кино;Игла;1;1', 'Юг;Лето;1;1')));

  const upload_key = await upload(priceList('Кино;Ночь;1;1', 'Кино;Игла;2;1', 'Kino;45;1;1', '=Юг;;1;1'));
  const { id } = await api('POST', '/previews', { source, upload_key });
  await stack.drained();
  const counts = { added: 1, changed: 1, unchanged: 1, removed: 1, rejected: 1 };
  expect((await api('GET', `/previews/${id}`)).result.counts).toMatchObject({ ...counts, conflicts: 1, held: 0 });
  expect({ offers: await store.offers.countDocuments(), reviews: await store.review_queue.countDocuments() }).toEqual({
    offers: 3,
    reviews: 0,
  });
  expect(await importFile(upload_key)).toMatchObject(counts);

  const rejected = await fetch(`${origin}/api/sources/shop/rejected`, { headers: { authorization: 'Bearer secret' } });
  expect(await rejected.text()).toBe("where,reason,Artist,Price,Qty\r\nrow 5,It has no title,'=Юг,1,1\r\n");
});

test("a dry run's diff and its run's are paged, and narrowed to one kind of change", async () => {
  const source = { id: 'diffs', type: 'csv', target: 'offers' };
  await api('POST', '/sources', source);
  await api('POST', '/sources/diffs/run', { upload_key: await upload(priceList('Кино;Ночь;10;1', 'Кино;Игла;10;1')) });
  await stack.drained();
  const upload_key = await upload(priceList('Кино;Ночь;10;1', 'Кино;Игла;11;1', 'Юг;Лето;10;1'));
  const { id } = await api('POST', '/previews', { source, upload_key });
  await stack.drained();
  const { run_id } = await api('POST', '/sources/diffs/run', { upload_key });
  await stack.drained();

  for (const path of [`/previews/${id}/diff`, `/runs/${run_id}/diff`]) {
    expect(await api('GET', `${path}?limit=1`)).toMatchObject({ items: [{}], total: 2, next: '1' });
    expect(await api('GET', `${path}?change=changed`)).toMatchObject({
      items: [{ change: 'changed', before: { price: 10 }, after: { price: 11 } }],
      total: 1,
      next: null,
    });
  }
});

test('an offer is typed in, checked for duplicates, edited, and given a past price', async () => {
  const offer = { seller: 'Подвал', artist: 'Кино', title: 'Ночь', price: 10, currency: 'руб' };
  const { id, item_id } = await api('POST', '/offers', offer);
  expect(await api('POST', '/offers/duplicates', offer)).toMatchObject({ offers: [{ id }], names: [] });
  expect(await api('POST', '/offers/duplicates', { ...offer, artist: 'Kino' })).toMatchObject({
    offers: [{ id }],
    names: [{ duplicates: [{ name: 'Кино' }] }],
  });

  await api('PUT', `/offers/${id}`, { ...offer, price: 12 });
  await api('POST', `/offers/${id}/history`, { price: 8, at: '2020-01-01' });
  expect(await api('GET', `/offers/${id}`)).toMatchObject({
    currency: 'RUB',
    item_id,
    history: [{ price: 8 }, { price: 10 }, { price: 12 }],
  });
});

test("a release's article is edited, and its slug stays unique", async () => {
  const artist_ids = [(await api('POST', '/entities', { kind: 'artist', name: 'Кино' })).id];
  const [, second] = [
    await api('POST', '/items', { title: 'Ночь', artist_ids }),
    await api('POST', '/items', { title: 'Игла', artist_ids }),
  ];
  expect(
    await api('PUT', `/items/${second.id}`, { title: 'Игла', artist_ids, article: { slug: 'kino-noch' } }),
  ).toMatchObject({ http: 409 });
  await api('PUT', `/items/${second.id}`, { title: 'Игла', artist_ids, article: { text: '$1' } });
  expect((await api('GET', '/items?text=igla')).items).toMatchObject([
    { artist: 'Кино', article: { slug: 'kino-igla', text: '$1' } },
  ]);
});

test('a dry run that ends in a question, or finds no header, still shows the top of the sheet', async () => {
  const dryRun = async (csv) => {
    const source = { id: 'asks', type: 'csv', target: 'offers' };
    const { id } = await api('POST', '/previews', { source, upload_key: await upload(csv) });
    await stack.drained();
    return api('GET', `/previews/${id}`);
  };
  expect(await dryRun('Title;Опт;Розница\nИгла;7;9\n')).toMatchObject({
    error: { code: 'INVALID_CONFIG', question: { setting: 'priceField' } },
    layout: { tables: [{ mapping: { titleField: 'Title' } }], grids: [{ rows: [{ number: 1 }, { number: 2 }] }] },
  });
  expect(await dryRun('Игла;7\n')).toMatchObject({
    error: { question: { setting: 'headerRow' } },
    layout: { tables: [], grids: [{ rows: [{ cells: ['Игла', '7'] }] }] },
  });
});

test("a program follows one source's rows page by page, and then their changes", async () => {
  const pipeline = pipelineOn(store);
  for (const id of ['ours', 'theirs']) {
    await pipeline.add({ id, type: 'json', config: { pruneDeleted: true } });
    await pipeline.run(products([1, 2, 3]), id);
  }
  const follow = async (since) => {
    const page = await api(
      'GET',
      `/changes?collection=documents&source_id=ours&limit=2${since ? `&since=${since}` : ''}`,
    );
    const rest = page.next ? await follow(page.next) : { cursor: page.cursor, changes: [] };
    const changes = page.items.map(({ op, row }) => (row ? `${row.source_id} ${row.id}` : op));
    return { cursor: rest.cursor, changes: [...changes, ...rest.changes].sort() };
  };
  const first = await follow();
  expect(first.changes).toEqual(['ours 1', 'ours 2', 'ours 3']);
  for (const id of ['ours', 'theirs']) await pipeline.run(products([1, 2, 4]), id);
  const second = await follow(first.cursor);
  expect(second.changes).toEqual(['delete', 'ours 4']);
  expect((await follow(second.cursor)).changes).toEqual([]);
  expect(await api('GET', '/changes?collection=documents&since=x')).toMatchObject({ http: 400 });
});
