import {once} from 'node:events';
import {readdir, readFile} from 'node:fs/promises';
import {createServer, type IncomingMessage, type ServerResponse} from 'node:http';
import type {AddressInfo} from 'node:net';
import {extname, join} from 'node:path';
import {packagePath} from '../system/package.js';

export interface Shop {
  origin: string;
  /** Shows a sale banner on every page from now on: a change for the visual check to catch. */
  startSale(): void;
  close(): Promise<void>;
}

const mediaTypes: Record<string, string> = {
  '.css': 'text/css; charset=utf-8',
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.svg': 'image/svg+xml',
};

/** Each page's file holds its main content, which is served inside `layout.html`. */
const titles = {index: 'Shop', about: 'Studio', checkout: 'Checkout', thanks: 'Thank you'};

/** Serves the demo shop on a free loopback port. */
export async function serveShop(): Promise<Shop> {
  const files = await readShop();
  const server = createServer((request, response) => respond(files, request, response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    startSale: () => void files.set('/season.css', Buffer.from('.sale {display: block}')),
    async close(): Promise<void> {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
  };
}

async function readShop(): Promise<Map<string, Buffer>> {
  const folder = packagePath('dist/demo/shop');
  const files = new Map<string, Buffer>();
  for (const name of await readdir(folder)) {
    files.set(`/${name}`, await readFile(join(folder, name)));
  }
  const layout = String(files.get('/layout.html'));
  files.delete('/layout.html');
  for (const [name, title] of Object.entries(titles)) {
    const content = String(files.get(`/${name}.html`)).trim();
    const page = layout.replace('{{title}}', title).replace('{{content}}', () => content);
    files.set(`/${name}.html`, Buffer.from(page));
  }
  return files;
}

function respond(
  files: Map<string, Buffer>,
  request: IncomingMessage,
  response: ServerResponse,
): void {
  const path = (request.url ?? '').replace(/\?.*/, '').replace(/^\/$/, '/index.html');
  const body = files.get(path);
  if (request.method === 'POST' && path === '/order') {
    response.writeHead(303, {location: '/thanks.html'}).end();
  } else if (body) {
    const type = mediaTypes[extname(path)];
    response.writeHead(200, {'content-type': type, 'cache-control': 'no-store'}).end(body);
  } else {
    response.writeHead(404, {'content-type': 'text/plain'}).end('Not found');
  }
}
