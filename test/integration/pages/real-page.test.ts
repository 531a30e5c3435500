import {describe, expect, test} from 'vitest';
import {citationsOf, useScanner} from '../../support/scan.js';
import {page, serveSite, useSite} from '../../support/site.js';

const prose =
  '<p>Our kettles are made of steel, boil a litre in two minutes and last for years.</p>'.repeat(9);
const status =
  (code, body = 'Failed', headers = {}) =>
  (_request, response) =>
    response.writeHead(code, headers).end(body);
const shell = (content, head = '') =>
  page(`<nav><a href="/">Start</a></nav>${content}`, {head, title: 'Tilaukset'});
const turning =
  '<style>i {display: block; width: 30px; height: 30px; border: 3px solid; animation: a 1s infinite} @keyframes a {to {rotate: 1turn}}</style>';
const pulsing =
  '<style>b {display: block; height: 20px; margin: 9px; background: #ddd; animation: b 1s infinite} @keyframes b {to {opacity: .4}}</style>';
const fault = '<img id=fault src=/pages/dot.svg>';
const late = (placeholder, head = '') =>
  shell(
    `<div id="app">${placeholder}</div><script>setTimeout(() => app.innerHTML = '${fault}', 2500)</script>`,
    head,
  );
const idle = '<script>0</script>';

const site = useSite({
  '/down.js': status(500),
  '/down.css': status(503),
  '/orders': status(502),
  '/api/visits': status(500),
  '/hang-up': request => request.socket.destroy(),
  '/never': () => {},
  '/worker.js': 'onconnect = () => {}',
});
const scan = useScanner();
const imageTest = {type: 'test', which: 'axe', rules: ['image-alt']};
const hits = path => site.requests.filter(({url}) => url === path);
let count = 0;
function run(route, {acts = [], ...more}: {acts?: object[]; [name: string]: unknown} = {}) {
  const path = `/case-${++count}`;
  site.routes[path] = route;
  return scan({url: site.url(path), acts: [...acts, imageTest], ...more});
}
function expectDoubt(report, cause) {
  expect(report.verdictReasons[0]?.message).toContain(cause);
  expect(report.verdictReasons[0].message).toContain('"anyPage": true');
  expect(report.verdict).toBe('inconclusive');
}
const requested = report => hits(new URL(report.target.url).pathname).length;

describe('a page that answers 200 is inconclusive if it is', () => {
  test.concurrent.for([
    [
      'named for a status code',
      page(`<p>Huduma haipatikani.</p>${fault}`, {title: 'Hitilafu 503'}),
      'Hitilafu 503',
    ],
    [
      'a maintenance notice',
      page('<p>Zapraszamy wkrótce.</p>', {title: 'Przerwa techniczna'}),
      'maintenance',
    ],
    [
      "a server's own",
      page('<p>This is the default page.</p>', {title: 'Welcome to nginx!'}),
      'default page',
    ],
    [
      'sent with Retry-After',
      status(200, page('<p>Tutarudi.</p>'), {'retry-after': '600'}),
      'Retry-After',
    ],
    [
      'an empty shell after a crash',
      shell('<div id="app"></div><script>start()</script>'),
      'start is not defined',
    ],
    [
      "under a framework's overlay",
      page(`${prose}<vite-error-overlay>Failed</vite-error-overlay>`),
      'Vite',
    ],
    [
      'without its script',
      shell(`${prose}<script src="/down.js"></script>`),
      'down.js answered with status 500',
    ],
    [
      'without its style sheet',
      shell(prose, '<link rel="stylesheet" href="/down.css">'),
      'style sheet',
    ],
    [
      'without its data',
      shell(`${prose}<ul></ul><script>fetch('/hang-up')</script>`),
      'could not be reached',
    ],
  ])('%s', async ([_name, route, cause]) => expectDoubt(await run(route), cause));

  test('what the site serves for a made-up address, which is asked for once', async () => {
    const other = await serveSite(
      new Proxy(
        {},
        {
          get: () => (request, response) =>
            response.end(
              page(`<p>Ukurasa ${request.url} haupo kwenye tovuti hii.</p>`, {title: 'Samahani'}),
            ),
        },
      ),
    );
    const acts = [imageTest, {type: 'url', which: other.url('/bei')}, imageTest];
    const report = await scan({url: other.url('/duka'), acts}).finally(other.close);
    expectDoubt(report, 'an address that does not exist');
    expect(other.requests.filter(({url}) => url.includes('no-such-page'))).toHaveLength(1);
  });
});

describe('a page is tested as ever if it is', () => {
  test.concurrent.for([
    ['about captchas', page(prose, {title: 'CAPTCHA and its alternatives'})],
    ['about 404 pages', page(prose, {title: '404: Page not found'})],
    ['a tiny one with a number', page('<p>Sleeps 2, from 90 euros.</p>', {title: 'Room 404'})],
    [
      'without its counter',
      shell(`${prose}<script>fetch('/api/visits', {method: 'POST'})</script>`),
    ],
    [
      "without another site's widget",
      shell(`${prose}<div id="chat"></div><script src="{{other}}/down.js"></script>`),
    ],
    [
      'without its style sheet for print',
      shell(prose, '<link rel="stylesheet" media="print" href="/down.css">'),
    ],
    ['whole after an uncaught error', shell(`${prose}<script>start()</script>`)],
    [
      'showing a real progress bar',
      shell(`<div role="progressbar" aria-valuenow="60">Step 3</div>${idle}`),
    ],
    ['full, with a small spinner', shell(`${prose}<i></i>${idle}`, turning)],
    [
      'a gallery of spinners',
      shell(`<p>Sizes:</p><i class="s"></i><i class="m"></i><i class="l"></i>${idle}`, turning),
    ],
    ['without a script to replace its spinner', shell('<i></i>', turning)],
  ])('%s', async ([_name, route]) => {
    const report = await run(route);
    expect(report.verdictReasons).toEqual([]);
    expect(report.jobData.warnings).toBeUndefined();
    expect(requested(report)).toBe(1);
  });

  test('an ordinary one, which costs no request of ours', async () => {
    const other = await serveSite({'/kettles': page(prose)});
    await scan({url: other.url('/kettles'), acts: [imageTest]}).finally(other.close);
    expect(other.requests.map(({url}) => url).filter(url => url !== '/favicon.ico')).toEqual([
      '/kettles',
    ]);
  });
});

describe('content is waited for behind', () => {
  test.concurrent.for([
    ['a spinner without ARIA', late('<i></i>', turning)],
    ['a skeleton', late('<b></b><b></b>', pulsing)],
    ['a notice in any language', late('<p>Inapakia…</p>')],
    ['a busy region', late('<div aria-busy="true"></div>')],
    [
      'a spinner in a shadow root',
      late(`<x-y><template shadowrootmode="open">${turning}<i></i></template></x-y>`),
    ],
    [
      'a layer over the page',
      late(`${prose}<div style="position: fixed; inset: 0"><i></i></div>`, turning),
    ],
  ])('%s', async ([_name, route]) => {
    expect(citationsOf(await run(route)).join()).toContain('image-alt failed');
  });

  test.concurrent.for([undefined, 'load'])(
    'until the time limit, with waitUntil %s',
    async waitUntil => {
      const report = await run(shell(`<i></i>${idle}`, turning), {
        navigation: {timeout: 2500, waitUntil},
      });
      expectDoubt(report, 'a spinner stood in place of its content');
    },
  );

  test.concurrent('data that never comes', async () => {
    const route = shell(`<p>Loading…</p><script>fetch('/never')</script>`);
    expectDoubt(await run(route, {navigation: {timeout: 2500}}), 'never did not answer in time');
  });
});

test.concurrent.for([
  ['by default', {}],
  ['while requests are intercepted', {scannerId: 'night'}],
])('a shared worker does not hold its page %s', async ([_name, more]) => {
  const report = await run(page(`${prose}<script>new SharedWorker('/worker.js')</script>`), more);
  expect([report.verdict, report.jobData.warnings]).toEqual(['passed', undefined]);
});

describe('failed data', () => {
  test.concurrent.for(['target', 'url act'])('gets a second try at the %s', async place => {
    const path = `/flaky-${place.length}`;
    site.routes[path] = (_request, response) =>
      response.writeHead(hits(path).length < 2 ? 503 : 200).end(fault);
    const flaky = shell(`<ul id="list"></ul><script>
      fetch('${path}').then(async got => got.ok && (list.outerHTML = await got.text()))</script>`);
    site.routes[`${path}-page`] = flaky;
    const acts = [{type: 'url', which: site.url(`${path}-page`)}];
    const report = await (place === 'target' ? run(flaky) : run(page(prose), {acts}));
    expect(report.verdictReasons.map(({source}) => source)).toEqual(['a11y']);
    expect(hits(path)).toHaveLength(2);
  });

  test.concurrent('is not sent for again by POST', async () => {
    const report = await run(
      shell(`<ul></ul><script>fetch('/orders?post', {method: 'POST'})</script>`),
    );
    expectDoubt(report, 'orders answered with status 502');
    expect(hits('/orders?post')).toHaveLength(1);
  });

  test.concurrent("spoils a flow's later checkpoint, which is not loaded again", async () => {
    const acts = [imageTest, {type: 'button', which: 'more'}, {type: 'checkpoint', which: 'more'}];
    const report = await run(
      shell(`${prose}<button onclick="fetch('/orders?more')">More</button>`),
      {acts},
    );
    expectDoubt(report, 'orders answered with status 502');
    expect([requested(report), hits('/orders?more').length]).toEqual([1, 1]);
  });
});

describe('anyPage tests', () => {
  const form = `<label>Password <input type="password"></label>${fault}`;
  test.concurrent.for([
    ['a 404', status(404, page(fault))],
    ['a 500', status(500, page(fault))],
    ['an error page that answers 200', page(fault, {title: 'Error 500'})],
    ['a bot wall', page(fault, {title: 'Just a moment...'})],
  ])('%s', async ([_name, route]) => {
    const report = await run(route, {anyPage: true});
    expect(report.verdictReasons.map(({source}) => source)).toEqual(['a11y']);
  });

  test.concurrent('a login form that the address leads to', async () => {
    site.routes['/gate'] = page(form);
    const report = await run(status(302, '', {location: '/gate'}), {anyPage: true});
    expect(report.verdictReasons.map(({source}) => source)).toEqual(['a11y']);
  });

  test.concurrent('a blank page', async () => {
    expect((await run('<!doctype html><title>Blank</title>', {anyPage: true})).verdict).toBe(
      'passed',
    );
  });
});
