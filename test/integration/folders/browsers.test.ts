import {once} from 'node:events';
import {mkdirSync, readdirSync} from 'node:fs';
import {describe, expect, onTestFinished, test} from 'vitest';
import {commandOf, Processes, signalAll} from '../../../scripts/chaos/processes.mjs';
import {locateBrowser} from '../../../src/browser/locate.js';
import {ProcessReaper} from '../../../src/browser/process-reaper.js';
import {RunningBrowser} from '../../../src/browser/running-browser.js';
import {gatedSite} from '../../support/gated-site.js';
import {until, workshop} from '../../support/workshop.js';

async function setUp() {
  const [shop, site] = [workshop(), await gatedSite()];
  const TMPDIR = shop.path('temp');
  mkdirSync(TMPDIR);
  const processes = new Processes(`TMPDIR=${TMPDIR}`);
  onTestFinished(() => signalAll(processes.list(), 'SIGKILL'));
  const start = (...args: string[]) => shop.start(args, {TMPDIR});
  return {shop, site, processes, start, leftFiles: () => readdirSync(TMPDIR)};
}

describe.runIf(process.platform === 'linux')('a browser', () => {
  test('that is killed has its jobs run again, unless one allows no second attempt', async () => {
    const {shop, site, processes, start} = await setUp();
    shop.drop('again.json', site.job('/held-again', {retries: 0}));
    shop.drop('once.json', site.job('/held-once', {maxAttempts: 1}));
    const drain = start('watch', '--drain', '--concurrency', '2');
    await until(() => site.visitsTo('/held-again') && site.visitsTo('/held-once'));

    signalAll(processes.browserOf(drain.child.pid), 'SIGKILL');
    site.openGate();
    await drain.ended;

    expect(shop.json('reports/raw/again.json')).toMatchObject({verdict: 'passed'});
    expect([site.visitsTo('/held-once'), shop.runs('once')]).toEqual([1, []]);
    expect(shop.read('jobs/failed/once.json.reason.txt')).toContain('its browser died');
  });

  test.for(['chromium', 'firefox'])(
    'that is stopped ends with its killed worker, and leaves no files: %s',
    async (browserID, {skip}) => {
      const {shop, site, processes, start, leftFiles} = await setUp();
      skip(!(await locateBrowser(browserID, undefined, {})));
      shop.drop('a.json', site.job('/held', {browserID}));
      const worker = start('watch', '--drain');
      await until(() => site.visitsTo('/held'));
      const all = processes.list();
      const leader = all.find(
        ({pid, parent}) =>
          parent === worker.child.pid && commandOf(pid).includes(`${browserID}dev`),
      );
      const browsers = all.filter(({group}) => group === leader?.pid);
      expect(browsers).not.toEqual([]);

      signalAll(browsers, 'SIGSTOP');
      await worker.stop('SIGKILL');

      await until(() => processes.list().length === 0);
      expect(leftFiles()).toEqual([]);
    },
  );

  test('that went down with its whole host is cleared up by the next', async () => {
    const {shop, site, processes, start, leftFiles} = await setUp();
    shop.drop('a.json', site.job('/held'));
    const worker = start('watch');
    await until(() => site.visitsTo('/held'));
    for (const signal of ['SIGSTOP', 'SIGKILL']) signalAll(processes.list(), signal);
    await worker.ended;
    expect(leftFiles()).toHaveLength(2);
    shop.write('temp/playwright_chromiumdev_profile-others/file', '');
    site.openGate();

    await start('watch', '--drain', '--lease', '0.5').ended;

    expect(leftFiles()).toEqual(['playwright_chromiumdev_profile-others']);
  });

  test('that stops answering is killed', async () => {
    const {chromium} = await import('playwright');
    const {executablePath} = await locateBrowser('chromium', undefined, {});
    const reaper = await ProcessReaper.start();
    const env = {...process.env, MARK: reaper.tempFolder};
    const processes = new Processes(`MARK=${reaper.tempFolder}`);
    const browser = await reaper.watch(() => chromium.launch({executablePath, env}));
    const running = new RunningBrowser(browser, reaper, 1);
    onTestFinished(() => running.close());
    const ended = once(browser, 'disconnected');

    // Some builds have a crash reporter, which stands apart and ends by itself with the browser.
    signalAll(processes.browserOf(process.pid), 'SIGSTOP');
    await running.check();

    expect(running.lost.aborted).toBe(true);
    await ended;
    await until(() => processes.list().length === 0);
  });
});
