import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { expect, test, vi } from 'vitest';
import { LocalFiles, openUserFile } from '../../infra/local/files.ts';
import { receiveUpload } from '../../infra/local/receive-upload.ts';
import { memorySpool } from '../../shared/base/spool.ts';
import { useFolder } from '../support/cli.ts';
import { range } from '../support/feeds.ts';
import { useServer } from '../support/server.ts';

const [server, folder] = [await useServer(), useFolder()];
const files = new LocalFiles(folder.path);
const statuses = [];
const url = server.serve('/files', async (incoming, response) => {
  statuses.push(await receiveUpload(incoming, files));
  response.writeHead(statuses.at(-1)).end();
});
const stored = () => readdirSync(`${folder.path}/uploads`);

async function post(key, content) {
  const body = new FormData();
  body.append('key', key);
  body.append('file', new Blob([content]), 'list.csv');
  return (await fetch(url, { method: 'POST', body })).status;
}

test('a file is stored under its ticket, which serves once', async () => {
  const content = 'Север;Зима\r\n'.repeat(50_000);
  await files.ticket('uploads/whole');
  expect(await post('uploads/whole', content)).toBe(204);
  expect(await post('uploads/whole', 'other')).toBe(403);
  expect(readFileSync(`${folder.path}/uploads/whole`, 'utf8')).toBe(content);
});

test('an upload that breaks off leaves no file', async () => {
  await files.ticket('uploads/cut');
  const upload = request(url, { method: 'POST', headers: { 'content-type': 'multipart/form-data; boundary=b' } });
  const part = (disposition, text) => `--b\r\nContent-Disposition: form-data; ${disposition}\r\n\r\n${text}\r\n`;
  upload.on('error', () => {}).write(part('name="key"', 'uploads/cut') + part('name="file"; filename="a"', 'id,title'));
  await vi.waitFor(() => expect(stored()).toContain('cut'), 20_000);
  upload.destroy();
  await vi.waitFor(() => expect(statuses.at(-1)).toBe(400), 20_000);
  expect(stored()).not.toContain('cut');
});

test('a file of many parts is copied and read back whole', async () => {
  const content = Buffer.from(range(300_000).join());
  writeFileSync(`${folder.path}/list.csv`, content);
  await files.write('uploads/copied', await openUserFile(`${folder.path}/list.csv`));
  const copy = await memorySpool().take(await files.read('uploads/copied'), content.length);
  expect(copy.whole().equals(content)).toBe(true);
});
