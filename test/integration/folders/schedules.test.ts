import {renameSync, rmSync} from 'node:fs';
import {expect, onTestFinished, test, vi} from 'vitest';
import {FolderSource} from '../../../src/sources/folder/folder-source.js';
import {listJobProblems} from '../../../src/worker/job-problems.js';
import {workshop} from '../../support/workshop.js';

const url = 'http://127.0.0.1/';
const never = new AbortController().signal;
const [hour, day] = [3_600_000, 86_400_000];

/** A jobs folder with a job that ticks daily, twelve hours from now, and a clock to set. */
function nights() {
  const shop = workshop();
  const start = Date.now();
  vi.useFakeTimers({toFake: ['Date'], shouldAdvanceTime: true});
  onTestFinished(() => void vi.useRealTimers());
  const troubles = [];
  let workers = 0;
  const dailyIn = (ms: number) => `0 ${new Date(start + ms).getUTCHours()} * * *`;
  const job = {url, schedule: dailyIn(12 * hour)};
  shop.write('jobs/recurring/night.json', job);
  function source() {
    const options = {jobsDir: shop.path('jobs'), leaseMs: 400, pollMs: 10, drain: true};
    const opened = new FolderSource({...options, worker: `w${workers++}`});
    opened.onProblem = reason => troubles.push(reason);
    onTestFinished(() => opened.close());
    return opened;
  }
  async function drain(from = source()) {
    const names = [];
    for (let claim = await from.claim(never); claim; claim = await from.claim(never)) {
      const {name, payload} = claim;
      names.push(payload.kind === 'invalid' ? payload.faults.join() : name);
      await claim.complete();
    }
    return names;
  }
  const at = (ms: number) => vi.setSystemTime(start + ms);
  return {shop, job, source, drain, at, dailyIn, troubles};
}

test('a new file waits for its tick, and each tick gives one run among racing workers', async () => {
  const {shop, drain, at} = nights();
  const race = async () => (await Promise.all([1, 2, 3, 4, 5].map(() => drain()))).flat();
  expect(await race()).toEqual([]);
  for (let night = 0; night < 8; night++) {
    at(night * day + 13 * hour);
    expect(await race()).toEqual(['night.json']);
  }
  expect(shop.list('jobs/recurring')).toEqual(['night.json']);
  expect(shop.list('jobs/done')).toHaveLength(8);
  expect(shop.list('jobs/.ticks/night.json')).toHaveLength(1);
});

test('missed ticks are overdue, and give one run, even if no worker ever saw the file', async () => {
  const {shop, drain, at} = nights();
  const overdue = async () => (await listJobProblems(shop.path('jobs'))).overdue;
  expect(await overdue()).toEqual([]);
  at(5 * day);
  expect(await overdue()).toMatchObject([{fileName: 'night.json'}]);
  expect([await drain(), await drain(), await overdue()]).toEqual([['night.json'], [], []]);
});

test('a tick that was recorded by a worker that died before queueing it runs once', async () => {
  const {shop, source, drain, at} = nights();
  at(day);
  await (await source().claim(never)).release();
  const [ticket] = shop.list('jobs/running');
  renameSync(shop.path('jobs/running', ticket), shop.path('jobs/.ticks/night.json', ticket));
  // And this copy is of a worker that died before it recorded anything.
  shop.write(`jobs/.ticks/night.json/${ticket.replace(/^\d\d/, '20')}`, {url});
  expect((await Promise.all([drain(), drain()])).flat()).toEqual(['night.json']);
  at(2 * day);
  expect(await drain()).toEqual(['night.json']);
  expect(shop.list('jobs/.ticks/night.json')).toHaveLength(1);
});

test('neither a tick nor a dropped job overlaps a run of its series, and others pass', async () => {
  const {shop, source, drain, at} = nights();
  at(day);
  const first = await source().claim(never);
  at(3 * day);
  shop.drop('a.json', {url, series: 'night'});
  shop.drop('b.json', {url});
  expect(await drain()).toEqual(['b.json']);
  await first.complete();
  expect(await drain()).toEqual(['night.json', 'a.json']);
});

test('racing workers never hold two jobs of one series', async () => {
  const {shop, source} = nights();
  for (let n = 0; n < 40; n++) shop.drop(`${n}.json`, {url, series: `s${n % 2}`});
  const held = new Set();
  async function serve(from) {
    for (let claim = await from.claim(never); claim; claim = await from.claim(never)) {
      const {series} = claim.payload.job;
      expect(held).not.toContain(series);
      held.add(series);
      await new Promise(resolve => setTimeout(resolve, 5));
      held.delete(series);
      await claim.complete();
    }
  }
  await Promise.all([1, 2, 3, 4].map(() => serve(source())));
  expect(shop.list('jobs/done')).toHaveLength(40);
});

test('an edit keeps the ticks unless it changes the schedule, and removal ends them', async () => {
  const {shop, job, drain, at, dailyIn} = nights();
  await drain();
  at(13 * hour);
  shop.write('jobs/recurring/night.json', {...job, what: 'edited'});
  expect(await drain()).toEqual(['night.json']);
  expect(shop.json('jobs/done/night.json').what).toBe('edited');
  shop.write('jobs/recurring/night.json', {url, schedule: dailyIn(6 * hour)});
  expect(await drain()).toEqual([]);
  at(31 * hour);
  expect(await drain()).toEqual(['night.json']);
  rmSync(shop.path('jobs/recurring/night.json'));
  at(9 * day);
  expect([await drain(), shop.list('jobs/.ticks')]).toEqual([[], []]);
});

test('files that cannot recur are shown with their reasons, and hold up nothing', async () => {
  const {shop, job, drain, at, troubles} = nights();
  shop.write('jobs/recurring/a.json', '{"url": ');
  shop.write('jobs/recurring/b.json', {url});
  shop.write('jobs/recurring/base.json', {engines: ['axe']});
  shop.write('jobs/recurring/night.json', {...job, extends: 'base.json'});
  shop.drop('lost.json', job);
  at(day);
  expect(await drain()).toEqual(['night.json', expect.stringContaining('"recurring"')]);
  const reasons = [/a.json:1:9: The file ends/, /b.json: It has no schedule/];
  expect(troubles).toEqual(reasons.map(reason => expect.stringMatching(reason)));
  vi.useRealTimers();
  const {stdout} = await shop.run(['status']);
  for (const line of [...reasons, /night.json: next at/]) expect(stdout).toMatch(line);
  await shop.run(['watch', '--drain']);
  expect(shop.read('reports/index.html')).toContain('It has no schedule');
});
