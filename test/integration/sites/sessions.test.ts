import {randomUUID} from 'node:crypto';
import {afterAll, expect, onTestFinished, test} from 'vitest';
import {BrowserPool} from '../../../src/browser/pool.js';
import {checkJob} from '../../../src/intake/read-job.js';
import {Visitor} from '../../../src/run/visitor/visitor.js';
import {instancesOf, settingsFrom, useScanner} from '../../support/scan.js';
import {page, serveSite} from '../../support/site.js';
import {quickly} from '../../support/sites.js';

const scan = useScanner();
const pool = new BrowserPool(settingsFrom());
afterAll(() => pool.close());

const me = '<p id="me">Signed in</p>';
/** Only a visitor who is logged in gets this fault. */
const members = '<img id="members" src="data:," width="9" height="9">';
const form = page('<form method="post"><button>Go</button></form>');
const tokenOf = ({headers}) => headers['x-token'] ?? /sid=([\w-]+)/.exec(headers.cookie)?.[1];

/** A site whose login leads to `/`. `answer` gives every other response. */
async function siteWith(answer, {acts = quickly.acts, navigation = quickly.navigation} = {}) {
  const live = new Set();
  const issue = response => {
    const token = randomUUID();
    live.add(token);
    response.setHeader('set-cookie', `sid=${token}; HttpOnly; Path=/`);
    return token;
  };
  const route = (request, response) =>
    response.end(answer(request.url, live.has(tokenOf(request)), {request, response, live, issue}));
  const site = await serveSite({
    ...Object.fromEntries(['/', '/a', '/b', '/c', '/api'].map(path => [path, route])),
    '/in': (request, response) =>
      request.method === 'POST'
        ? response.writeHead(303, {location: `/#${issue(response)}`}).end()
        : response.end(form),
  });
  onTestFinished(() => site.close());
  const login = {url: site.url('/in'), acts: [{type: 'button', which: 'go'}], verify: '#me'};
  const input = {url: site.url('/'), login, acts, navigation};
  const {job} = await checkJob(input, 'test');
  const signal = new AbortController().signal;
  const visitor = new Visitor(job, {settings: settingsFrom(), pool, signal});
  const outcomeOf = async path => {
    const report = await scan({...input, url: site.url(path)}, {visitor});
    if (report.verdict === 'inconclusive') return report.verdictReasons[0].message;
    return instancesOf(report).some(({element}) => element?.id === 'members') ? 'in' : 'out';
  };
  return {
    live,
    visit: (...paths) => Promise.all(paths.map(outcomeOf)),
    logins: () => site.requests.filter(({method, url}) => method + url === 'POST/in').length,
    visitsTo: path => site.requests.filter(({url}) => url === path).length,
  };
}

const untilIdle = {navigation: {...quickly.navigation, waitUntil: 'networkidle'}};

test('pages that show verify confirm themselves, at the cost of one visit as a stranger', async () => {
  const site = await siteWith((_path, isIn) => page(isIn ? me + members : 'Join us'));
  expect(await site.visit('/a', '/b', '/c')).toEqual(['in', 'in', 'in']);
  expect(site.logins()).toBe(1);
  expect(['/', '/a', '/b', '/c'].map(site.visitsTo).sort()).toEqual([1, 1, 1, 2]);
});

test.each([
  ['a public version', () => page('Join us')],
  ['verify and a notice', path => page(path === '/' ? 'Join us' : `${me} Your session is over`)],
  [
    'a 404',
    (_path, response) => {
      response.statusCode = 404;
      return page('');
    },
  ],
])('a login that ends in %s is noticed at once', async (_sign, stranger) => {
  const site = await siteWith((path, isIn, {response}) => {
    if (!isIn) return stranger(path, response);
    return page(path === '/' || stranger(path, {}).includes(me) ? me + members : members);
  });
  expect(await site.visit('/a')).toEqual(['in']);
  site.live.clear();
  expect(await site.visit('/b', '/c')).toEqual(['in', 'in']);
  expect(site.logins()).toBe(2);
});

test('where strangers are shown verify too, a page is judged by what they do not get', async () => {
  const site = await siteWith((path, isIn) =>
    page(me + (path === '/' ? 'Welcome' : isIn ? members : 'Melden Sie sich an')),
  );
  await site.visit('/');
  for (const path of ['/a', '/b']) {
    site.live.clear();
    expect(await site.visit(path)).toEqual(['in']);
  }
  expect(await site.visit('/c')).toEqual(['in']);
  expect(site.logins()).toBe(3);
});

test("a shell that always shows verify is judged by its data's status", async () => {
  const shell = page(`${me}<script>fetch('/api').then(async answer =>
    answer.ok && me.insertAdjacentHTML('afterend', await answer.text()))</script>`);
  const site = await siteWith((path, isIn, {response}) => {
    if (path !== '/api') return shell;
    response.statusCode = isIn ? 200 : 401;
    return members;
  }, untilIdle);
  expect(await site.visit('/a')).toEqual(['in']);
  site.live.clear();
  expect(await site.visit('/b')).toEqual(['in']);
  expect(site.logins()).toBe(2);
});

test('a flow whose login ends on the way is inconclusive, unless it logged out on purpose', async () => {
  const answer = (path, isIn, {live}) => {
    if (path === '/b') live.clear();
    const links = '<a href="/b">Onward</a> <a href="/b">Log out</a>';
    return page(isIn && path !== '/b' ? me + members + links : 'Join us');
  };
  const outcomes = ['onward', 'log out'].map(async which => {
    const acts = [...quickly.acts, {type: 'link', which}, {type: 'checkpoint', which: 'end'}];
    return (await siteWith(answer, {acts: [...acts, ...quickly.acts]})).visit('/a');
  });
  expect(await Promise.all(outcomes)).toEqual([[expect.stringContaining('lost during')], ['in']]);
});

/** Each token works once, and one that comes again ends the whole session. */
function spend({request, response, live, issue}) {
  const token = tokenOf(request);
  if (live.delete(token)) return issue(response);
  if (token) live.clear();
}

test.each([
  ['the pages alone', quickly.acts],
  ['a flow', [{type: 'link', which: 'again'}, {type: 'checkpoint', which: 'end'}, ...quickly.acts]],
])('a cookie that works once is handed from page to page, with %s', async (_name, acts) => {
  const site = await siteWith(
    (path, _isIn, means) => {
      const isIn = spend(means);
      if (path === '/c') means.response.statusCode = 404;
      return page(isIn ? `${me}${members}<a href="/">Again</a>` : 'Join us');
    },
    {acts},
  );
  expect(await site.visit('/c', '/a', '/b')).toEqual([expect.stringContaining('404'), 'in', 'in']);
  expect(site.logins()).toBe(1);
});

test('so is a token in local storage, also by pages that lack verify', async () => {
  const app = page(`<script>
    const headers = {'x-token': location.hash.slice(1) || localStorage.jeton || ''};
    history.replaceState(null, '', location.pathname);
    fetch('/api', {method: 'POST', headers, credentials: 'omit'}).then(async answer => {
      const token = await answer.text();
      if (!token) return;
      localStorage.jeton = token;
      document.body.innerHTML += '${members}' + (location.pathname === '/' ? '${me}' : '');
    })</script>`);
  const site = await siteWith(
    (path, _isIn, means) => (path === '/api' ? spend(means) : app),
    untilIdle,
  );
  expect(await site.visit('/a', '/b', '/c')).toEqual(['in', 'in', 'in']);
  expect(site.logins()).toBe(1);
});
