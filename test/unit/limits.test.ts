import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { launch, NODE, SLUICE, useFolder } from '../support/cli.ts';
import { range, zip } from '../support/feeds.ts';
import { failureOf } from '../support/read.ts';
import { networkFor, useServer } from '../support/server.ts';

const [allowed, forbidden, folder] = [await useServer(), await useServer(), useFolder()];
const { port } = new URL(forbidden.url('/'));
const megabytes = (count) => Buffer.alloc(count * 1024 * 1024, ' ');
// Gzip members can be joined, which makes a gigabyte cheap to build.
const gigabyte = Buffer.concat(Array(1024).fill(gzipSync(megabytes(1))));
const laughs = [
  'a0: &a0 [x, x]',
  ...range(40).map((level) => `a${level}: &a${level} [*a${level - 1}, *a${level - 1}]`),
].join('\n');

function endless(write, period) {
  return (_request, response) => {
    const timer = setInterval(() => response.write(write), period);
    response.on('close', () => clearInterval(timer));
  };
}

/** A zip whose directory claims that its file is small. */
function understated(archive) {
  archive.writeUInt32LE(100, archive.indexOf('a.csv', archive.indexOf('PK\x01\x02')) - 22);
  return archive;
}

describe('under a 256 MB heap', () => {
  test.each([
    ['an endless answer', () => allowed.serve('/endless', endless(megabytes(1), 1)), 'TOO_LARGE'],
    [
      'a gigabyte sent compressed',
      () => allowed.serve('/bomb', { headers: { 'content-encoding': 'gzip' }, body: gigabyte }),
      'TOO_LARGE',
    ],
    ['a gigabyte in a gzip', () => folder.write('bomb.xml.gz', gigabyte), 'TOO_LARGE', { maxBytes: 3e8 }],
    [
      'more JSON than can be held',
      () => folder.write('whole.json.gz', Buffer.concat([gzipSync('['), ...Array(101).fill(gzipSync(megabytes(1)))])),
      'TOO_LARGE.*read whole',
    ],
    ['a large file in a small zip', () => allowed.serve('/big.csv.zip', zip({ 'a.csv': megabytes(6) })), 'TOO_LARGE'],
    [
      'a zip that understates its size',
      () => folder.write('lie.csv.zip', understated(zip({ 'a.csv': megabytes(6) }))),
      'NOT_A_FEED: The file cannot be unpacked',
    ],
    [
      'a large workbook',
      () => folder.write('big.xlsx', zip({ '[Content_Types].xml': '<Types/>', 'xl/sheet.xml': megabytes(61) })),
      'TOO_LARGE: The workbook',
    ],
    ['deep XML', () => folder.write('deep.xml', `<rss><channel><item>${'<a>'.repeat(1e6)}`), 'INVALID_XML.*cut off'],
    ['deep JSON', () => folder.write('deep.json', '['.repeat(1e5) + ']'.repeat(1e5)), 'INVALID_JSON.*nested'],
    ['deep YAML', () => folder.write('deep.yaml', '['.repeat(1e5) + ']'.repeat(1e5)), 'INVALID_YAML'],
    ['a deep web page', () => folder.write('deep.html', '<div>'.repeat(2e5)), 'NOT_A_FEED.*nested'],
    ['YAML aliases that multiply', () => folder.write('laughs.yaml', laughs), 'INVALID_YAML.*aliases'],
    ['a server that trickles', () => allowed.serve('/slow', endless(' ', 50)), 'TIMEOUT', { timeoutSeconds: 0.5 }],
    [
      'a redirect loop',
      () => allowed.serve('/loop', { status: 302, headers: { location: '/loop' } }),
      'HTTP_ERROR.*redirects',
    ],
    ['a loopback address', () => forbidden.url('/'), 'BLOCKED_URL'],
    [
      'a redirect to one',
      () => allowed.serve('/inward', { status: 307, headers: { location: forbidden.url('/') } }),
      'BLOCKED_URL',
    ],
    [
      'a redirect to a file',
      () => allowed.serve('/file', { status: 302, headers: { location: `file://${folder.path}/none` } }),
      'BLOCKED_URL',
    ],
    ...['2130706433', '0x7f.1', '0177.0.0.1', '[::ffff:127.0.0.1]'].map((host) => [
      `loopback spelt ${host}`,
      () => `http://${host}:${port}/`,
      'BLOCKED_URL',
    ]),
  ])('%s is refused by name', async (_name, prepare, refusal, config = {}) => {
    const command = [
      NODE,
      '--max-old-space-size=256',
      SLUICE,
      'preview',
      prepare(),
      '--config',
      JSON.stringify(config),
    ];
    expect(await launch(command, { env: { SLUICE_ALLOW_HOSTS: allowed.host } }).done).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(`^${refusal}`),
    });
    expect(forbidden.requests).toEqual([]);
  });
});

test('a name that resolves to loopback is refused at connect time, also after a redirect', async () => {
  const network = { ...networkFor(allowed), resolve: async () => [{ address: '127.0.0.1', family: 4 }] };
  const direct = `http://feed.example:${port}/`;
  for (const url of [direct, allowed.serve('/named', { status: 301, headers: { location: direct } })]) {
    expect(await failureOf(undefined, 'xml', { url }, 'news', { network })).toMatch(
      /^BLOCKED_URL: feed.example leads to 127.0.0.1/,
    );
  }
  expect(forbidden.requests).toEqual([]);
});
