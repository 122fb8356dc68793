// Bundles the benchmark and its contestants as the product is bundled, then runs it on Lambda's Node.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { build } from 'esbuild';
import { NODE_BUNDLE } from '../../infra/build/bundling.mjs';

const programs = ['main.ts', ...readdirSync('test/bench/contestants').map((name) => `contestants/${name}`)];
await Promise.all(
  programs.map((name) => build({ ...NODE_BUNDLE, entryPoints: [`test/bench/${name}`], outdir: 'dist/bench' })),
);
const { status } = spawnSync(
  'test/runtime/node_modules/node/bin/node',
  ['dist/bench/main.js', ...process.argv.slice(2)],
  { stdio: 'inherit' },
);
process.exit(status ?? 1);
