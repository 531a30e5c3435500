import {createServer} from 'node:https';
import {generate} from 'selfsigned';
import {afterAll, beforeEach, describe, expect, test} from 'vitest';
import {BrowserPool} from '../../../src/browser/pool.js';
import {checkJob} from '../../../src/intake/read-job.js';
import {Visitor} from '../../../src/run/visitor/visitor.js';
import {settingsFrom, useScanner} from '../../support/scan.js';
import {page, useSite} from '../../support/site.js';

const sessions = new Set();
const redirect = (response, location, headers = {}) =>
  response.writeHead(302, {location, ...headers}).end();
const isIn = request => sessions.has(/sid=(\w+)/.exec(request.headers.cookie)?.[1]);
const account = page('<p id="me">Signed in</p>', {title: 'Account'});
const form = page(
  '<form method="post" action="/idp"><label>Password <input type="password" name="pw"></label><button>Go</button></form>',
  {title: 'Gate'},
);
const site = useSite({
  '/account': (request, response) =>
    isIn(request) ? response.end(account) : redirect(response, `${site.otherOrigin}/idp`),
  '/in-place': (request, response) => response.end(isIn(request) ? account : form),
  '/denied': (request, response) => response.writeHead(isIn(request) ? 200 : 401).end(account),
  '/either': (request, response) =>
    response.end(isIn(request) ? account : page('', {title: 'Public'})),
  '/admins-only': (_request, response) => redirect(response, `${site.otherOrigin}/idp`),
  '/idp': (request, response) =>
    request.method === 'POST' && site.requests.at(-1).body === 'pw=open-sesame'
      ? redirect(response, site.url('/callback'))
      : response.end(form),
  '/callback': (_request, response) => {
    const id = `s${site.requests.length}`;
    sessions.add(id);
    redirect(response, '/account', {'set-cookie': `sid=${id}; HttpOnly`});
  },
  '/mirror': (request, response) =>
    response.end(
      page(`<p>${request.headers.authorization} ${request.headers['x-key']} ${request.headers.cookie}</p>
        <img alt="" src="{{other}}/third"><img alt="" src="/hop"><script>document.title = localStorage.token</script>`).replace(
        '{{other}}',
        site.otherOrigin,
      ),
    ),
  '/hop': (_request, response) => redirect(response, `${site.otherOrigin}/third`),
  '/third': '',
});
const scan = useScanner();
const pool = new BrowserPool(settingsFrom());
afterAll(() => pool.close());
beforeEach(() => {
  site.requests.length = 0;
});

const login = {
  acts: [
    {type: 'text', which: 'password', what: '__PW__'},
    {type: 'button', which: 'go'},
  ],
  verify: '#me',
};
const env = (password = 'open-sesame') => ({
  DROPKERB_SECRETS: `PW@${site.otherOrigin}`,
  PW: password,
});
const logins = () => site.requests.filter(({method}) => method === 'POST').length;

/** One visitor, and a function that scans a page as it, as the pages of a site are scanned. */
async function visitorOf(input, variables = {}) {
  const {job} = await checkJob(input, 'test');
  const visitor = new Visitor(job, {
    settings: settingsFrom(variables),
    pool,
    signal: new AbortController().signal,
  });
  const visit = path =>
    scan({...input, url: site.url(path), engines: ['htmlcs']}, {visitor, env: variables});
  return {visitor, visit};
}

describe('login', () => {
  const job = () => ({url: site.url('/account'), login, navigation: {failFast4xx: true}});

  test('runs once, through another origin, and serves pages, replays and plain requests', async () => {
    const {visitor, visit} = await visitorOf({...job(), isolation: 'browser'}, env());
    const reports = await Promise.all(['/account', '/in-place'].map(visit));
    expect(reports).toMatchObject(
      Array(2).fill({verdict: 'passed', checkpoints: [{title: 'Account'}]}),
    );
    expect((await visitor.fetch(site.url('/denied'))).status).toBe(200);
    expect(logins()).toBe(1);
    expect(JSON.stringify(reports)).not.toContain('open-sesame');
  });

  test('that is lost is renewed once for all pages, however the site shows the loss', async () => {
    const {visit} = await visitorOf(job(), env());
    await visit('/either');
    for (const paths of [['/account', '/in-place', '/denied'], ['/either']]) {
      const before = logins();
      sessions.clear();
      const reports = await Promise.all(paths.map(visit));
      expect(reports.map(({checkpoints}) => checkpoints?.[0].title)).toEqual(
        paths.map(() => 'Account'),
      );
      expect(logins() - before).toBe(1);
    }
  });

  test('that holds is not repeated for a page that wants another, and the form is not tested in its place', async () => {
    const report = await (await visitorOf(job(), env())).visit('/admins-only');
    expect(report).toMatchObject({
      verdict: 'inconclusive',
      findings: [],
      acts: [{data: {prevented: true}}],
    });
    expect(logins()).toBe(1);
  });

  test('that is rejected is not tried again', async () => {
    const {visit} = await visitorOf(job(), env('wrong-guess'));
    for (const report of [await visit('/account'), await visit('/in-place')]) {
      expect(report).toMatchObject({
        verdict: 'inconclusive',
        jobData: {abortMessage: expect.stringContaining('rejected')},
      });
    }
    expect(logins()).toBe(1);
  });
});

describe('auth', () => {
  const auth = () => ({
    basic: {username: 'reviewer', password: '__PW__'},
    headers: {'X-Key': 'header-key-1'},
    cookies: [{name: 'pass', value: 'cookie-key-2'}],
    storageState: {
      cookies: [{name: 'other', value: 'foreign-key-3', domain: 'localhost'}],
      origins: [{origin: site.origin, localStorage: [{name: 'token', value: 'stored-key-4'}]}],
    },
  });
  const variables = () => ({DROPKERB_SECRETS: `PW@${site.origin}`, PW: 'basic-key-0'});
  const credentialsSent = host =>
    site.requests
      .filter(({headers, url}) => headers.host.startsWith(host) && url !== '/favicon.ico')
      .map(({headers}) =>
        [headers.authorization, headers['x-key'], headers.cookie].join(' ').trim(),
      );
  const all = `Basic ${btoa('reviewer:basic-key-0')} header-key-1 pass=cookie-key-2`;

  test.each(['chromium', 'firefox'])(
    'goes to the target alone in %s, and appears in no report',
    async browserID => {
      const report = await scan(
        {url: site.url('/mirror'), auth: auth(), browserID, engines: ['htmlcs']},
        {env: variables()},
      );
      expect(credentialsSent('127.0.0.1')).toEqual([all, all]);
      expect(new Set(credentialsSent('localhost'))).toEqual(new Set(['']));
      expect(report.checkpoints[0].title).toBe('__HIDDEN__');
      expect(JSON.stringify(report)).not.toMatch(/-key-\d|reviewer|cmV2aWV3ZXI/);
    },
  );

  test('goes to the target alone in plain requests too', async () => {
    const {visitor} = await visitorOf({url: site.url('/mirror'), auth: auth()}, variables());
    expect((await visitor.fetch(site.url('/hop'))).url).toBe(`${site.otherOrigin}/third`);
    expect([credentialsSent('127.0.0.1'), credentialsSent('localhost')]).toEqual([[all], ['']]);
  });

  test('with a placeholder that is not allowed opens no page', async () => {
    const report = await scan({url: site.url('/mirror'), auth: auth()});
    expect(report.jobData.abortMessage).toContain('DROPKERB_SECRETS');
    expect(site.requests).toEqual([]);
  });
});

test('block refuses a host, also behind a redirect', async () => {
  const job = {url: site.url('/mirror'), block: ['localhost']};
  const {visitor, visit} = await visitorOf(job);
  expect((await visit('/mirror')).verdict).toBe('passed');
  await expect(visitor.fetch(site.url('/hop'))).rejects.toThrow('block list');
  const asked = site.requests.map(({url}) => url).filter(url => !url.includes('no-such-page'));
  expect(asked).toEqual(['/mirror', '/hop', '/hop']);
});

test('a self-signed site is trusted only with ignoreHTTPSErrors', async () => {
  const {private: key, cert} = await generate([{name: 'commonName', value: '127.0.0.1'}]);
  const server = createServer({key, cert}, (_request, response) =>
    response.setHeader('content-type', 'text/html').end(page('')),
  );
  await new Promise(listening => server.listen(0, '127.0.0.1', listening));
  const job = {url: `https://127.0.0.1:${server.address().port}/`, engines: ['htmlcs']};
  const trusting = {...job, ignoreHTTPSErrors: true};

  expect((await scan(job)).jobData.abortMessage).toContain('ERR_CERT');
  await expect((await visitorOf(job)).visitor.fetch(job.url)).rejects.toThrow('self-signed');
  expect((await scan(trusting)).verdict).toBe('passed');
  expect((await (await visitorOf(trusting)).visitor.fetch(job.url)).status).toBe(200);
  server.close();
});
