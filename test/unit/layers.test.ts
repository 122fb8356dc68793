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
const imports = importsIn('shared');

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

test("the page imports only the API's type, the portable functions and, for its own wording, the messages", () => {
  const page = 'functions/admin/page/';
  const isMessage = ({ from, to }) =>
    from.startsWith(`${page}i18n/`) && /^shared\/base\/(?:english\/|notices|errors)/.test(to);
  const outward = importsIn(page).filter(
    (one) => !one.to.startsWith(page) && one.to !== 'functions/admin/portable.ts' && !isMessage(one),
  );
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
