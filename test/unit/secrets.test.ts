import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { memorySpool } from '../../shared/base/spool.ts';
import { parseCredentials } from '../../shared/read/net/credentials.ts';
import { redactBody } from '../../shared/read/net/redact-body.ts';
import { range, workbook, zip } from '../support/feeds.ts';
import { failureOf, read } from '../support/read.ts';
import { networkFor, useServer } from '../support/server.ts';

const [server, elsewhere] = [await useServer(), await useServer()];
const KEY = 'k9Xw/Qz+7Tp&m4"Vя';
const PLAIN = 'a1b2c3d4e5f6';
const base64 = (text, alphabet = 'base64') => Buffer.from(text).toString(alphabet);
const redactorOf = (secret) => parseCredentials('shop', JSON.stringify(secret), 'https://shop.example/').redactor;
const fetched = (type, url, secret, config = {}) => [
  undefined,
  type,
  { url, secret: 'shop', ...config },
  'documents',
  { network: networkFor(server, elsewhere), readSecret: async () => JSON.stringify(secret) },
];

describe.each([
  { query: { key: KEY } },
  { query: { k: KEY, format: 'json' } },
  { token: KEY },
  { username: 'shop', password: KEY },
  { username: KEY },
  { headers: { 'X-Access': KEY, Accept: 'application/json' } },
  { headers: { Authorization: `Token ${KEY}` } },
  { headers: { Authorization: `Basic ${base64(`shop:${KEY}`)}` } },
  { headers: { Cookie: `lang=ru; sid=${KEY}` } },
])('the key in %j', (secret) => {
  const redactor = redactorOf(secret);
  const each = (spell) => [...KEY].map((character) => spell(character.charCodeAt(0))).join('');
  test.each([
    KEY,
    encodeURIComponent(KEY),
    encodeURIComponent(KEY).toLowerCase(),
    encodeURIComponent(encodeURIComponent(KEY)),
    JSON.stringify(KEY).slice(1, -1).replace('/', '\\/'),
    JSON.stringify(JSON.stringify(KEY).slice(1, -1)).slice(1, -1),
    KEY.replace('&', '&amp;').replace('"', '&quot;'),
    KEY.replace('&', '&amp;amp;').replace('"', '&amp;#34;'),
    each((code) => `&#x${code.toString(16)};`),
    each((code) => `\\u${code.toString(16).padStart(4, '0')}`),
  ])('is replaced whole as %s', (echo) => expect(redactor.text(`(${echo})`)).toMatch(/^\(REDACTED_\w+\)$/));

  test.each(['', 'a', 'ab'])('is not left in base64 after %j', (before) => {
    for (const alphabet of ['base64', 'base64url']) {
      const encoded = base64(`${before}${KEY}!`, alphabet);
      const redacted = redactor.text(encoded);
      expect(redacted.replace(/REDACTED_[a-z_]+\d?/i, '').length).toBeLessThan(8);
      expect(decodeURIComponent(redactor.restore(redacted))).toBe(encoded);
    }
  });
});

test('everyday values stay in records, and go only where they stand as the credential', () => {
  const redactor = redactorOf({
    username: 'vinyl2024',
    password: 'garden',
    headers: { Accept: 'application/vnd.api+json', 'X-Api-Version': '2024-01-01', 'User-Agent': 'Mozilla/5.0' },
    query: { format: 'json', encoding: 'windows-1251', limit: 100, category: 'rock-music', api_key: 'abc' },
  });
  const record =
    'The Secret Garden, abc, by vinyl2024: 100 of /rock-music/?format=json&limit=100&key=abcd, windows-1251, ' +
    'application/vnd.api+json, 2024-01-01, Mozilla/5.0';
  expect(redactor.text(record)).toBe(record);
  expect(redactor.text('?api_key=abc&x=1 {"password": "garden"} <key>abc</key>')).not.toMatch(/abc|garden/);
  expect(redactor.message('garden is wrong, gardener')).toBe('REDACTED_password is wrong, gardener');
});

test('a very long token is found', () => {
  const token = range(1500).join('.');
  expect(redactorOf({ token }).text(`<${token}>`)).toBe('<REDACTED_token>');
});

test('a key is found wherever the parts of a large body meet', async () => {
  const redactor = redactorOf({ token: PLAIN });
  for (const shift of [-12, -6, -1, 0]) {
    const text = (key) => `${key}${' '.repeat(512 * 1024 + shift - 12)}${key}${key}я`;
    const body = await redactBody(memorySpool().append(text(PLAIN)), redactor);
    expect(body.text() === text('REDACTED_token')).toBe(true);
  }
});

const CSV = `id,title,url\n1,Пластинка ${PLAIN},https://shop.example/1?key=${PLAIN}\n`;
const CELLS = { List: CSV.split('\n').map((line) => line.split(',')) };
test.each([
  ['csv', CSV],
  ['csv', gzipSync(CSV, { level: 0 })],
  ['csv', zip({ 'list.csv': CSV })],
  ['csv', Buffer.from(`\ufeff${CSV}`, 'utf16le')],
  ['csv', Buffer.from(`\ufeff${CSV}`, 'utf16le').swap16()],
  ['xlsx', workbook(CELLS)],
  ['xlsx', workbook(CELLS, 'biff8')],
])('a %s file (%#) is read without the key', async (type, body) => {
  const { rows } = await read(...fetched(type, server.serve('/file', body), { query: { key: PLAIN } }));
  expect(rows).toMatchObject([{ title: 'Пластинка REDACTED_key', url: 'https://shop.example/1?key=REDACTED_key' }]);
});

test('a key of digits that JSON echoes as a number leaves it valid', async () => {
  const url = server.serve('/digits', '{"key": 480716352901, "items": [{"id": 1, "title": "of 480716352901"}]}');
  const { rows } = await read(...fetched('json', url, { query: { key: 480716352901 } }));
  expect(rows).toMatchObject([{ title: expect.stringMatching(/^of 9+0$/) }]);
});

test.each([
  ['query', { query: { key: PLAIN } }, `/next?key=${PLAIN}&page=2`],
  ['query under another name', { token: PLAIN }, `/next?access_token=${PLAIN}`],
  ['path', { token: PLAIN }, `/next/${PLAIN}/2`],
  ['cursor', { token: PLAIN }, `/next?cursor=${base64(`{"key":"${PLAIN}","at":2}`, 'base64url')}`],
])('a next link with the key in its %s still leads to the next page', async (_where, secret, next) => {
  const sorted = (path) => [path.split('?')[0], ...[...new URL(path, 'http://a').searchParams].sort()].join();
  server.serve(next.split('?')[0], (request, response) =>
    response.writeHead(sorted(request.url) === sorted(next) ? 200 : 403).end('{"items": [{"id": 2}], "next": null}'),
  );
  const url = server.serve('/first', JSON.stringify({ items: [{ id: 1 }], next: server.url(next) }));
  expect(await read(...fetched('json', url, secret))).toMatchObject({ rows: [{ id: '1' }, { id: '2' }], warnings: [] });
});

test('a placeholder is never filled in for another host', async () => {
  elsewhere.serve('/next', '{"items": [{"id": 2}]}');
  const url = server.serve('/first', JSON.stringify({ items: [{ id: 1 }], next: elsewhere.url(`/next?t=${PLAIN}`) }));
  await read(...fetched('json', url, { token: PLAIN }));
  expect(elsewhere.requests.map((request) => request.url)).toEqual(['/next?t=REDACTED_token']);
});

test.each([
  [PLAIN, { status: 302, headers: { location: `/denied/${PLAIN}` } }],
  [PLAIN, `{"error": "Unknown key ${PLAIN}"}`],
  ['swordfish', '{"error": "swordfish has expired"}'],
])('an error does not quote %s (%#)', async (key, answer) => {
  const said = await failureOf(...fetched('json', server.serve('/broken', answer), { query: { key } }));
  expect(said).toContain('REDACTED_key');
  expect(said).not.toContain(key);
});
