import {once} from 'node:events';
import {createServer} from 'node:http';
import type {AddressInfo} from 'node:net';
import {onTestFinished} from 'vitest';

const page = (content: string) =>
  `<!doctype html><html lang="en"><title>Kerb</title><link rel="icon" href="data:,"><main><h1>Kerb</h1>${content}</main>`;

/**
 * Serves a page at every path and counts the visits. `/faulty` has an image with no text
 * alternative, `/missing` is a 404, and paths under `/held` answer only once the gate is open.
 */
export async function gatedSite() {
  const visits: string[] = [];
  let openGate = () => {};
  const gate = new Promise<void>(resolve => {
    openGate = resolve;
  });
  const site = {
    content: '',
    visitsTo: (path: string) => visits.filter(visited => visited === path).length,
    openGate,
    url: (path: string) => `http://127.0.0.1:${(server.address() as AddressInfo).port}${path}`,
    /** About the quickest job there is. */
    job: (path: string, more = {}) => ({
      url: site.url(path),
      navigation: {waitUntil: 'load', timeout: 100_000},
      acts: [{type: 'test', which: 'axe', rules: ['image-alt']}],
      ...more,
    }),
  };
  const server = createServer(async ({url = ''}, response) => {
    visits.push(url);
    if (url.startsWith('/held')) await gate;
    response.writeHead(url === '/missing' ? 404 : 200, {'content-type': 'text/html'});
    response.end(page(url === '/faulty' ? '<img src="data:," width=9 height=9>' : site.content));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return site;
}
