import {readFile} from 'node:fs/promises';
import {createServer, type IncomingMessage, type ServerResponse} from 'node:http';
import type {AddressInfo} from 'node:net';
import {extname} from 'node:path';
import {text} from 'node:stream/consumers';
import {afterAll, beforeAll} from 'vitest';

export type Route = string | ((request: IncomingMessage, response: ServerResponse) => unknown);

const types = {
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.pdf': 'application/pdf',
  '.svg': 'image/svg+xml',
};

/** A whole page that the engines find nothing wrong with, around the given content. */
export function page(content, {head = '', title = 'Fixture'} = {}) {
  return `<!doctype html><html lang="en"><head><meta charset="utf-8"><title>${title}</title>${head}</head>
<body><main><h1>${title}</h1>${content}</main></body></html>`;
}

/**
 * Serves routes, and behind them `test/fixtures`, on loopback. `otherOrigin` is the same server
 * under another site's name; `{{other}}` in a page stands for it.
 */
export async function serveSite(routes: Record<string, Route> = {}) {
  const requests: {
    method: string;
    url: string;
    headers: IncomingMessage['headers'];
    body: string;
  }[] = [];
  const server = createServer(async (request, response) => {
    const {method = '', url = '', headers} = request;
    requests.push({method, url, headers, body: await text(request).catch(() => '')});
    const {pathname} = new URL(url, 'http://local');
    response.setHeader('content-type', types[extname(pathname)] ?? 'text/html; charset=utf-8');
    const fixture = new URL(`../fixtures${pathname}`, import.meta.url);
    const route = routes[pathname] ?? (await readFile(fixture, 'utf8').catch(() => undefined));
    if (typeof route === 'function') route(request, response);
    else if (route === undefined) response.writeHead(404).end(page('<p>Not found</p>'));
    else response.end(route.replaceAll('{{other}}', otherOrigin));
  });
  await new Promise<void>(listening => server.listen(0, '127.0.0.1', listening));
  const {port} = server.address() as AddressInfo;
  const origin = `http://127.0.0.1:${port}`;
  const otherOrigin = `http://localhost:${port}`;
  return {
    origin,
    otherOrigin,
    requests,
    routes,
    url: path => `${origin}${path}`,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

/** A site that lasts for the tests of one file. */
export function useSite(routes: Record<string, Route> = {}) {
  const site = {} as Awaited<ReturnType<typeof serveSite>>;
  beforeAll(async () => {
    Object.assign(site, await serveSite(routes));
  });
  afterAll(() => site.close());
  return site;
}
