import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { NODE_24 } from '../support/cli.ts';

const ENVIRONMENT = {
  SLUICE_STAGE: 'test',
  SLUICE_QUEUE_URL: 'http://127.0.0.1:9/',
  AWS_REGION: 'us-east-1',
  AWS_EC2_METADATA_DISABLED: 'true',
};

/** The large parts, each by a text that only its code has. */
const PARTS = {
  database: 'MongoServerError',
  XML: 'onattribentity',
  workbooks: 'SheetJS',
  CSV: 'relax_column_count',
  JSONata: 'jsonata.__evaluate_entry',
  RE2: 'RE2JSSyntaxException',
  'word forms': 'ization:"ize"',
  'domain tables': 'combiningClassVirama',
};

const partsIn = (files) => Object.keys(PARTS).filter((name) => files.some((code) => code.includes(PARTS[name])));

function filesLoadedAtStart(folder) {
  const files = new Set(['index.mjs']);
  for (const file of files) {
    const code = readFileSync(`${folder}/${file}`, 'utf8');
    for (const [, imported] of code.matchAll(/(?:from|import)"\.\/([\w-]+\.mjs)"/g)) files.add(imported);
  }
  return [...files].map((file) => readFileSync(`${folder}/${file}`, 'utf8'));
}

describe.each(['fetch', 'upsert'])('a cold start of %s', (name) => {
  const folder = resolve(`dist/functions/${name}`);

  test('loads a few files, and of the large parts only the database driver', () => {
    const files = filesLoadedAtStart(folder);
    expect(files.length).toBeGreaterThan(1);
    expect(files.length).toBeLessThan(8);
    expect(partsIn(files)).toEqual(['database']);
  });

  test('does not make Node load undici', () => {
    const script = `await import(${JSON.stringify(`${folder}/index.mjs`)}); console.log(process.moduleLoadList.join());`;
    const loaded = execFileSync(NODE_24, ['--input-type=module', '--eval', script], {
      env: ENVIRONMENT,
      encoding: 'utf8',
    });
    expect(loaded).toContain('NativeModule http');
    expect(loaded).not.toContain('undici');
  });
});

test.each(['admin', 'sweep', 'deliver'])('a cold start of %s loads no expressions', (name) => {
  const parts = partsIn(filesLoadedAtStart(resolve(`dist/functions/${name}`)));
  expect(parts.filter((part) => ['JSONata', 'RE2'].includes(part))).toEqual([]);
});

/** The code of the files that a command loads, and what it prints. */
function loadedBy(...command) {
  const listModules = `import { registerHooks } from 'node:module';
    registerHooks({ load: (url, context, next) => (console.error(url), next(url, context)) });`;
  const args = ['--import', `data:text/javascript,${encodeURIComponent(listModules)}`, 'dist/cli/sluice.js'];
  const { stdout, stderr } = spawnSync(NODE_24, [...args, ...command], { encoding: 'utf8' });
  const files = stderr.match(/^file:.*/gm).map((url) => readFileSync(new URL(url), 'utf8'));
  return { files, parts: partsIn(files), printed: stdout + stderr };
}

describe('the command line', () => {
  const preview = (...more) => loadedBy('preview', 'infra/local/samples/news.rss', '--json', ...more);

  test.each(['news', 'documents'])('previews %s from a few files, with no part that it does not use', (target) => {
    const { files, parts, printed } = preview('--target', target);
    expect(printed).toContain('"title"');
    expect(parts).toEqual(['XML']);
    expect(files.length).toBeLessThan(40);
  });

  test('loads word forms and expressions for a source that has them', () => {
    const config = JSON.stringify({ exclude: ['реклама'], compute: { title: '$uppercase(title)' } });
    expect(preview('--config', config).parts).toEqual(['XML', 'JSONata', 'RE2', 'word forms']);
  });

  test.each([
    ['a preview', ['preview', 'infra/local/samples/news.rss', '--config', '{"maxDocuments":1}'], 'stopped'],
    ['source add', ['source', 'add', 'missing.yaml'], 'missing.yaml'],
    ['run', ['run', 'shop', '--file', 'missing.csv'], 'missing.csv'],
  ])('loads no expressions for %s without any', (_name, command, said) => {
    const { parts, printed } = loadedBy(...command);
    expect(printed.toLowerCase()).toContain(said);
    expect(parts.filter((part) => ['JSONata', 'RE2'].includes(part))).toEqual([]);
  });
});
