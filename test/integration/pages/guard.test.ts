import {once} from 'node:events';
import {createServer as createHttpServer} from 'node:http';
import {createServer as createTlsServer} from 'node:https';
import {createServer} from 'node:net';
import {generate} from 'selfsigned';
import {afterAll, beforeEach, describe, expect, onTestFinished, test, vi} from 'vitest';
import {checkJob} from '../../../src/intake/read-job.js';
import {Runner} from '../../../src/worker/runner.js';
import {runUnstored} from '../../../src/worker/unstored.js';
import {settingsFrom} from '../../support/scan.js';
import {page, serveSite} from '../../support/site.js';

// The resolver is the test's own, so that no question leaves the machine.
const answers = vi.hoisted(() => ({'rebound.test': ['127.0.0.3']}));
vi.mock('node:dns/promises', () => ({
  async lookup(host) {
    if (host === 'far.test') throw new Error(`getaddrinfo ENOTFOUND ${host}`);
    const address = answers[host]?.pop() ?? (/^[\d.]+$/.test(host) ? host : '127.0.0.1');
    return [{address, family: 4}];
  },
}));

async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server.unref().address().port;
}

let knocks = 0;
const inner = await listen(createServer(socket => knocks++ >= 0 && socket.destroy()));

const redirect = to => (_request, response) => response.writeHead(302, {location: to}).end();
const at = name => `http://${name}.test:${inner}/`;
const site = await serveSite({
  '/': page('<p>Fine</p>'),
  '/away': redirect(at('redirect')),
  '/sitemap.xml': redirect(at('sitemap')),
  '/hang-up': request => request.socket.destroy(),
  '/worker.js': `fetch('${at('worker')}').catch(() => {}).then(() => postMessage(1))`,
  '/service.js': `oninstall = event => event.waitUntil(fetch('${at('service')}'))`,
  '/prying': page(`<img alt="" src="http://2130706433:${inner}/"><img alt="" src="/away">
    <img alt="" src="https://secure.test:${inner}/"><img alt="" src="http://localhost:${inner}/">
    <img alt="" src="http://127.0.0.1:${inner}/"><link rel="preconnect" href="${at('early')}">
    <iframe title="Frame" src="${at('frame')}"></iframe>
    <script>
      const heard = (target, name) => new Promise(done => target.addEventListener(name, done));
      Promise.all([
        heard(new WebSocket('ws://socket.test:${inner}/'), 'close'),
        heard(new Worker('/worker.js'), 'message'),
        navigator.serviceWorker.register('/service.js').then(({installing}) => heard(installing, 'statechange')),
      ]).then(() => document.querySelector('h1').append(' has tried all'));
    </script>`),
});
const {port} = new URL(site.origin);
const allowed = `http://site.localhost:${port}`;
afterAll(() => site.close());
beforeEach(() => {
  knocks = 0;
});

function useRunner(settings) {
  const runner = new Runner(settings);
  afterAll(() => runner.close());
  return async input => {
    const {job} = await checkJob({engines: ['htmlcs'], ...input});
    return runUnstored(runner, {job, warnings: []}, {});
  };
}

describe("a server's job", () => {
  const DROPKERB_ALLOW_HOSTS = 'site.localhost,127.0.0.3';
  const scan = useRunner({
    ...settingsFrom({DROPKERB_ALLOW_HOSTS, WAVE_KEY: 'wave-key'}),
    publicOnly: true,
  });

  test.each(['chromium', 'firefox'])(
    'in %s reaches no refused address by any way',
    async browserID => {
      const acts = [{type: 'wait', what: 'body', which: 'has tried all'}];
      const job = {url: `${allowed}/prying`, navigation: {waitUntil: 'load'}, scannerId: 'test'};
      const report = await scan({...job, browserID, acts});
      expect(report.acts[0].result).toMatchObject({found: true});
      for (const name of ['frame', 'secure', 'redirect'])
        expect(report.jobData.warnings.join()).toContain(`${name}.test is at the loopback address`);
      expect(knocks).toBe(0);
    },
  );

  test.each([
    ['a target', {url: `http://0x7f.1:${inner}/`}, '127.0.0.1 is a loopback address'],
    ['a redirect', {url: `${allowed}/away`}, 'redirect.test is at the loopback'],
    ['a sitemap', {sitemap: `${allowed}/sitemap.xml`}, 'sitemap.test is at the loopback'],
    [
      'an engine',
      {url: allowed, acts: [{type: 'test', which: 'wave', url: at('wave')}]},
      'wave.test is at',
    ],
  ])('is told why %s was refused', async (_way, job, message) => {
    const report = await scan(job);
    expect(report.verdict).toBe('inconclusive');
    expect(JSON.stringify(report)).toContain(message);
    expect(knocks).toBe(0);
  });

  test('gains nothing from a name that changes its answer after the check', async () => {
    const report = await scan({url: at('rebound'), navigation: {timeout: 3000}});
    expect(answers['rebound.test']).toEqual([]);
    expect(report.verdict).toBe('inconclusive');
    expect(knocks).toBe(0);
  });
});

describe('through the guard', () => {
  const scan = useRunner(settingsFrom());

  test('pages load over HTTP and HTTPS', async () => {
    const {private: key, cert} = await generate([{name: 'commonName', value: 'site.test'}]);
    const server = createTlsServer({key, cert}, (_request, response) =>
      response.setHeader('content-type', 'text/html').end(page('')),
    );
    onTestFinished(() => server.close());
    const url = `https://site.test:${await listen(server)}/`;
    expect((await scan({url, ignoreHTTPSErrors: true})).verdict).toBe('passed');
    expect((await scan({url: `http://site.test:${port}/`})).verdict).toBe('passed');
  });

  test('a site that cannot be reached is named with the cause', async () => {
    const server = createServer();
    const closed = await listen(server);
    server.close();
    const causes = [
      ['http://far.test/', 'ENOTFOUND'],
      [`http://site.test:${closed}/`, 'ECONNREFUSED'],
      [`https://other.test:${closed}/`, 'ECONNREFUSED'],
      // The guard's word shows that Chromium's own exceptions, link-local among them, are off.
      [`http://localhost.:${closed}/`, 'ECONNREFUSED'],
      [`http://site.test:${port}/hang-up`, 'hung up'],
    ];
    const reports = await Promise.all(causes.map(([url]) => scan({url})));
    expect(reports.map(({jobData}) => jobData.abortMessage)).toEqual(
      causes.map(([, cause]) => expect.stringContaining(cause)),
    );
  });
});

describe("the operator's proxy", async () => {
  const asked: string[] = [];
  const proxy = createHttpServer(({url, headers}, response) => {
    asked.push(`${url} ${headers['proxy-authorization'] ?? 'anonymous'}`);
    response.setHeader('content-type', 'text/html').end(
      page(`<img alt="" src="https://far.test/">
      <img alt="" src="http://near.test:${port}/direct">`),
    );
  }).on('connect', ({url}, socket) => asked.push(url) && socket.destroy());
  const address = `http://user:password@127.0.0.1:${await listen(proxy)}`;
  const scan = useRunner(
    settingsFrom({HTTP_PROXY: address, HTTPS_PROXY: address, NO_PROXY: 'near.test'}),
  );

  test('carries all but the exceptions, and its password is lent to nobody', async () => {
    expect((await scan({url: 'http://far.test/'})).verdict).toBe('passed');
    expect(asked).toEqual(expect.arrayContaining(['http://far.test/ anonymous', 'far.test:443']));
    expect(asked.join()).not.toContain('near.test');
    expect(site.requests.map(({url}) => url)).toContain('/direct');
  });
});
