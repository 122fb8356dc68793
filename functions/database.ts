import { failure } from '../shared/base/errors.ts';
import { MINUTE } from '../shared/base/limits.ts';
import type { Store } from '../shared/model/store.ts';
import { openStore } from '../shared/operations/open.ts';
import { readAwsSecret } from './aws/secrets.ts';
import { required } from './environment.ts';

const SECRET_CACHE = 5 * MINUTE;

let current: { uri: string; store: Store } | undefined;
let checkedAt = 0;

/** The secret is the connection string itself, or what the console makes of one key and its value. */
async function readUri(): Promise<string> {
  const name = required('SLUICE_MONGODB_SECRET');
  const secret = (await readAwsSecret(name)).trim();
  const quoted = /"mongodb(?:\+srv)?:(?:[^"\\]|\\.)*"/.exec(secret)?.[0];
  const uri: string = quoted && !secret.startsWith('mongodb') ? JSON.parse(quoted) : secret;
  if (/^mongodb(?:\+srv)?:\/\//.test(uri)) return uri;
  throw failure('no_connection_string', { name });
}

/** One client for each container. A rotated secret is picked up within minutes, and at once if a connection is refused. */
export async function database(): Promise<Store> {
  if (current && Date.now() - checkedAt < SECRET_CACHE) return current.store;
  const uri = await readUri();
  if (current?.uri !== uri) {
    const store = await openStore(uri);
    const distrust = (): void => {
      checkedAt = 0;
    };
    // A changed password shows as the first of these, and a changed host as the second.
    store.client.on('connectionCheckOutFailed', distrust).on('serverHeartbeatFailed', distrust);
    await current?.store.client.close();
    current = { uri, store };
  }
  checkedAt = Date.now();
  return current.store;
}
