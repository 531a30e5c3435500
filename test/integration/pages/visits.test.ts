import {mkdir, mkdtemp, rm, symlink, writeFile} from 'node:fs/promises';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import {pathToFileURL} from 'node:url';
import {afterAll, beforeAll, describe, expect, test} from 'vitest';
import {citationsOf, useScanner} from '../../support/scan.js';
import {page, useSite} from '../../support/site.js';

const redirect = location => (_request, response) => response.writeHead(302, {location}).end();
const site = useSite({
  '/plain': page('<p>Plain</p>'),
  '/moved': redirect('/plain'),
  '/account': redirect('/session/new'),
  '/session/new': page('<label>Password <input type="password"></label>'),
  '/robots': page('<p>Prove it</p>', {title: 'Solve this CAPTCHA'}),
  '/device': page(
    `<script>document.title = [innerWidth, devicePixelRatio, navigator.webdriver, navigator.language,
      Intl.DateTimeFormat().resolvedOptions().timeZone, JSON.stringify(navigator.userAgentData?.brands)].join(' ')</script>`,
  ),
  '/drawn': page(`<script>
    (function draw(frames) {
      document.title = frames < 20 ? frames : [outerWidth, outerHeight].join(' by ');
      if (frames < 20) requestAnimationFrame(() => draw(frames + 1));
    })(0);
  </script>`),
  '/third-party': page(
    '<img alt="" src="/pages/dot.svg"><img alt="" src="{{other}}/plain"><img alt="" src="/away">',
  ),
  '/away': (_request, response) =>
    response.writeHead(302, {location: `${site.otherOrigin}/moved`}).end(),
  '/lazy': page(
    `<div style="height: 3000px"></div><p id="end">End</p><script>
      new IntersectionObserver(([{isIntersecting}]) => isIntersecting && end.append(document.createElement('input'))).observe(end);
    </script>`,
  ),
  '/fading': page('<p style="animation: in 1.5s">Text</p>', {
    head: '<style>@keyframes in {from, 90% {color: #eee}}</style>',
  }),
  '/remember': page(
    '<script>document.title = localStorage.seen ?? document.cookie ?? ""; localStorage.seen = 1; document.cookie = "seen=1"</script>',
  ),
  '/modal': page(
    '<dialog><button>Accept</button></dialog><script>document.querySelector("dialog").showModal()</script>',
  ),
  '/polling': page('<script>setInterval(() => fetch("/plain"), 100)</script>'),
});
const scan = useScanner();
const quick = {engines: ['htmlcs']};
const hits = path => site.requests.filter(({url}) => url === path);
const titleOf = async job => (await scan({...quick, ...job})).checkpoints[0].title;

describe('retries', () => {
  test('a visit that fails twice is tried a third time', async () => {
    site.routes['/flaky'] = (_request, response) =>
      response.writeHead(hits('/flaky').length < 3 ? 503 : 200).end(page(''));
    const report = await scan({...quick, url: site.url('/flaky')});
    expect(report).toMatchObject({verdict: 'passed', jobData: {visitRejectionCount: 2}});
  });

  test('failFast4xx does not retry a 404', async () => {
    const report = await scan({
      ...quick,
      url: site.url('/nowhere'),
      navigation: {failFast4xx: true},
    });
    expect(hits('/nowhere')).toHaveLength(1);
    expect(report.jobData).toMatchObject({aborted: true, abortedAct: 'none'});
  });

  test('a long Retry-After is not waited for', async () => {
    site.routes['/busy'] = (_request, response) =>
      response.writeHead(429, {'retry-after': '60'}).end('Busy');
    expect((await scan({...quick, url: site.url('/busy')})).jobData.abortMessage).toContain(
      'status429',
    );
    expect(hits('/busy')).toHaveLength(1);
  });

  test('a load state that the job names is loosened at the retry', async () => {
    const navigation = {waitUntil: 'networkidle', timeout: 3000};
    expect((await scan({...quick, url: site.url('/polling'), navigation})).verdict).toBe('passed');
    expect(hits('/polling')).toHaveLength(2);
  });
});

describe('a page other than the one asked for', () => {
  test('is accepted after an ordinary redirect, unless the job is strict', async () => {
    expect((await scan({...quick, url: site.url('/moved')})).verdict).toBe('passed');
    const strict = await scan({...quick, url: site.url('/moved'), strict: true});
    expect(strict.jobData.abortMessage).toContain('badRedirection');
  });

  test('is inconclusive at a login form, unless the flow goes on to fill it in', async () => {
    const stuck = await scan({...quick, url: site.url('/account')});
    expect(stuck.verdict).toBe('inconclusive');
    expect(stuck.verdictReasons[0].message).toContain('login form');
    const acts = [{type: 'text', which: 'password', what: 'x'}];
    expect((await scan({...quick, url: site.url('/account'), acts})).verdict).toBe('passed');
    expect((await scan({...quick, url: site.url('/session/new')})).verdict).toBe('passed');
  });
});

describe('the visitor', () => {
  test('has the default device, and shows no sign of automation', async () => {
    const title = await titleOf({url: site.url('/device')});
    expect(title).toMatch(/^1920 1 false en-US America\/Los_Angeles/);
    expect(title + JSON.stringify(hits('/device').at(-1).headers)).not.toMatch(/headless/i);
    expect(await titleOf({url: site.url('/device'), stealth: false})).toMatch(/^1920 1 true/);
  });

  test('takes its emulation from device.id, which windowOptions override', async () => {
    const device = {
      id: 'Desktop Chrome HiDPI',
      windowOptions: {viewport: {width: 700, height: 500}},
    };
    expect(await titleOf({url: site.url('/device'), device})).toMatch(/^700 2 /);
  });

  test.each([
    [1920, 1080],
    [320, 480],
  ])('draws its frames in a window of %i by %i', async (width, height) => {
    const device = {windowOptions: {viewport: {width, height}}};
    const report = await scan({url: site.url('/drawn'), engines: ['htmlcs'], device});
    expect(report.checkpoints[0].title).toBe(`${width} by ${height}`);
  });

  test('names the scanner to the tested origin alone, also across a redirect', async () => {
    await scan({...quick, url: site.url('/third-party'), scannerId: 'night-run'});
    const since = site.requests.slice(site.requests.findIndex(({url}) => url === '/third-party'));
    const labels = since.map(
      ({headers}) => `${headers.host.split(':')[0]} ${headers['x-yra-scanner']}`,
    );
    expect(new Set(labels)).toEqual(new Set(['127.0.0.1 night-run', 'localhost undefined']));
  });

  test('shares no cookies or storage with the job before', async () => {
    await titleOf({url: site.url('/remember')});
    expect(await titleOf({url: site.url('/remember')})).toBe('');
  });

  test('scrolls through the page on request', async () => {
    expect(citationsOf(await scan({...quick, url: site.url('/lazy')}))).toEqual([]);
    expect(
      citationsOf(await scan({...quick, url: site.url('/lazy'), scroll: true})).join(),
    ).toContain('input[1]');
  });

  test('waits for a transition to end before contrast is measured', async () => {
    expect(citationsOf(await scan({url: site.url('/fading'), engines: ['axe']}))).toEqual([]);
  });

  test('leaves a modal dialog open, and warns of it', async () => {
    const report = await scan({...quick, url: site.url('/modal')});
    expect(report.checkpoints[0].ariaSnapshot).toContain('dialog');
    expect(report.jobData.warnings.join()).toContain('modal dialog');
  });

  test('loads the page once for a launch act and three engines', async () => {
    site.routes['/once'] = page('');
    const acts = [
      {type: 'launch'},
      ...['axe', 'ibm', 'htmlcs'].map(which => ({type: 'test', which, launch: {}})),
    ];
    await scan({url: site.url('/once'), acts});
    expect(hits('/once')).toHaveLength(1);
  });
});

describe('local files', () => {
  let folder: string;
  let env: object;
  const fileUrl = path => pathToFileURL(join(folder, path)).href;
  beforeAll(async () => {
    folder = await mkdtemp(join(tmpdir(), 'dropkerb-files-'));
    env = {DROPKERB_FILE_ROOT: join(folder, 'root')};
    await mkdir(join(folder, 'root'));
    const secret = page('<p style="color: #eee">TOP SECRET</p>');
    await writeFile(join(folder, 'outside.html'), secret);
    await writeFile(join(folder, 'outside.js'), 'document.title = "TOP SECRET"');
    await writeFile(join(folder, 'root/.hidden.html'), secret);
    await symlink(join(folder, 'outside.html'), join(folder, 'root/link.html'));
    await writeFile(join(folder, 'root/inside.js'), 'document.title = "Loaded"');
    await writeFile(
      join(folder, 'root/page.html'),
      page(`<script src="inside.js"></script><script src="../outside.js"></script>
        <iframe title="a" src="../outside.html"></iframe><iframe title="b" src=".hidden.html"></iframe>
        <object aria-label="c" data="link.html"></object><a href="../outside.html">Out</a>
        <a href="../outside.html" target="_blank">Pop</a>`),
    );
  });
  afterAll(() => rm(folder, {recursive: true}));

  test('load only what lies under the file root', async () => {
    for (const acts of [
      [{type: 'link', which: 'out'}],
      [{type: 'link', which: 'pop'}, {type: 'page'}],
    ]) {
      const report = await scan({url: 'file://page.html', acts}, {env});
      expect(report.checkpoints[0].title).toBe('Loaded');
      expect(JSON.stringify(report)).not.toContain('TOP SECRET');
      expect(report.verdict).not.toBe('passed');
    }
  });

  test.each([
    ['outside.html', 'outside DROPKERB_FILE_ROOT'],
    ['root/link.html', 'outside DROPKERB_FILE_ROOT'],
    ['root/.hidden.html', 'hidden file'],
    ['root/', 'folder'],
  ])('%s is refused', async (path, reason) => {
    expect((await scan({url: fileUrl(path)}, {env})).jobData.abortMessage).toContain(reason);
  });

  test('are refused altogether without a file root', async () => {
    expect((await scan({url: fileUrl('root/page.html')})).jobData.abortMessage).toContain(
      'set DROPKERB_FILE_ROOT',
    );
  });
});
