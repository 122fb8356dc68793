import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { memorySpool } from '../../shared/base/spool.ts';
import { typeOfFile } from '../../shared/read/file-type.ts';
import { launch, NODE, SLUICE, useFolder } from '../support/cli.ts';
import { workbook, zip } from '../support/feeds.ts';
import { useServer } from '../support/server.ts';

const [server, folder] = [await useServer(), useFolder()];
const yandex = '\ufeff<?xml version="1.0"?><yml_catalog/>';

test.each([
  ['shop.yml', 'xml', yandex],
  ['shop.yml.gz', 'xml', gzipSync(yandex)],
  ['list.yml', 'yaml', '<<: {a: 1}'],
  ['flow.yml', 'yaml', '[{id: 1}]'],
  ['shop.zip', 'xml', zip({ 'shop.yml': yandex, 'readme.txt': 'Hello' })],
  ['list.zip', 'csv', zip({ 'list.csv': 'a,b' })],
  ['list.xml.zip', 'json', zip({ export: '[]' })],
  ['book.zip', 'xlsx', zip({ 'a.xlsx': workbook({ A: [['a']] }) })],
  ['notes', undefined, 'Hello'],
])('%s is %s', async (name, type, content) =>
  expect(await typeOfFile(name, memorySpool().append(content), 1e6)).toBe(type),
);

test('preview looks inside a .yml and a .zip, on disk and at an address', async () => {
  const feed = '<yml_catalog><offers><offer id="7"><name>A</name></offer></offers></yml_catalog>';
  const inputs = [folder.write('shop.yml', feed), server.serve('/list.zip', zip({ 'a.json': '[{"id": 7}]' }))];
  for (const input of inputs) {
    const command = [NODE, SLUICE, 'preview', input, '--json'];
    const { stdout } = await launch(command, { env: { SLUICE_ALLOW_HOSTS: server.host } }).done;
    expect(JSON.parse(stdout)).toMatchObject({ id: '7' });
  }
});
