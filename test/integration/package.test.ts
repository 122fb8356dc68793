import { cpSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { launch, NODE, NODE_24, useFolder } from '../support/cli.ts';
import { storeForTest } from '../support/database.ts';
import { products } from '../support/feeds.ts';
import { NODE_FOR_CDK } from '../support/synth.ts';

const folder = useFolder();
const at = (...parts) => join(folder.path, ...parts);
const SLOW = 600_000;

async function run(cwd, ...command) {
  const { code, stdout, stderr } = await launch(command, { cwd }).done;
  expect(code, `${command.join(' ')}\n${stdout}\n${stderr}`).toBe(0);
  return stdout;
}

async function install(name, spec) {
  mkdirSync(at(name));
  writeFileSync(at(name, 'package.json'), '{"private": true}');
  await run(at(name), 'npm', 'install', '--prefer-offline', spec);
}

// Installing from git is packing the repository and installing that, so one build shows both ways. It starts from a copy,
// since other tests are using this tree's build.
beforeAll(async () => {
  const files = (await run('.', 'git', 'ls-files', '--cached', '--others', '--exclude-standard')).trim().split('\n');
  for (const file of files.filter(existsSync)) cpSync(file, at('repository', file));
  const git = (...args) =>
    run(
      at('repository'),
      'git',
      '-c',
      'user.name=test',
      '-c',
      'user.email=test@sluice.example',
      '-c',
      'commit.gpgsign=false',
      ...args,
    );
  for (const step of [['init'], ['add', '.'], ['commit', '-m', 'Copy']]) await git(...step);
  const tarball = (await run(at(), 'npm', 'pack', '--prefer-offline', `git+file://${at('repository')}`))
    .trim()
    .split('\n')
    .at(-1);
  await install('tarball', at(tarball));
}, SLOW);

test.each([NODE, NODE_24])('once installed, the CLI and its page work on %s without the CDK', async (node) => {
  const options = { cwd: at('tarball'), env: { MONGODB_URI: (await storeForTest()).uri } };
  const sluice = (...args) => launch([node, at('tarball', 'node_modules/.bin/sluice'), ...args], options);
  const [file, source] = [
    folder.write('shop.json', products([1, 2])),
    folder.write('source.yaml', '{id: shop, type: json}'),
  ];
  expect((await sluice('preview', file, '--json').done).rows).toHaveLength(2);
  await sluice('source', 'add', source).done;
  expect(await sluice('run', 'shop', '--file', file, '--json').done).toMatchObject({ code: 0, rows: [{ added: 2 }] });

  const demo = sluice('demo', '--port', '0');
  const [, origin, token] = await demo.printed(/Open (http:[^#]*)\/#token=(\S+)/);
  const { items } = await (
    await fetch(`${origin}/api/reviews`, { headers: { authorization: `Bearer ${token}` } })
  ).json();
  expect(items.map(({ conflict_type }) => conflict_type)).toEqual(
    expect.arrayContaining(['exact_match', 'exact_synonym_match', 'find_in_synonym', 'similar_name']),
  );
  expect((await fetch(`${origin}/main.js`)).status).toBe(200);
  demo.child.kill('SIGINT');
  expect(await demo.done).toMatchObject({ code: 0, stdout: expect.stringContaining('Тенге укрепился') });
  expect(existsSync(at('tarball', 'node_modules/aws-cdk-lib'))).toBe(false);
});

test("the construct type-checks and synthesizes in a team's own app, as the docs show it", async () => {
  const app = at('app');
  cpSync(at('tarball/node_modules/sluice'), join(app, 'node_modules/sluice'), { recursive: true });
  for (const peer of ['aws-cdk-lib', 'constructs'])
    symlinkSync(resolve('node_modules', peer), join(app, 'node_modules', peer));
  const [, example] = /```ts\n(.*?)```/s.exec(readFileSync('docs/running/deploying.md', 'utf8'));
  const misuse =
    "// @ts-expect-error\nexport const typo: import('sluice').SourceDefinition = { type: 'xml', config: { ulr: '' } };";
  // A .cts file, since CDK's own template is CommonJS.
  writeFileSync(join(app, 'app.cts'), `${example}\n${misuse}`);
  await run(app, resolve('node_modules/.bin/tsc'), '--strict', '--skipLibCheck', '--module', 'nodenext', 'app.cts');
  expect(await launch([...NODE_FOR_CDK, 'app.cjs'], { cwd: app, env: { CDK_OUTDIR: 'out' } }).done).toMatchObject({
    code: 0,
  });

  const resources = Object.values(JSON.parse(readFileSync(join(app, 'out/Ingestion.template.json'), 'utf8')).Resources);
  const ofType = (type) => resources.filter(({ Type }) => Type === type).map(({ Properties }) => Properties);
  expect(ofType('AWS::Lambda::Function').filter(({ VpcConfig }) => VpcConfig)).toMatchObject(
    Array(7).fill({ Environment: { Variables: { SLUICE_MONGODB_SECRET: 'team/atlas' } } }),
  );
  expect(ofType('AWS::CloudWatch::Alarm')[0].AlarmActions).toEqual([{ Ref: expect.stringMatching(/^OnCall/) }]);
  expect(atob(ofType('Custom::SluiceSources')[0].Sources)).toContain('"id":"shop"');
});

test('the JSON Schema of sources.yaml is in the package', () => {
  const { items } = JSON.parse(readFileSync(at('tarball/node_modules/sluice/dist/sources.schema.json'), 'utf8'));
  expect(items).toMatchObject({
    required: ['type'],
    additionalProperties: false,
    properties: { config: { properties: { mode: { enum: ['delta', 'full'] } } } },
  });
});
