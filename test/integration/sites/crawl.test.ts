import {gzipSync} from 'node:zlib';
import {expect, test} from 'vitest';
import {checkJob} from '../../../src/intake/read-job.js';
import {openSeriesHistory} from '../../../src/store/history.js';
import {WriteLog} from '../../../src/system/write-log.js';
import {runUnstored} from '../../../src/worker/unstored.js';
import {useCrawling} from '../../support/crawling.js';
import {page} from '../../support/site.js';
import {linking, quickly, redirect} from '../../support/sites.js';

const {runner, serve} = useCrawling();

const urlset = urls =>
  `<urlset>${urls.map(url => `<url><loc>${url}</loc></url>`).join('')}</urlset>`;

test('a crawl tests each page once, lists the rest, and never logs out', async () => {
  const site = await serve({
    '/robots.txt': 'User-agent: *\nDisallow: /private',
    '/': linking(
      [
        '/a#top',
        '/a?utm_source=x',
        '/old',
        '/index.html',
        '/gone',
        '/private',
        '/away',
        '/away-dead',
        '/file.pdf',
        '/logo.svg',
        '/sign-out',
        '/skip/me',
        '{{other}}/a',
      ],
      `<a href="/bye">Log out</a><script>document.body.append(Object.assign(document.createElement('a'), {href: '/scripted', text: 'More'}))</script>`,
    ),
    '/a': linking(['/', '/bye'], '<img src="data:," width=9 height=9>'),
    '/old': redirect('/new'),
    '/new': linking(['/old']),
    '/scripted': linking(['/new']),
    '/away': (request, response) => redirect(`${site.otherOrigin}/new`)(request, response),
    '/away-dead': (request, response) => redirect(`${site.otherOrigin}/none`)(request, response),
    '/file.pdf': '%PDF-1.4',
    '/logo.svg': '<svg xmlns="http://www.w3.org/2000/svg"/>',
  });
  const events = [];
  const launch = {type: 'launch', target: {url: site.url('/')}};
  const {report, pages, skipped} = await site.run(
    {
      url: site.url('/'),
      auth: {cookies: [{name: 'user', value: 'ann'}]},
      crawl: {exclude: ['/skip/*']},
      acts: [launch, ...quickly.acts],
    },
    event => events.push(event),
  );
  expect(pages).toEqual(['/ passed', '/a failed', '/scripted passed', '/new passed']);
  expect(skipped).toEqual([
    'dead-link /gone /',
    'excluded /skip/me /',
    'logout /bye /',
    'logout /sign-out /',
    'not-html /file.pdf /',
    'not-html /logo.svg /',
    'other-origin /away /',
    'other-origin /away-dead /',
    'robots /private /',
  ]);
  expect(report.verdictReasons).toMatchObject([{effect: 'failed', source: 'a11y'}]);
  expect(report.pages.map(({findings}) => findings.counted)).toEqual([0, 1, 0, 0]);
  expect(['/', '/gone', '/bye', '/sign-out', '/private'].map(site.visitsTo)).toEqual([
    1, 1, 0, 0, 0,
  ]);
  expect(events.map(({event, done}) => done ?? event)).toEqual(['jobStart', 1, 2, 3, 4, 'jobEnd']);
});

test('a page that is named must be reached, and a login form is not the page asked for', async () => {
  const site = await serve({
    '/map.gz': (_, response) =>
      response.end(
        gzipSync(
          urlset([
            ...['/a', '/b', '/gone', '/file.pdf', '/account'].map(site.url),
            `${site.otherOrigin}/a`,
          ]),
        ),
      ),
    '/a': linking(['/unlisted']),
    '/b': page(''),
    '/account': redirect('/login'),
    '/login': page('<img src="data:," width=9 height=9><input type="password">'),
    '/file.pdf': '%PDF-1.4',
  });
  const {report, pages, skipped, reasons} = await site.run({
    urls: [site.url('/b')],
    sitemap: site.url('/map.gz'),
  });
  expect(pages).toEqual(['/b passed', '/a passed', '/gone inconclusive', '/account inconclusive']);
  expect(skipped).toEqual(['not-html /file.pdf', `other-origin ${site.otherOrigin}/a /map.gz`]);
  expect(reasons).toContain('404');
  expect(reasons).toContain('login form');
  expect([report.verdict, report.findings]).toEqual(['inconclusive', []]);
});

test('a sitemap or robots.txt that cannot be read is never a pass', async () => {
  const site = await serve({
    '/': linking(['/a']),
    '/robots.txt': (_, response) => response.writeHead(500).end(),
  });
  const unmapped = await site.run({sitemap: site.url('/none.xml')});
  expect([unmapped.report.verdict, unmapped.pages]).toEqual(['inconclusive', []]);
  expect(unmapped.reasons).toContain('/none.xml could not be read');
  const barred = await site.run({url: site.url('/'), crawl: true});
  expect([barred.report.verdict, barred.pages]).toEqual(['inconclusive', ['/ passed']]);
  expect(barred.reasons).toContain('robots.txt could not be read');
});

test("a job's own caps are listed, and leave the verdict alone", async () => {
  const site = await serve({'/': linking(['/a', '/b']), '/a': linking(['/deep'])});
  const {report, pages, skipped} = await site.run({
    url: site.url('/'),
    crawl: {maxPages: 2, maxDepth: 1},
  });
  expect([report.verdict, ...pages]).toEqual(['passed', '/ passed', '/a passed']);
  expect(skipped).toEqual(['cap /b /', 'cap /deep /a']);
  expect(report.caps.map(({name}) => name)).toEqual(['maxPages', 'maxDepth']);
});

test.each([429, 503])(
  'after a %i the whole host is left alone for as long as it asks',
  async status => {
    runner.pages.count = 1;
    const times = [];
    const answer = (_, response) => {
      if (times.push(performance.now()) === 1) response.writeHead(status, {'retry-after': '2'});
      response.end(page(''));
    };
    const site = await serve({'/a': answer, '/b': answer});
    const jobs = ['/a', '/b'].map(path => site.run({urls: [site.url(path)]}));
    expect((await Promise.all(jobs)).flatMap(({pages}) => pages)).toEqual([
      '/a passed',
      '/b passed',
    ]);
    expect(times).toHaveLength(3);
    expect(times[1] - times[0]).toBeGreaterThanOrEqual(1990);
  },
);

test('pages share the slots with other jobs, which do not wait for the site to end', async () => {
  runner.pages.count = 2;
  const paths = ['/1', '/2', '/3', '/4', '/5', '/6'];
  const held = [];
  let most = 0;
  const hold = (_, response) => {
    most = Math.max(most, held.push(response));
    setTimeout(() => held.shift().end(page('')), 300);
  };
  const site = await serve(Object.fromEntries([...paths, '/single'].map(path => [path, hold])));
  let single: Promise<unknown>;
  const {job} = await checkJob({...quickly, url: site.url('/single')}, 'single');
  await site.run({urls: paths.map(site.url)}, ({event}) => {
    if (event === 'pageEnd') single ??= runUnstored(runner, {job, warnings: []}, {});
  });
  await single;
  const order = site.requests.map(({url}) => url);
  expect(order.indexOf('/single')).toBeLessThan(order.indexOf('/6'));
  expect(most).toBe(2);
});

test('a crawl logs in once, and again when the login is lost on the way', async () => {
  runner.pages.count = 1;
  let session = 0;
  const guarded =
    (links, loses = false) =>
    (request, response) => {
      if (request.headers.cookie !== `session=${session}`)
        return redirect('/gate')(request, response);
      response.end(linking(links, '<p id="me">Signed in</p>'));
      if (loses) session++;
    };
  const site = await serve({
    '/gate': page('<form action="/enter"><input type="password"><button>Go</button></form>'),
    '/enter': (_, response) =>
      response.writeHead(302, {location: '/', 'set-cookie': `session=${session}`}).end(),
    '/': guarded(['/a', '/b']),
    '/a': guarded([], true),
    '/b': guarded([]),
  });
  const login = {acts: [{type: 'button', which: 'go'}], verify: '#me'};
  const {pages} = await site.run({url: site.url('/'), crawl: true, login});
  expect(pages).toEqual(['/ passed', '/a passed', '/b passed']);
  expect(site.requests.filter(({url}) => url.startsWith('/enter'))).toHaveLength(2);
});

test('an unforeseen error on one page costs only that page', async () => {
  const site = await serve({'/a': page(''), '/bad': page(''), '/end': page('')});
  const acts = [{type: 'url', which: site.url('/end')}, ...quickly.acts];
  const {job} = await checkJob({...quickly, urls: ['/bad', '/a'].map(site.url), acts}, 'site');
  const past = await openSeriesHistory({reportsDir: runner.settings.reportsDir}, job, 'run');
  past.recall = key => (key.includes('bad') ? JSON.parse('{') : undefined);
  const report = await runner.run(job, {
    signal: new AbortController().signal,
    run: {id: 'run', folder: null, worker: 'test'},
    warnings: [],
    baselines: {read: async () => undefined},
    writes: new WriteLog(),
    past,
  });
  expect(report.pages).toMatchObject([{url: site.url('/a'), verdict: 'passed'}]);
  expect(report.verdict).toBe('inconclusive');
  expect(report.verdictReasons[0].message).toContain('/bad was not tested. A fault in dropkerb');
});
