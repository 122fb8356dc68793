import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { parseSourcesFile } from '../../shared/operations/sources/file.ts';
import { configSchema } from '../../shared/operations/sources/schema.ts';
import { launch, NODE, SLUICE } from '../support/cli.ts';

const INDEX = 'docs/README.md';
const filesIn = (folder, pattern) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => pattern.test(name))
    .map((name) => join(folder, name));
const pages = ['README.md', 'CHANGELOG.md', ...filesIn('docs', /\.md$/)];
const textOf = (page) => readFileSync(page, 'utf8');
const everywhere = (pattern) =>
  pages.flatMap((page) => [...textOf(page).matchAll(pattern)].map(([, found]) => [page, found]));

// An example that names an address is not run, since no test may contact a host.
test.each(everywhere(/^npx sluice (preview (?!\w+:).*)$/gm))('%s: sluice %s', async (_page, args) => {
  const { code, stdout } = await launch(['sh', '-c', `"$0" "$1" ${args}`, NODE, SLUICE]).done;
  expect({ code, stdout }).toEqual({ code: 0, stdout: expect.stringContaining('title') });
});

test('each source in the docs is valid, and each setting is described', async () => {
  for (const [page, yaml] of everywhere(/```yaml\n(.*?)```/gs))
    expect(await parseSourcesFile(yaml, page)).toHaveLength(1);
  expect(
    Object.keys(configSchema.shape).filter((key) => !textOf('docs/reading/sources.md').includes(`\`${key}\``)),
  ).toEqual([]);
});

/** The anchors that GitHub gives a page's headings. */
const anchorsOf = (page) =>
  [...textOf(page).matchAll(/^#+ (.*)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
const exists = (file, anchor) => existsSync(file) && (!anchor || anchorsOf(file).includes(anchor));

const links = everywhere(/\]\((?!http)([^)]+)\)/g).map(([page, link]) => {
  const [file, anchor] = link.split('#');
  return { page, file: file ? join(dirname(page), file) : page, anchor };
});

test('each link leads to a file and a heading that exist', () => {
  expect(links.filter(({ file, anchor }) => !exists(file, anchor))).toEqual([]);
});

test('each page that a message or a comment names exists', () => {
  const named = ['functions', 'infra', 'shared']
    .flatMap((folder) => filesIn(folder, /\.tsx?$/))
    .flatMap((file) => [...textOf(file).matchAll(/\b(docs\/[\w/-]+\.md)(?:#([\w-]+))?/g)]);
  expect(named).not.toEqual([]);
  expect(named.filter(([, file, anchor]) => !exists(file, anchor)).map(([link]) => link)).toEqual([]);
});

test('the index lists every page, and every picture is shown', () => {
  const listed = links.filter(({ page }) => page === INDEX).map(({ file }) => file);
  expect(filesIn('docs', /\.md$/).filter((page) => page !== INDEX && !listed.includes(page))).toEqual([]);
  expect(filesIn('docs', /\.png$/).filter((picture) => !links.some(({ file }) => file === picture))).toEqual([]);
});
