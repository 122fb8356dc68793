import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/** Another address for a loopback server, which can be taken away. */
export async function startProxy(port) {
  const sockets = [];
  const server = createServer((client) => {
    const pair = [client, connect(port, '127.0.0.1')];
    for (const socket of pair) sockets.push(socket.on('error', () => {}));
    client.pipe(pair[1]).pipe(client);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    port: server.address().port,
    close() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
