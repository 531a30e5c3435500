import {once} from 'node:events';
import {createServer} from 'node:http';
import sirv from 'sirv';
import {madePage} from './made-pages.mjs';

/** Real pages name fonts and scripts on other hosts, which no side may wait for. */
const ownOriginOnly = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:";

/**
 * Serves a folder, and the benchmark's own pages, on one loopback port.
 * @param {string} folder
 * @param {number} latencyMs
 */
export async function serveSites(folder, latencyMs) {
  const serveFile = sirv(folder);
  /** @type {import('node:http').RequestListener} */
  const answer = (request, response) => {
    response.setHeader('content-security-policy', ownOriginOnly);
    response.setHeader('x-dns-prefetch-control', 'off');
    const page = madePage(request.url ?? '');
    if (page) response.setHeader('content-type', 'text/html; charset=utf-8').end(page);
    else serveFile(request, response);
  };
  const server = createServer((request, response) =>
    latencyMs ? setTimeout(answer, latencyMs, request, response) : answer(request, response),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const {port} = /** @type {import('node:net').AddressInfo} */ (server.address());
  return {origin: `http://127.0.0.1:${port}`, close: () => server.close().closeAllConnections()};
}
