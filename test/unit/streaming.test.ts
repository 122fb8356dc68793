import { readdirSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { memorySpool, Spool, withSpool } from '../../shared/base/spool.ts';
import { completeSource } from '../../shared/model/source.ts';
import { preview } from '../../shared/pipeline/fetch/preview.ts';
import { QuoteMender } from '../../shared/read/formats/table/quotes.ts';
import { chooseLayout, planFor } from '../../shared/read/formats/xml/layout.ts';
import { scan } from '../../shared/read/formats/xml/scan.ts';
import { useFolder } from '../support/cli.ts';
import { range, zip } from '../support/feeds.ts';
import { failureOf } from '../support/read.ts';

const folder = useFolder();
const check = (...parts) => fc.assert(fc.property(...parts), { seed: 20_250_915, numRuns: 300 });

/** Through a spool so small that nearly all is on disk. */
async function spooledRows(content, type, config = {}, target = 'documents') {
  const request = {
    source: completeSource({ id: 'test', type, target, config }),
    uploadKey: 'file',
    warn() {},
    show: (row) => row,
  };
  const files = { read: async () => [Buffer.from(content)] };
  return withSpool(async (spool) => (await preview({ files }, { ...request, spool })).rows, { memory: 4096 });
}

test('a spool gives back what it was given, wherever that now is', () => {
  check(fc.array(fc.string({ unit: 'grapheme', maxLength: 40 })), fc.integer({ min: 1, max: 200 }), (texts, memory) => {
    const spool = new Spool({ memory });
    const kept = texts.map((text) => spool.append(text));
    expect(kept.toReversed().map((bytes) => bytes.text())).toEqual(texts.toReversed());
    expect(spool.since(0).text()).toBe(texts.join(''));
    spool.close();
  });
});

test("a closed spool refuses to be read, since its memory is the next one's", async () => {
  const earlier = await withSpool(async (spool) => spool.append('first source'));
  expect(await withSpool(async (spool) => spool.append('next').text())).toBe('next');
  expect(() => earlier.text()).toThrow('closed');
});

test('the scanner ends a record at the same place whether or not it can skip its fields', async () => {
  const text = fc
    .array(
      fc.constantFrom('a', 'я ', '>', ']', '"', '<![CDATA[</item>]]]>', '<b>x</b>', '<br>', '<5', '</f>', '</item>'),
    )
    .map((parts) => parts.join(''));
  const field = fc.tuple(fc.constantFrom('f', 'description', 'g:ё'), fc.constantFrom('', ' a="/>"', " a = '<'"), text);
  const ends = async (fields, end) => {
    const item = `<item>${fields.map(([name, attributes, text]) => `<${name}${attributes}>${text}</${name}${end}`).join('')}</item>`;
    const body = memorySpool().append(`<rss><channel>${item}${item}</channel></rss>`);
    return scan(body, 0, planFor(chooseLayout('rss', {}))).catch(({ code }) => code);
  };
  // A space inside a closing tag keeps the scanner from skipping, and one after it keeps the places the same.
  const agree = async (fields) => void expect(await ends(fields, '> ')).toEqual(await ends(fields, ' >'));
  await fc.assert(fc.asyncProperty(fc.array(field, { maxLength: 4 }), agree), { seed: 20_250_915, numRuns: 500 });
});

test('a spool on disk has no name there', async () => {
  vi.stubEnv('TMPDIR', folder.path);
  const seen = await withSpool(
    async (spool) => {
      for (const text of ['first', 'second']) spool.append(text);
      return { isOnDisk: spool.isOnDisk, files: readdirSync(folder.path) };
    },
    { memory: 8 },
  ).finally(vi.unstubAllEnvs);
  expect(seen).toEqual({ isOnDisk: true, files: [] });
});

test('quotes are mended alike however a CSV is cut into blocks of lines', () => {
  const line = fc.constantFrom(
    '1;Low;10\n',
    '2;"Low;20\n',
    '3;12";30\r\n',
    '4;"a\nb";40\n',
    '5;"say ""hi""";50\n',
    '"\n',
  );
  check(fc.array(line, { minLength: 1, maxLength: 12 }), (lines) => {
    const text = `id;title;price\n${lines.join('')}`;
    const mended = (blocks) => {
      const reports = [];
      const mender = new QuoteMender(';', text, (number, verdict) => reports.push({ number, verdict }));
      return { text: blocks.map((block, at) => mender.mend(block, at === blocks.length - 1)).join(''), reports };
    };
    expect(mended(text.split(/(?<=\n)/))).toEqual(mended([text]));
  });
});

const COUNT = 3000;
const textOf = (id) => `Пластинка ${id} ${'долгоиграющая '.repeat(id % 23)}`.trim();
const expected = range(COUNT).map((id) => ({ id: String(id), title: textOf(id), content: `Рок, "хит" ${id}` }));
const offers = range(COUNT).map(
  (id) =>
    `<offer\u00a0id="${id}"><name>${textOf(id)}</name> <!-- <offer> --><description><![CDATA[<p>Рок, "хит"</p>${id}]]></description></offer>`,
);
const files = {
  xml: `<yml_catalog><offers>\n${offers.join('\n')}</offers></yml_catalog>`,
  csv: `id,title,description\n${range(COUNT)
    .map((id) => `${id},${textOf(id)},"Рок,\r\n""хит""\n${id}"\n`)
    .join('')}`,
  json: expected.map((record) => `${JSON.stringify(record)}\n`).join(''),
};
const essentials = (rows) => rows.map(({ id, title, content }) => ({ id, title, content }));

test.each([
  ['xml', 'as it is', (text) => text],
  ['xml', 'in UTF-16, zipped', (text) => zip({ 'a.xml': Buffer.from(`\ufeff${text}`, 'utf16le') })],
  ['csv', 'as it is', (text) => text],
  ['csv', 'with a byte order mark, gzipped', (text) => gzipSync(`\ufeff${text}`)],
  ['json', 'as lines', (text) => text],
])('%s of several blocks, %s, loses nothing at their edges', async (type, _name, pack) => {
  expect(essentials(await spooledRows(pack(files[type]), type))).toEqual(expected);
});

test('a tag, a comment and a text may each be longer than a block', async () => {
  const long = 'x'.repeat(600_000);
  const xml = `<!--${long}--><list><a id="1" picture="${long}"/><!--${long}--><a id="2"><title>${long}</title></a></list>`;
  expect(await spooledRows(xml, 'xml', { itemPath: 'list.a' })).toMatchObject([{ picture: long }, { title: long }]);
});

test.each([
  ['xml', `INVALID_XML.*cut off.*line ${COUNT + 1}`, -30],
  ['csv', 'INVALID_CSV', -4],
  ['json', `INVALID_JSON.*${COUNT}`, -4],
])('%s that is cut off in its last block gives no records', async (type, message, end) => {
  expect(await failureOf(files[type].slice(0, end), type)).toMatch(new RegExp(message));
});

test('a value in the last block settles how the first is read', async () => {
  const rows = range(COUNT * 4).map((id) => `${id};${'x'.repeat(30)};1,234\n`);
  const [first] = await spooledRows(`id;title;price\n${rows.join('')}0;last;12,5\n`, 'csv');
  expect(first).toMatchObject({ price: 1.234 });
});
