import { MINUTE } from '../../shared/base/limits.ts';
import type { Telemetry } from '../../shared/base/telemetry.ts';
import type { Store } from '../../shared/model/store.ts';
import { dueJobs } from '../../shared/store/jobs.ts';
import { openDatabase } from '../local/database.ts';
import type { Resources } from '../local/resources.ts';
import { dataFolder } from '../local/settings.ts';
import type { LocalStack } from '../local/stack.ts';
import { QUIET, say } from './output.ts';

const DEMO_DATABASE = 'sluice_demo';
const LONGEST_WAIT = 2 * MINUTE;

export interface Options {
  json?: boolean | undefined;
  /** Work on the demo's database. */
  demo?: boolean | undefined;
}

/** Sweep finishes an upgrade or a removal, but someone who uses only the command line has no sweep. */
async function finishLeftovers(store: Store): Promise<void> {
  const deadline = Date.now() + LONGEST_WAIT;
  for (const { kind, subject } of await store.jobs
    .find(dueJobs({ kind: { $in: ['removal', 'redaction'] } }))
    .toArray()) {
    if (kind === 'removal')
      await (await import('../../shared/operations/sources/remove.ts')).finishRemoval(store, subject, deadline);
    else {
      const { outsideWorld } = await import('../local/outside.ts');
      await (await import('../../shared/pipeline/redact/stored.ts')).carryOnRedaction(
        { ...outsideWorld(), store },
        deadline,
      );
    }
  }
}

export async function storeFor(resources: Resources, { demo }: Options): Promise<Store> {
  const store = await openDatabase(resources, say, demo ? DEMO_DATABASE : undefined);
  await finishLeftovers(store);
  return store;
}

export async function stackOn(resources: Resources, store: Store, telemetry: Telemetry = QUIET): Promise<LocalStack> {
  const { LocalStack } = await import('../local/stack.ts');
  return LocalStack.start(resources, store, telemetry, dataFolder());
}
