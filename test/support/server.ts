import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterAll } from 'vitest';

/** A loopback server. A route is a body, `{ status, headers, body }`, or a function that answers by itself. */
async function startServer() {
  const routes = new Map();
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request);
    const route = routes.get(request.url) ?? routes.get(request.url.split('?')[0]) ?? { status: 404 };
    if (typeof route === 'function') return route(request, response);
    const {
      status = 200,
      headers = {},
      body = '',
    } = typeof route === 'string' || Buffer.isBuffer(route) ? { body: route } : route;
    const isUnchanged = headers.etag && headers.etag === request.headers['if-none-match'];
    response.writeHead(isUnchanged ? 304 : status, headers).end(isUnchanged ? undefined : body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const host = `127.0.0.1:${server.address().port}`;
  return {
    host,
    requests,
    url: (path) => `http://${host}${path}`,
    serve(path, route) {
      routes.set(path, route);
      return this.url(path);
    },
    close: () => server.close().closeAllConnections(),
  };
}

export async function useServer() {
  const server = await startServer();
  afterAll(server.close);
  return server;
}

/** Lets requests through to these servers alone, and asks no real resolver. */
export function networkFor(...servers) {
  return { allowedHosts: servers.map(({ host }) => host), resolve: () => Promise.reject(new Error('no DNS in tests')) };
}
