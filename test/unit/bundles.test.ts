import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { describe, expect, test } from 'vitest';

const NODE = 'test/runtime/node_modules/node/bin/node';
const ENVIRONMENT = {
  SLUICE_STAGE: 'test',
  SLUICE_QUEUE_URL: 'http://127.0.0.1:9/',
  AWS_REGION: 'us-east-1',
  AWS_EC2_METADATA_DISABLED: 'true',
};

function filesLoadedAtStart(folder) {
  const files = new Set(['index.mjs']);
  for (const file of files) {
    const code = readFileSync(`${folder}/${file}`, 'utf8');
    for (const [, imported] of code.matchAll(/(?:from|import)"\.\/([\w-]+\.mjs)"/g)) files.add(imported);
  }
  return [...files];
}

describe.each(['fetch', 'upsert'])('a cold start of %s', (name) => {
  const folder = resolve(`dist/functions/${name}`);

  test('loads a few files, and no reader', () => {
    const files = filesLoadedAtStart(folder);
    expect(files.length).toBeGreaterThan(1);
    expect(files.length).toBeLessThan(8);
    const code = files.map((file) => readFileSync(`${folder}/${file}`, 'utf8')).join('');
    expect(code).not.toMatch(/tagValueProcessor|SheetJS|relax_column_count/);
  });

  test('does not make Node load undici', () => {
    const script = `await import(${JSON.stringify(`${folder}/index.mjs`)}); console.log(process.moduleLoadList.join());`;
    const loaded = execFileSync(NODE, ['--input-type=module', '--eval', script], {
      env: ENVIRONMENT,
      encoding: 'utf8',
    });
    expect(loaded).toContain('NativeModule http');
    expect(loaded).not.toContain('undici');
  });
});

test('a preview loads no database driver', () => {
  const listModules = `import { registerHooks } from 'node:module';
    registerHooks({ load: (url, context, next) => (console.error(url), next(url, context)) });`;
  const args = ['--import', `data:text/javascript,${encodeURIComponent(listModules)}`, 'dist/cli/sluice.js'];
  const { stdout, stderr } = spawnSync(NODE, [...args, 'preview', 'docs/examples/article.html', '--target', 'news']);
  const files = String(stderr).match(/^file:.*/gm);
  expect(String(stdout)).toContain('title');
  expect(files.filter((url) => readFileSync(new URL(url), 'utf8').includes('MongoServerError'))).toEqual([]);
});
