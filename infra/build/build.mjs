import { cp, rm } from 'node:fs/promises';
import { build } from 'esbuild';
import { NODE_BUNDLE } from './bundling.mjs';

const FUNCTIONS = ['fetch', 'upsert', 'sweep', 'admin', 'deploy'];
const PAGE = 'dist/functions/admin/page';

await rm('dist', { recursive: true, force: true });
await Promise.all([
  build({
    entryPoints: ['main.tsx', 'index.html', 'icon.svg'].map((name) => `functions/admin/page/${name}`),
    outdir: PAGE,
    bundle: true,
    minify: true,
    format: 'esm',
    target: 'es2022',
    charset: 'utf8',
    loader: { '.html': 'copy', '.svg': 'copy' },
    metafile: true,
  }),
  build({
    ...NODE_BUNDLE,
    entryPoints: { sluice: 'infra/cli/sluice.ts', keeper: 'infra/local/mongod/keeper.ts' },
    outdir: 'dist/cli',
  }),
  build({
    ...NODE_BUNDLE,
    entryPoints: ['infra/aws/index.ts', 'infra/aws/app.ts'],
    outdir: 'dist/cdk',
    minify: false,
    external: ['aws-cdk-lib', 'constructs', 'cdk-nag'],
  }),
  ...FUNCTIONS.map((name) =>
    build({
      ...NODE_BUNDLE,
      target: 'node24',
      entryPoints: { index: `functions/${name}/lambda.ts` },
      outdir: `dist/functions/${name}`,
      outExtension: { '.js': '.mjs' },
    }),
  ),
]);
await cp('infra/local/samples', 'dist/samples', { recursive: true });
