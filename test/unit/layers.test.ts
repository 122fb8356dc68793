import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { build } from 'esbuild';
import { expect, test } from 'vitest';

/** Each folder of shared/ may import only from those before it, types included. */
const LAYERS = ['base', 'values', 'model', 'store', 'read', 'search', 'targets', 'pipeline', 'operations'];

const importsIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => /\.tsx?$/.test(name))
    .map((name) => join(folder, name))
    .flatMap((from) =>
      [...readFileSync(from, 'utf8').matchAll(/(?:from |import\(|import |module )'(\.[^']+)'/g)].map(([, path]) => ({
        from,
        to: join(dirname(from), path),
      })),
    );
/** Tables of messages are pure data, so this one file may gather them from every layer. */
const MESSAGE_INDEX = 'shared/base/all-messages.ts';
const imports = importsIn('shared').filter(({ from, to }) => from !== MESSAGE_INDEX || !to.endsWith('/messages.ts'));

const layerOf = (path) => LAYERS.indexOf(path.split('/')[1]);
const targetOf = (path) => /^shared\/targets\/([^/]+)\//.exec(path)?.[1];

test('shared/ holds the layers and nothing else', () => {
  expect(readdirSync('shared').sort()).toEqual(LAYERS.toSorted());
});

test('no layer imports from a later one', () => {
  expect(imports.length).toBeGreaterThan(500);
  expect(imports.filter(({ from, to }) => layerOf(to) > layerOf(from))).toEqual([]);
});

test("only the table of targets imports from a target's folder", () => {
  const strangers = imports.filter(({ from, to }) => targetOf(to) && targetOf(to) !== targetOf(from));
  expect([...new Set(strangers.map(({ from }) => from))]).toEqual(['shared/targets/index.ts']);
});

test('a table of messages imports nothing but its type', () => {
  const tables = importsIn('shared').filter(({ from }) => from === MESSAGE_INDEX);
  expect(tables.length).toBeGreaterThan(20);
  for (const { to } of tables)
    expect(readFileSync(to, 'utf8').match(/^import .*?(?= from)/gm), to).toEqual(['import type { Messages }']);
});

test("the page imports only the API's type and the portable functions", () => {
  const page = 'functions/admin/page/';
  const outward = importsIn(page).filter(({ to }) => !to.startsWith(page) && to !== 'functions/admin/portable.ts');
  expect(outward).toEqual([{ from: `${page}lib/types.ts`, to: 'functions/admin/contract.ts' }]);
});

test('the portable functions need nothing but the two libraries that clean text', async () => {
  const { metafile } = await build({
    entryPoints: ['functions/admin/portable.ts'],
    bundle: true,
    format: 'esm',
    packages: 'external',
    write: false,
    metafile: true,
  });
  const needed = Object.values(metafile.outputs).flatMap((output) => output.imports.map(({ path }) => path));
  expect([...new Set(needed)].sort()).toEqual(['entities/decode', 'striptags']);
});
