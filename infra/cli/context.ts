import { MINUTE } from '../../shared/base/limits.ts';
import type { Telemetry } from '../../shared/base/telemetry.ts';
import type { Store } from '../../shared/model/store.ts';
import { finishLeftovers } from '../../shared/operations/jobs/worker.ts';
import { openDatabase } from '../local/database.ts';
import { dataFolder } from '../local/settings.ts';
import type { LocalStack } from '../local/stack.ts';
import { resources } from './opened.ts';
import { QUIET, say } from './output.ts';

const DEMO_DATABASE = 'sluice_demo';
const LONGEST_WAIT = 2 * MINUTE;

export interface Options {
  json?: boolean | undefined;
  /** Work on the demo's database. */
  demo?: boolean | undefined;
}

async function readSecret(name: string): Promise<string> {
  return (await import('../local/outside.ts')).outsideWorld().readSecret(name);
}

export async function storeFor({ demo }: Options): Promise<Store> {
  const store = await openDatabase(resources, say, demo ? DEMO_DATABASE : undefined);
  await finishLeftovers({ store, readSecret }, Date.now() + LONGEST_WAIT);
  return store;
}

export async function stackOn(store: Store, telemetry: Telemetry = QUIET): Promise<LocalStack> {
  const { LocalStack } = await import('../local/stack.ts');
  return LocalStack.start(resources, store, telemetry, dataFolder());
}
