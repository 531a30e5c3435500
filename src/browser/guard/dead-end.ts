import {once} from 'node:events';
import {type AddressInfo, createServer} from 'node:net';

let port: Promise<number> | undefined;

/** The port of a proxy that hangs up on everyone. It is held, so that nothing else can listen there. */
export function deadEndPort(): Promise<number> {
  port ??= listen().catch(error => {
    port = undefined;
    throw error;
  });
  return port;
}

async function listen(): Promise<number> {
  const server = createServer(socket => socket.destroy());
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  server.on('error', () => {});
  return (server.address() as AddressInfo).port;
}
