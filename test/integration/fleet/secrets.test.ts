import fs from 'fs-extra';
import {expect, it} from 'vitest';
import {fleet} from '../../support/fleet.js';
import {page, useSite} from '../../support/site.js';
import {linking, quickly, redirect} from '../../support/sites.js';

const [user, password, session, token] = ['marguerite', 'open-sesame', 'c00k1e-jar', 't0ken-4711'];
const form = page(`<form method="post" action="/in"><label>User <input name="user"></label>
  <label>Password <input type="password" name="pw" maxlength="11"></label><button>Go</button></form>`);
const behindLogin = (content: () => string) => (request, response) =>
  request.headers.cookie === `sid=${session}`
    ? response.end(content())
    : redirect('/in')(request, response);
const showsPassword = `<p id="me">Signed in</p><img src="data:,${password}" width="9" height="9">`;
const account = (hrefs: string[]) => behindLogin(() => linking(hrefs, showsPassword));
const site = useSite({
  '/in': (request, response) =>
    site.requests.at(-1).body === `user=${user}&pw=${password}` && request.method === 'POST'
      ? response.writeHead(302, {location: '/', 'set-cookie': `sid=${session}`}).end()
      : response.end(form),
  '/': account([`/${user}/orders`]),
  [`/${user}/orders`]: account([]),
  [`/${user}/listed`]: account([]),
  '/robots.txt': behindLogin(() => ''),
  '/sitemap.txt': behindLogin(() => site.url(`/${user}/listed`)),
  '/keyed': (request, response) =>
    response.writeHead(request.headers['x-key'] === token ? 200 : 403).end(page('')),
});
const loginWith = (what: string) => ({
  url: site.url('/in'),
  acts: [
    {type: 'text', which: 'user', what: '__WHO__'},
    {type: 'text', which: 'password', what},
    {type: 'button', which: 'go'},
  ],
  verify: '#me',
});
const posts = (body: string) => site.requests.filter(one => one.body.endsWith(body)).length;
const keyed = () => ({...quickly, url: site.url('/keyed'), auth: {headers: {'x-key': token}}});

function everythingIn(folder: string): string {
  const names = fs.readdirSync(folder, {recursive: true});
  const files = names.map(name => `${folder}/${name}`).filter(path => fs.statSync(path).isFile());
  return [...names, ...files.map(path => fs.readFileSync(path, 'latin1'))].join();
}

it("logs in once with the workers' own secrets, which reach neither Redis nor the reports", async () => {
  const {shop, worker, watch, traffic} = await fleet();
  const names = {WHO: user, PW: `${password}, which the field cuts short`, WRONG: 'not-sesame'};
  const listed = Object.keys(names).map(name => `${name}@${site.origin}`);
  const env = {...names, DROPKERB_SECRETS: listed.join(), TIMEOUT_MULTIPLIER: '0.5'};
  const workers = await Promise.all([1, 2].map(() => worker(['--concurrency', '2'], env)));
  const pages = {...quickly, url: site.url('/'), crawl: true, sitemap: site.url('/sitemap.txt')};
  const urls = ['/', '/a', '/b', '/c'].map(site.url);
  shop.drop('site.json', {...pages, login: loginWith('__PW__')});
  shop.drop('rejected.json', {...quickly, urls, login: loginWith('__WRONG__')});
  shop.drop('typed.json', {...pages, login: loginWith(password)});
  shop.drop('keyed.json', keyed());
  const watcher = await watch(['--drain']).ended;

  const report = shop.json('reports/raw/site.json');
  expect(report.pages.map(({url, verdict}) => [url, verdict]).sort()).toEqual(
    ['/', '/__WHO__/listed', '/__WHO__/orders'].map(path => [site.url(path), 'failed']),
  );
  expect(shop.read('reports/raw/site.json')).toContain('data:,__PW__');
  expect(shop.json('reports/raw/rejected.json').verdict).toBe('inconclusive');
  expect([posts(`=${password}`), posts('=not-sesame')]).toEqual([1, 1]);
  expect(watcher.stderr).toMatch(/a credential in "auth", .* DROPKERB_FLEET_KEY/);
  expect(watcher.stderr).toContain('a credential in its login');
  const logs = JSON.stringify([watcher, workers.map(({output}) => output)]);
  const shown = traffic() + logs + everythingIn(shop.path('reports'));
  expect(traffic()).toContain('dropkerb::relay');
  expect(traffic()).not.toContain(site.origin);
  expect([user, password, session, token].filter(secret => shown.includes(secret))).toEqual([]);
});

it('sends spelled-out credentials only to workers with the key, and shows no password of Redis', async () => {
  const {shop, url, worker, watch, traffic} = await fleet({password: 'hunter/2-of-redis'});
  const env = {DROPKERB_FLEET_KEY: 'a key of the whole fleet'};
  const [member, stranger] = await Promise.all([worker([], env), worker()]);
  shop.drop('keyed.json', keyed());
  const [watcher, refused] = await Promise.all([
    watch(['--drain'], env).ended,
    shop.run(['watch', '--drain', '--queue', url.replace('hunter', 'gatherer')]),
  ]);

  expect(watcher).toMatchObject({code: 0, stderr: expect.stringContaining('FLEET_KEY differs')});
  expect(refused).toMatchObject({code: 3, stderr: expect.stringContaining('WRONGPASS')});
  expect(member.output.stdout).toContain('keyed: done');
  expect(stranger.output.stdout).not.toContain('keyed');
  expect([token, env.DROPKERB_FLEET_KEY].filter(one => traffic().includes(one))).toEqual([]);
  expect(JSON.stringify([watcher, refused, member.output])).not.toContain('2-of-redis');
});
