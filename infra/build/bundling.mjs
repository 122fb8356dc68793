/**
 * How everything that runs on Node is bundled. What a module imports lazily becomes a file of its own.
 * @type {import('esbuild').BuildOptions}
 */
export const NODE_BUNDLE = {
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  mainFields: ['module', 'main'],
  minify: true,

  legalComments: 'none',
  metafile: true,
  logLevel: 'warning',
  alias: { '@aws-sdk/credential-providers': './infra/build/role-credentials.ts' },
  // CommonJS dependencies call require() for Node's own modules.
  banner: {
    js: "import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);",
  },
};
