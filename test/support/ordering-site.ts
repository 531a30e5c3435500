import {once} from 'node:events';
import {createServer, type ServerResponse} from 'node:http';
import type {AddressInfo} from 'node:net';
import {extname} from 'node:path';
import {onTestFinished} from 'vitest';
import {WebSocketServer} from 'ws';

const types = {'.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml'};

/**
 * A site that notes all that reaches it: `POST /path` for a request, and `WS message` for a socket
 * message, which it echoes. `{{api}}` in a page is another host of it, and `{{socket}}` its socket.
 * Paths under `/held` answer only once they are released.
 */
export async function orderingSite(pages: Record<string, string | ((response) => unknown)>) {
  const heard: string[] = [];
  const held: ServerResponse[] = [];
  let isReleased = false;
  const server = createServer(({method, url = ''}, response) => {
    heard.push(`${method} ${url}`);
    const {pathname} = new URL(url, origin);
    response.setHeader('content-type', types[extname(pathname)] ?? 'text/html; charset=utf-8');
    response.setHeader('access-control-allow-origin', '*');
    const content = pages[pathname] ?? '';
    if (pathname.startsWith('/held') && !isReleased) held.push(response);
    else if (typeof content === 'function') content(response);
    else response.end(content.replaceAll('{{api}}', api).replaceAll('{{socket}}', socket));
  });
  const sockets = new WebSocketServer({server}).on('connection', client => {
    client.on('error', () => {}).send('<p>Connected</p>');
    client.on('message', message => {
      heard.push(`WS ${message}`);
      client.send(`<p>Got ${message}</p>`);
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const {port} = server.address() as AddressInfo;
  const [origin, api, socket] = ['http://127.0.0.1', 'http://localhost', 'ws://localhost'].map(
    host => `${host}:${port}`,
  );
  onTestFinished(() => {
    for (const client of sockets.clients) client.terminate();
    server.close().closeAllConnections();
  });
  return {
    heard,
    url: (path: string) => `${origin}${path}`,
    count: (part: string) => heard.filter(line => line.includes(part)).length,
    release() {
      isReleased = true;
      for (const response of held.splice(0)) response.end();
    },
  };
}
