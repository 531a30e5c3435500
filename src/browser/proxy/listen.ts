import {once} from 'node:events';
import {type AddressInfo, createServer, type Socket} from 'node:net';

/** Gives a function for the port of a server on loopback, which its first successful call starts. */
export function lazyServer(accept: (pausedSocket: Socket) => void): () => Promise<number> {
  let port: Promise<number> | undefined;
  const listen = async (): Promise<number> => {
    const server = createServer({allowHalfOpen: true, noDelay: true, pauseOnConnect: true}, accept);
    await once(server.listen(0, '127.0.0.1').unref(), 'listening');
    server.on('error', () => {});
    return (server.address() as AddressInfo).port;
  };
  return () => {
    port ??= listen().catch(error => {
      port = undefined;
      throw error;
    });
    return port;
  };
}
