import {appendFileSync, existsSync, readdirSync} from 'node:fs';
import {dirname} from 'node:path';
import {expect, onTestFinished, test} from 'vitest';
import {warnOnly} from '../../support/scan.js';
import {page, serveSite} from '../../support/site.js';
import {linking, quickly} from '../../support/sites.js';
import {until, workshop} from '../../support/workshop.js';

const faulty = '<img src="data:," width=9 height=9>';
const paths = ['/', '/a', '/held', '/b'];
const watch = ['watch', '--drain', '--concurrency', '1', '--lease', '2'];

/** A crawl in `todo`, whose third page answers only once the gate is open. */
async function heldCrawl(more = {}) {
  const gate = {isOpen: false};
  const site = await serveSite({
    '/': linking(paths),
    '/a': page(faulty),
    '/held': (_, response) => gate.isOpen && response.end(page('')),
    '/b': page(faulty),
  });
  onTestFinished(() => site.close());
  const shop = workshop();
  shop.drop('site.json', {...quickly, url: site.url('/'), crawl: true, ...warnOnly, ...more});
  const visitsTo = path => site.requests.filter(({url}) => url === path).length;
  const folder = () => `reports/runs/site/${shop.runs('site')[0]}`;
  return {
    shop,
    gate,
    folder,
    visits: () => paths.map(visitsTo),
    drafts: () => readdirSync(shop.path('reports/runs')).filter(name => name.startsWith('.')),
    report: () => shop.json(`${folder()}/report.json`),
    async workUntilHeld() {
      const before = visitsTo('/held');
      const worker = shop.start(watch);
      await until(() => visitsTo('/held') > before);
      return worker;
    },
  };
}

const countsOf = ({pages}) => pages.map(({findings}) => findings.counted);

test('a crawl that is stopped, then killed in mid-write, repeats no finished page', async () => {
  const {shop, gate, folder, visits, drafts, report, workUntilHeld} = await heldCrawl({
    maxAttempts: 2,
  });
  await (await workUntilHeld()).stop();
  await (await workUntilHeld()).stop('SIGKILL');
  appendFileSync(shop.path('reports/runs', drafts()[0], 'calls.ndjson'), '{"at":"20');
  gate.isOpen = true;
  expect(await shop.run(watch)).toMatchObject({code: 0, stderr: ''});

  expect(visits()).toEqual([1, 1, 3, 1]);
  expect(countsOf(report())).toEqual([0, 1, 0, 1]);
  const calls = shop
    .read(`${folder()}/calls.ndjson`)
    .trim()
    .split('\n')
    .map(line => JSON.parse(line));
  expect(calls.filter(({kind}) => kind === 'engine')).toHaveLength(4);
  expect([drafts(), existsSync(shop.path(folder(), '.notes'))]).toEqual([[], false]);
});

test('an owner that wakes after its crawl was taken over spoils nothing', async () => {
  const {shop, gate, visits, drafts, report, workUntilHeld} = await heldCrawl();
  const sleeper = await workUntilHeld();
  sleeper.child.kill('SIGSTOP');
  const taker = await workUntilHeld();
  sleeper.child.kill('SIGCONT');
  await until(() => sleeper.output.stderr.includes('taken it over'));
  await Promise.all([sleeper.stop(), taker.stop()]);
  gate.isOpen = true;
  expect((await shop.run(watch)).code).toBe(0);
  expect([visits(), countsOf(report()), drafts()]).toEqual([[1, 1, 3, 1], [0, 1, 0, 1], []]);
});

test('a page on which workers keep dying is given up, and the rest are tested', async () => {
  const {shop, visits, report, workUntilHeld} = await heldCrawl();
  for (let deaths = 0; deaths < 3; deaths++) await (await workUntilHeld()).stop('SIGKILL');
  const {code, stdout} = await shop.run(watch);
  expect([code, visits(), countsOf(report())]).toEqual([2, [1, 1, 3, 1], [0, 1, 1]]);
  expect(stdout).toMatch(/\/held was not tested. 3 workers died/);
});

test('scan crawls a folder of files, and each page has a whole report of its own', async () => {
  const shop = workshop();
  shop.write('site/index.html', linking(['a/', 'gone.html', 'drafts/b.html']));
  shop.write('site/a/index.html', linking(['../'], faulty));
  const flags = [
    '--id',
    'site',
    '--engines',
    'htmlcs',
    '--a11y',
    'fail',
    '--exclude',
    '*/drafts/*',
  ];
  expect((await shop.run(['scan', '--crawl', 'site', ...flags])).code).toBe(1);

  const folder = `reports/runs/site/${shop.runs('site')[0]}`;
  const {pages, skipped} = shop.json(`${folder}/report.json`);
  expect(pages.map(({verdict}) => verdict)).toEqual(['passed', 'failed']);
  expect(skipped.map(({reason}) => reason).sort()).toEqual(['dead-link', 'excluded']);
  const own = `${folder}/${dirname(pages[1].report)}`;
  const {run, target, pictures} = shop.json(`${own}/report.json`);
  expect([`reports/${run.folder}`, target.url]).toEqual([own, pages[1].url]);
  const files = ['report.html', 'calls.ndjson', pictures[0].path];
  expect(files.filter(file => !existsSync(shop.path(own, file)))).toEqual([]);
  expect(shop.list(`${folder}/pages`)).toHaveLength(2);
});

test('vitals and images are checked page by page', async () => {
  const site = await serveSite({'/a': page('<p>One</p>'), '/b': page('<p>Two</p>')});
  onTestFinished(() => site.close());
  const shop = workshop();
  const run = async visual => {
    shop.write('site.json', {
      urls: ['/a', '/b'].map(site.url),
      acts: [{type: 'visual', which: 'top'}, ...quickly.acts],
      execution: {quality: {vitals: {mode: 'fail', lcpMaxMs: 100_000}}},
      visual,
    });
    await shop.run(['run', 'site.json'], {NAV_TIMEOUT: '60000', TIMEOUT_MULTIPLIER: '3'});
    return shop.json('reports/raw/site.json');
  };
  await run({updateBaselines: true});
  expect((await shop.run(['approve', 'site'])).code).toBe(0);
  site.routes['/b'] = page('<p>Changed</p>');
  const {
    pages,
    quality,
    run: {folder},
  } = await run({});
  expect(pages.map(({verdict}) => verdict)).toEqual(['passed', 'failed']);
  const measured = pages.map(({report}) => shop.json(`reports/${folder}/${report}`).quality.vitals);
  expect(measured.map(({evidence}) => evidence[0].url)).toEqual(['/a', '/b'].map(site.url));
  expect(quality.vitals.status).toBe('passed');
  const {diff} = quality.visual.evidence.find(({result}) => result === 'changed');
  expect(existsSync(shop.path('reports', folder, diff.path))).toBe(true);
});
