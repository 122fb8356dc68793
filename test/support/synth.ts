import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { launch, NODE } from './cli.ts';

const { context: projectContext } = JSON.parse(readFileSync('cdk.json', 'utf8'));

/** The CDK's validator is WebAssembly, and optimising that takes longer than one synthesis. */
export const NODE_FOR_CDK = [NODE, '--liftoff-only', '--max-semi-space-size=64'];

/** Runs the app as `cdk synth` does, but with no credentials, no PATH and so no Docker. */
export async function synth(folder, context = {}) {
  const env = {
    CDK_OUTDIR: folder,
    CDK_CONTEXT_JSON: JSON.stringify({ ...projectContext, ...context }),
    PATH: '',
    AWS_ACCESS_KEY_ID: '',
    AWS_SECRET_ACCESS_KEY: '',
  };
  const { code, stderr } = await launch([...NODE_FOR_CDK, 'dist/cdk/app.js'], { env }).done;
  const name = context.stage ? `Sluice-${context.stage}` : 'Sluice';
  const template = code === 0 ? JSON.parse(readFileSync(join(folder, `${name}.template.json`), 'utf8')) : undefined;
  return { code, stderr, template };
}

export function resourcesOf(template, type) {
  return Object.entries(template.Resources).flatMap(([id, resource]) =>
    resource.Type === `AWS::${type}` ? [{ id, ...resource, ...resource.Properties }] : [],
  );
}
