import {execFileSync} from 'node:child_process';
import {readdirSync, renameSync} from 'node:fs';
import {expect, test} from 'vitest';
import {gatedSite} from '../../support/gated-site.js';
import {until, workshop} from '../../support/workshop.js';

const lease = ['--lease', '2'];

/** The living processes, each with its parent. */
function processes() {
  const rows = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,stat='], {encoding: 'utf8'});
  return [...rows.matchAll(/(\d+) +(\d+) +[^Z ]/g)].map(([, pid, parent]) => ({
    pid: Number(pid),
    parent: Number(parent),
  }));
}

test('a killed worker’s job is taken over under the same run id, unless it allows one attempt', async () => {
  const [shop, site] = [workshop(), await gatedSite()];
  shop.drop('a.json', site.job('/held-a'));
  shop.drop('once.json', site.job('/held-once', {maxAttempts: 1}));
  const first = shop.start(['watch', '--concurrency', '2', ...lease]);
  await until(() => site.visitsTo('/held-a') && site.visitsTo('/held-once'));
  const [runId] = shop.list('jobs/running')[0].split('@');
  expect((await shop.run(['status'])).stdout).toMatch(
    new RegExp(`Running: 2\n  a.json: on .*-${first.child.pid}-.* since 20`),
  );
  // A worker that is alive keeps its jobs, and a drain does not wait for them.
  expect(await shop.run(['watch', '--drain'])).toEqual({code: 0, stdout: '', stderr: ''});

  await first.stop('SIGKILL');
  site.openGate();
  await shop.run(['watch', '--drain', ...lease]);

  expect(shop.runs('a')).toEqual([runId]);
  expect(shop.list('jobs/done')).toEqual(['a.json']);
  expect(site.visitsTo('/held-once')).toBe(1);
  expect(shop.read('jobs/failed/once.json.reason.txt')).toContain('out of attempts');
  expect(readdirSync(shop.path('reports/runs'))).toEqual(['a']);
  expect(readdirSync(shop.path('jobs/.leases'))).toEqual([]);
});

test('a job that kills workers fails, and the one beside it does not', async () => {
  const [shop, site] = [workshop(), await gatedSite()];
  const killerSite = await gatedSite();
  shop.drop('a-killer.json', killerSite.job('/held', {maxAttempts: 2}));
  shop.drop('b-bystander.json', site.job('/held', {maxAttempts: 2}));
  for (const attempt of [1, 2]) {
    const worker = shop.start(['watch', '--concurrency', '2', ...lease]);
    await until(() => killerSite.visitsTo('/held') === attempt && site.visitsTo('/held'));
    await worker.stop('SIGKILL');
  }
  site.openGate();

  await shop.run(['watch', '--drain', ...lease]);

  expect(shop.list('jobs/failed')).toEqual(['a-killer.json', 'a-killer.json.reason.txt']);
  expect(shop.list('jobs/done')).toEqual(['b-bystander.json']);
});

test('a worker that was paused past its lease publishes nothing', async () => {
  const [shop, site] = [workshop(), await gatedSite()];
  shop.drop('a.json', site.job('/held'));
  const paused = shop.start(['watch', ...lease]);
  await until(() => site.visitsTo('/held'));
  paused.child.kill('SIGSTOP');
  site.openGate();
  const taker = shop.start(['watch', '--drain', ...lease]);
  expect((await taker.ended).code).toBe(0);

  paused.child.kill('SIGCONT');
  await until(() => paused.output.stderr.includes('taken it over'));
  await paused.stop();

  expect(readdirSync(shop.path('reports/runs'))).toEqual(['a']);
  expect(shop.runs('a')).toHaveLength(1);
  expect(shop.json('reports/raw/a.json').run.worker).toContain(`-${taker.child.pid}-`);
  expect(['todo', 'running', 'done'].map(name => shop.list(`jobs/${name}`))).toEqual([
    [],
    [],
    ['a.json'],
  ]);
});

test('the taker of a published job only finishes the move', async () => {
  const [shop, site] = [workshop(), await gatedSite()];
  shop.drop('a.json', site.job('/', {maxAttempts: 1}));
  await shop.run(['watch', '--drain']);
  const [runId] = shop.runs('a');
  renameSync(shop.path('jobs/done/a.json'), shop.path(`jobs/running/${runId}@1@dead@a.json`));
  renameSync(shop.path('reports/raw'), shop.path('aside'));

  expect((await shop.run(['watch', '--drain', '--lease', '0.5'])).code).toBe(0);

  expect([site.visitsTo('/'), shop.runs('a')]).toEqual([1, [runId]]);
  expect(shop.list('jobs/done')).toEqual(['a.json']);
  expect(shop.read('reports/raw/a.json')).toBe(shop.read('aside/a.json'));
});

test.each([
  ['SIGINT', [], 0],
  ['SIGTERM', ['--drain'], 143],
] as const)('%s puts unfinished jobs back and leaves no browser', async (signal, flags, code) => {
  const [shop, site] = [workshop(), await gatedSite()];
  shop.drop('a.json', site.job('/held'));
  const worker = shop.start(['watch', ...flags]);
  await until(() => site.visitsTo('/held'));
  const browsers = processes().filter(({parent}) => parent === worker.child.pid);

  expect((await worker.stop(signal)).code).toBe(code);

  expect(shop.json('jobs/todo/a.json')).toEqual(site.job('/held'));
  expect(shop.list('jobs/running')).toEqual([]);
  expect(readdirSync(shop.path('reports/runs'))).toEqual([]);
  expect(browsers).not.toEqual([]);
  expect(processes().filter(({pid}) => browsers.some(browser => browser.pid === pid))).toEqual([]);
});
