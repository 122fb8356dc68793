import { afterAll } from 'vitest';
import { QUIET } from '../../infra/cli/output.ts';
import { servePage } from '../../infra/local/page-server.ts';
import { Resources } from '../../infra/local/resources.ts';
import { LocalStack } from '../../infra/local/stack.ts';
import { useFolder } from './cli.ts';

/** The local stack and its page, as `sluice start` runs them, but with no clock. */
export async function useAdmin(store, server) {
  const resources = new Resources();
  afterAll(() => resources.close());
  const stack = await LocalStack.start(resources, store, QUIET, useFolder().path);
  if (server) stack.services.network.allowedHosts.push(server.host);
  const link = await servePage(resources, stack.services, 0, 'secret');
  const { origin } = new URL(link);
  const api = async (method, path, body) => {
    const response = await fetch(`${origin}/api${path}`, {
      method,
      headers: { authorization: 'Bearer secret' },
      body: body && JSON.stringify(body),
    });
    return { http: response.status, ...(await response.json()) };
  };
  return { stack, link, origin, api };
}
