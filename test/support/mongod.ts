import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { attachToMongod } from '../../infra/local/mongod/attach.ts';
import { Resources } from '../../infra/local/resources.ts';

/** One real mongod for the whole run. Each test file has a database of its own on it. */
export default async function setup({ provide }) {
  const folder = await mkdtemp(join(tmpdir(), 'sluice-test-'));
  const resources = new Resources();
  resources.add(() => rm(folder, { recursive: true, force: true }));
  provide('mongodPort', await attachToMongod(resources, folder, console.error));
  return () => resources.close();
}
