import {mkdtemp, rm, writeFile} from 'node:fs/promises';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import {afterAll, expect, onTestFinished, test} from 'vitest';
import {locateBrowser} from '../../../src/browser/locate.js';
import {checkJob} from '../../../src/intake/read-job.js';
import {WriteLog} from '../../../src/system/write-log.js';
import {Runner} from '../../../src/worker/runner.js';
import {settingsFrom} from '../../support/scan.js';
import {page, useSite} from '../../support/site.js';
import {quickly} from '../../support/sites.js';

const runner = new Runner(settingsFrom());
runner.pages.count = 1;
afterAll(() => runner.close());

// Tells the server all that it finds, and then leaves as much behind as it can.
const hoarder = `<script>
  const found = {cookie: document.cookie, local: localStorage.length, session: sessionStorage.length, name, history: history.length};
  const hoard = () => {
    document.cookie = 'left=1; SameSite=None; Secure';
    localStorage.left = sessionStorage.left = name = 'left';
  };
  Promise.all([indexedDB.databases(), caches.keys()]).then(async ([databases, stores]) => {
    hoard();
    indexedDB.open('left');
    await caches.open('left');
    fetch('/found?' + new URLSearchParams({...found, databases: databases.length, caches: stores.length}));
  });
  addEventListener('pagehide', () => {
    for (const end = Date.now() + 100; Date.now() < end; );
    hoard();
  });
</script>`;

const site = useSite({
  '/found': '',
  '/hoarder': page(`${hoarder}<iframe title="Other" src="{{other}}/frame"></iframe>`),
  '/frame': page(hoarder),
  '/apart': (_, response) =>
    response.setHeader('cross-origin-opener-policy', 'same-origin').end(page(hoarder)),
  '/sandboxed': (_, response) =>
    response
      .setHeader('content-security-policy', 'sandbox allow-same-origin allow-scripts')
      .end(page(hoarder)),
  '/cached.css': (_, response) => response.setHeader('cache-control', 'max-age=600').end(''),
  '/styled': page('<img src="x.png">', {head: '<link rel="stylesheet" href="/cached.css">'}),
  '/tall': page(`<p style="height: 3000px"><code>${'wide '.repeat(9)}</code></p><script>
    const report = () => fetch('/found?' + document.querySelector('code').getBoundingClientRect().width);
    onload = onkeydown = report;
  </script>`),
  '/strict': (_, response) =>
    response
      .setHeader(
        'content-security-policy',
        "default-src 'none'; require-trusted-types-for 'script'",
      )
      .end(page('<img src="x.png"><input><p id="a">Text</p><p id="a">Text</p>')),
});

async function run(path: string, settings: object, by = runner) {
  site.requests.length = 0;
  const urls = [1, 2, 3].map(number => site.url(`${path}?${number}`));
  const {job} = await checkJob({...settings, urls}, 'site');
  return by.run(job, {
    signal: new AbortController().signal,
    run: {id: 'run', folder: null, worker: 'test'},
    warnings: [],
    baselines: {read: async () => undefined},
    writes: new WriteLog(),
  });
}

const asked = (path: string) => site.requests.filter(({url}) => url.startsWith(path));

test('each page of a job is a new visitor, with the cookies of its auth and no others', async () => {
  await run('/hoarder', {acts: quickly.acts, auth: {cookies: [{name: 'given', value: 'always'}]}});
  const found = asked('/found').map(({url, headers}) => `${headers.host} ${url}`);
  expect(found).toHaveLength(6);
  expect(found.slice(2).toSorted()).toEqual([...found.slice(0, 2), ...found.slice(0, 2)].sort());
  expect(found.join()).not.toContain('left');
  expect(found.filter(line => line.includes('given'))).toHaveLength(3);
});

test.skipIf(process.platform === 'win32')(
  'that holds in a browser that gives each site a process, as Chrome does',
  async () => {
    const folder = await mkdtemp(join(tmpdir(), 'dropkerb-'));
    const path = join(folder, 'chromium');
    const build = await locateBrowser('chromium', undefined, settingsFrom());
    const script = `#!/bin/sh\nexec '${build?.executablePath}' --site-per-process "$@"`;
    await writeFile(path, script, {mode: 0o755});
    const isolating = new Runner(settingsFrom({DROPKERB_BROWSER_PATH: path}));
    isolating.pages.count = 1;
    onTestFinished(() => isolating.close().then(() => rm(folder, {recursive: true})));
    for (const [path, documents] of Object.entries({'/hoarder': 6, '/apart': 3, '/sandboxed': 3})) {
      await run(path, {acts: quickly.acts}, isolating);
      const found = asked('/found').map(({url}) => url);
      expect(found, path).toEqual(Array(documents).fill(found[0]));
    }
  },
);

test('the pages of a job share a cache, and jobs do not', async () => {
  for (const _ of ['first job', 'second job']) {
    await run('/styled', quickly);
    expect(asked('/cached.css')).toHaveLength(1);
  }
});

test.each([
  ['later pages', [{type: 'test', which: 'axe', rules: ['image-alt']}], 3],
  [
    'the page itself',
    [
      {type: 'press', which: 'Shift'},
      {type: 'wait', what: 'selector', which: 'code'},
    ],
    6,
  ],
])('a picture of a whole page leaves the fonts of %s as they were', async (_, acts, reports) => {
  await run('/tall', {imageColor: 2, engines: ['htmlcs'], acts});
  expect(asked('/found')).toHaveLength(reports);
  expect(new Set(asked('/found').map(({url}) => url)).size).toBe(1);
});

test.each([
  ['that measure their vitals', {execution: {quality: {vitals: {mode: 'warn'}}}}],
  [
    'on which the pointer was moved',
    {engines: ['htmlcs'], acts: [{type: 'hover', selector: 'h1'}]},
  ],
])('pages %s each get a new context', async (_, settings) => {
  await run('/styled', {...quickly, ...settings});
  expect(asked('/cached.css')).toHaveLength(3);
});

test("a page's security policy binds the engines no more on later pages than on the first", async () => {
  const engines = ['axe', 'htmlcs', 'ibm', 'aslint'];
  const {findings, pages} = await run('/strict', {navigation: quickly.navigation, engines});
  expect(pages.map(({verdict}) => verdict)).toEqual(['failed', 'failed', 'failed']);
  const [first, ...later] = pages.map((_, position) =>
    findings
      .filter(finding => finding.pages.includes(position))
      .map(({engines}) => JSON.stringify(engines))
      .sort(),
  );
  expect(first.join()).toContain('aslint');
  expect(later).toEqual([first, first]);
});
