import {once} from 'node:events';
import {createServer} from 'node:http';

/** Its one defect shows in a report that the engine really ran. */
const page =
  '<!doctype html><html lang="en"><title>Kerb</title><link rel="icon" href="data:,">' +
  '<main><h1>Kerb</h1><img src="data:," width="9" height="9"></main>';

/** Serves a page for each job on loopback, and counts how often each job starts. */
export async function startSite() {
  /** @type {Map<string, number>} */
  const visits = new Map();
  const server = createServer(({url = ''}, response) => {
    const id = url.slice(1);
    visits.set(id, (visits.get(id) ?? 0) + 1);
    response.writeHead(200, {'content-type': 'text/html'}).end(page);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const {port} = /** @type {import('node:net').AddressInfo} */ (server.address());
  return {
    visits,
    close: () => server.close().closeAllConnections(),
    /** @param {string} id */
    job: id => ({
      url: `http://127.0.0.1:${port}/${id}`,
      navigation: {waitUntil: 'load'},
      acts: [{type: 'test', which: 'axe', rules: ['image-alt']}],
      execution: {quality: {a11y: {mode: 'warn'}}},
    }),
  };
}
