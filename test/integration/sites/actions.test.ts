import {expect, test} from 'vitest';
import {locateBrowser} from '../../../src/browser/locate.js';
import {useCrawling} from '../../support/crawling.js';
import {page} from '../../support/site.js';
import {linking, redirect} from '../../support/sites.js';

const {runner, serve} = useCrawling();
const auth = {cookies: [{name: 'user', value: 'ann'}]};
const secret = 'Zk3v9QxT7bLm2WpR8sYd';
const requested = (site, start) =>
  site.requests.map(({url}) => url).filter(url => url.startsWith(start));
const reasonsOf = ({skipped}) => skipped.map(({reason}) => reason);

test('marks and tokens keep any crawl from a link, and ids do not', async () => {
  const uuid = '0b9e1c52-7d1f-4c3a-9a51-2f6f4e8d7c10';
  const acting = [
    '<a href="/w/1" data-method="delete">A</a>',
    '<a href="/w/2" data-turbo-method="POST">A</a>',
    '<p hx-patch="/w/3"><a href="/w/3">A</a></p>',
    '<p data-confirm="?"><b><a href="/w/4">A</a></b></p>',
    '<a href="/w/5" wire:confirm="?">A</a> <a href="/w/5">Plain</a>',
    `<a href="/w/6" onclick="return confirm('?')">A</a>`,
    '<a href="/w/7" onclick="return varma()">A</a>',
    `<a href="/w/8" onclick="document.forms[0].submit()">A</a>`,
    '<a href="/w/9?_wpnonce=1a2b3c4d5e">A</a>',
    `<a href="/w/10?avain=${secret}">A</a>`,
    `<a href="/w/11/meta-${secret}">A</a>`,
    `<a href="/w/12?k=cookie${secret}">A</a>`,
  ];
  const home = page(
    `${acting.join('')}<script>function varma() { return confirm('?') }</script>
    <form hx-post="/w/0"><input type="hidden" name="avain" value="${secret}">
    <input type="hidden" name="kohde" value="${uuid}"><a href="/item?kohde=${uuid}">Item</a></form>
    <a href="/posts/1" data-method="delete" data-confirm="?">Destroy</a> <a href="/posts/1">Show</a>
    <a href="/methods/delete" rel="nofollow">DELETE</a> <a href="/login?next=/logout">Log in</a>`,
    {head: `<meta name="csrf-token" content="meta-${secret}">`},
  );
  const site = await serve({
    '/': (_, response) => response.setHeader('set-cookie', `k=cookie${secret}; HttpOnly`).end(home),
    ...Object.fromEntries(
      ['/item', '/posts/1', '/methods/delete', '/login'].map(path => [path, page('<p>Text</p>')]),
    ),
  });
  const {report, pages} = await site.run({url: site.url('/'), crawl: true});
  expect(requested(site, '/w/')).toEqual([]);
  expect(reasonsOf(report)).toEqual(acting.map(() => 'action'));
  expect(JSON.stringify(report.skipped)).not.toContain(secret);
  expect(pages).toHaveLength(5);
});

test('with a session, so do words, icons and nofollow, unless the job says to follow', async () => {
  const acting = [
    '<a href="/w/a" rel="noopener nofollow">A</a>',
    '<a href="/w/b">Konto löschen</a>',
    '<a href="/w/c" title="حذف"><i class="icon"></i></a>',
    '<a href="/w/d"><img src="data:," alt="アカウントを削除"></a>',
    '<a href="/w/e"><i class="fa fa-trash-alt"></i></a>',
    '<a href="/w/3/%D1%83%D0%B4%D0%B0%D0%BB%D0%B8%D1%82%D1%8C">A</a>',
    `<a href="/w/f?id=3&k=${secret}">A</a>`,
  ];
  const site = await serve({
    '/': page(`${acting.join('')}<a href="/help/delete" rel="nofollow">Delete</a>`),
    '/help/delete': page('<p>Text</p>'),
  });
  const {report, pages} = await site.run({url: site.url('/'), auth, crawl: {follow: ['/help/*']}});
  expect(requested(site, '/w/')).toEqual([]);
  expect(reasonsOf(report)).toEqual(acting.map(() => 'action'));
  expect(pages).toEqual(['/ passed', '/help/delete passed']);
});

test('nor is a link followed that asks for confirmation in a listener', async () => {
  const site = await serve({
    '/': page(`<a href="/w/1"><b id="own">A</b></a> <a class="ota" href="/w/2">B</a> <a href="/plain">C</a>
      <script>
        own.addEventListener('click', event => confirm('?') || event.preventDefault());
        document.addEventListener('click', event => {
          if (event.target.closest('a') && event.target.matches('.ota')) return confirm('?');
        });
      </script>`),
    '/plain': page('<p>Text</p>'),
  });
  const {report, pages} = await site.run({url: site.url('/'), auth, crawl: true});
  expect([requested(site, '/w/'), reasonsOf(report)]).toEqual([[], ['action', 'action']]);
  expect(pages).toEqual(['/ passed', '/plain passed']);
});

test('no redirect, sitemap or plain link on another page leads to an action', async () => {
  const site = await serve({
    '/map.txt': (_, response) =>
      response.end(['/w/1/delete', '/w/listed'].map(site.url).join('\n')),
    '/': linking(['/a', '/b', '/hop', '/script'], '<a href="/w/listed">Supprimer</a>'),
    '/a': linking(['/w/twice']),
    '/b': page('<a href="/w/twice" data-confirm="?">A</a>'),
    '/hop': redirect('/hop2'),
    '/hop2': redirect('/w/2?csrf=abc'),
    '/script': page('<script>location.replace("/w/logout")</script>'),
  });
  const job = {
    url: site.url('/'),
    sitemap: site.url('/map.txt'),
    auth: {headers: {'X-User': 'ann'}},
    crawl: true,
  };
  const {report, pages} = await site.run(job);
  expect(requested(site, '/w/')).toEqual([]);
  expect(reasonsOf(report).sort()).toEqual(['action', 'action', 'action', 'action', 'logout']);
  expect(site.requests.find(({url}) => url === '/hop2').headers['x-user']).toBe('ann');
  expect([report.verdict, pages.length]).toEqual(['passed', 3]);
});

test('nor does a redirect in a browser that cannot stop one', async ({skip}) => {
  if (!(await locateBrowser('firefox', undefined, runner.settings))) skip();
  const site = await serve({'/': linking(['/hop']), '/hop': redirect('/w/1/delete')});
  const {skipped} = await site.run({url: site.url('/'), auth, crawl: true, browserID: 'firefox'});
  expect([skipped, requested(site, '/w/')]).toEqual([['action /w/1/delete /'], []]);
});

test('bypass reads only pages that the crawl would', async () => {
  const menu = `<nav><a href="/w/a" data-confirm="?">A</a> <a href="/w/b" rel="nofollow">B</a>
    <a href="/w/c">Удалить</a> <a href="/w/c">C</a> <a href="/w/own">D</a> <a href="/hop">E</a>
    <a href="/help/delete">F</a></nav>`;
  const site = await serve({
    '/': `<!doctype html><html lang="en"><title>Loans</title>${menu}<p>Loans</p>`,
    '/hop': redirect('/w/d'),
    '/help/delete': `${menu}<p>Help</p>`,
  });
  const {report} = await site.run({
    url: site.url('/'),
    auth,
    crawl: {maxDepth: 0, exclude: ['/w/own'], follow: ['/help/*']},
    acts: [{type: 'test', which: 'dropkerb', rules: ['bypass']}],
  });
  expect(requested(site, '/w/')).toEqual([]);
  expect(site.visitsTo('/help/delete')).toBe(1);
  expect(report.pages[0].findings.all).toBeGreaterThan(0);
});

const status = code => (_, response) => response.writeHead(code).end(page('<p>No</p>'));
const gate = page('<form action="/enter"><input type="password"><button>Go</button></form>');

test('a link that needs a login is skipped, unless credentials may have expired', async () => {
  const site = await serve({
    '/': linking(['/account', '/401', '/403']),
    '/account': redirect('/gate'),
    '/gate': gate,
    '/401': status(401),
    '/403': status(403),
  });
  const open = await site.run({url: site.url('/'), crawl: true});
  expect(open.skipped).toEqual(['login /401 /', 'login /403 /', 'login /account /']);
  expect(open.report.verdict).toBe('passed');
  expect(['/account', '/401', '/403'].map(site.visitsTo)).toEqual([1, 1, 1]);
  const known = await site.run({url: site.url('/'), crawl: {exclude: ['/40*']}, auth});
  expect(known.report.verdict).toBe('inconclusive');
});

test('a site that shuts the crawl out does not pass as one that needs a login', async () => {
  const site = await serve({
    '/': (request, response) =>
      site.visitsTo('/') > 1 ? status(403)(request, response) : response.end(linking(['/a'])),
    '/a': status(403),
  });
  const {report, skipped} = await site.run({url: site.url('/'), crawl: true});
  expect([report.verdict, skipped]).toEqual(['inconclusive', []]);
});

test('a lost login is not taken for a page that needs another', async () => {
  let isOpen = true;
  const guarded = answer => (request, response) =>
    (isOpen && request.headers.cookie ? answer : redirect('/gate'))(request, response);
  const site = await serve({
    '/gate': gate,
    '/enter': (_, response) => response.writeHead(302, {location: '/', 'set-cookie': 'in=1'}).end(),
    '/': guarded((_, response) => response.end(linking(['/admin'], '<p id="me">Ann</p>'))),
    '/admin': guarded(status(403)),
  });
  const login = {acts: [{type: 'button', which: 'go'}], verify: '#me'};
  const job = {url: site.url('/'), crawl: true, login};
  const kept = await site.run(job);
  expect([kept.report.verdict, ...kept.skipped]).toEqual(['passed', 'login /admin /']);

  site.routes['/admin'] = (request, response) => {
    isOpen = false;
    site.routes['/'] = status(403);
    redirect('/gate')(request, response);
  };
  const lost = await site.run(job);
  expect([lost.report.verdict, ...lost.skipped]).toEqual(['inconclusive']);
});
