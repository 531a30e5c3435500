import {appendFileSync, rmSync, writeFileSync} from 'node:fs';
import {afterEach, expect, onTestFinished, test, vi} from 'vitest';
import {FolderSource} from '../../../src/sources/folder/folder-source.js';
import {Inbox} from '../../../src/sources/folder/inbox.js';
import {jobFolders} from '../../../src/sources/folder/layout.js';
import {LeaseMonitor} from '../../../src/sources/folder/leases.js';
import {Sleeper} from '../../../src/system/sleeper.js';
import {until, workshop} from '../../support/workshop.js';

const job = {url: 'http://127.0.0.1/'};
const never = new AbortController().signal;

function sourceIn(shop, worker = 'one', more = {}) {
  const options = {jobsDir: shop.path('jobs'), leaseMs: 60_000, pollMs: 20, drain: true};
  const source = new FolderSource({...options, worker, ...more});
  onTestFinished(() => source.close());
  return source;
}

afterEach(() => void vi.restoreAllMocks());

/** What the source gives before it has to wait. */
async function claimAtOnce(source: FolderSource) {
  const stop = new AbortController();
  const sleep = vi.spyOn(Sleeper.prototype, 'sleep').mockImplementation(async () => stop.abort());
  return source.claim(stop.signal).finally(() => sleep.mockRestore());
}

async function drain(source: FolderSource) {
  const claims = [];
  for (let claim = await source.claim(never); claim; claim = await source.claim(never)) {
    claims.push(claim);
    await claim.complete();
  }
  return claims;
}

test('jobs come in name order, with run ids that sort by time', async () => {
  const shop = workshop();
  const names = ['200101T0000-z.json', 'a.json', 'b.json', 'c.json'];
  for (const name of names.toReversed()) shop.drop(name, job);
  const claims = await drain(sourceIn(shop));
  expect(claims.map(({name}) => name)).toEqual(names);
  const runIds = claims.map(({runId}) => runId);
  expect(runIds).toEqual(runIds.toSorted());
});

test('racing workers claim each job once, and jobs of one id replace none in done', async () => {
  const shop = workshop();
  for (let n = 0; n < 200; n++) shop.drop(`${n}.json`, {...job, id: 'same', what: `${n}`});
  const claims = await Promise.all(['a', 'b', 'c', 'd'].map(name => drain(sourceIn(shop, name))));
  expect(claims.flat()).toHaveLength(200);
  const kept = shop.list('jobs/done').map(name => shop.json(`jobs/done/${name}`).what);
  expect(new Set(kept).size).toBe(200);
});

test('a change event wakes the listing long before its timer', async () => {
  const shop = workshop();
  const sleeps = vi.spyOn(Sleeper.prototype, 'sleep').mock.calls;
  const claiming = sourceIn(shop, 'one', {pollMs: 600_000, drain: false}).claim(never);
  await until(() => sleeps.length > 0);
  shop.drop('a.json', job);
  const claim = await claiming;
  expect(claim?.payload.kind).toBe('job');
});

test('a job given back replaces no newer file of its name, and keeps its attempt', async () => {
  const shop = workshop();
  shop.drop('a.json', {...job, what: 'older'});
  const source = sourceIn(shop);
  const claim = await source.claim(never);
  shop.drop('a.json', {...job, what: 'newer'});
  await claim?.release();
  const claims = await drain(sourceIn(shop, 'two'));
  expect(claims.map(({payload, attempt}) => [payload.job.what, payload.job.id, attempt])).toEqual([
    ['older', 'a', 1],
    ['newer', 'a', 1],
  ]);
});

test('a job on a later attempt runs alone', async () => {
  const shop = workshop();
  for (const name of ['a.json', 'b.json', 'c.json']) shop.drop(name, job);
  // No listing falls due, so the source must know of its own retry.
  const source = sourceIn(shop, 'one', {pollMs: 600_000});
  const [a, b] = [await source.claim(never), await source.claim(never)];
  await a?.retry?.();
  expect(await claimAtOnce(source)).toBeUndefined();
  await b?.complete();
  const again = await source.claim(never);
  expect(again).toMatchObject({name: 'a.json', attempt: 2, runId: a?.runId});
  expect(await claimAtOnce(source)).toBeUndefined();
  await again?.complete();
  expect((await source.claim(never))?.name).toBe('c.json');
});

test('a file put in running by hand is performed once a lease has passed', async () => {
  const shop = workshop();
  shop.write('jobs/running/stray.json', job);
  const claims = await drain(sourceIn(shop, 'one', {leaseMs: 200}));
  expect(claims).toMatchObject([{name: 'stray.json', attempt: 1}]);
});

test.runIf(process.platform === 'linux')('a name that is not UTF-8 is a job too', async () => {
  const shop = workshop();
  shop.drop('.keep', '');
  writeFileSync(Buffer.from(shop.path('jobs/todo/caf\xe9.json'), 'latin1'), JSON.stringify(job));
  expect(await drain(sourceIn(shop))).toMatchObject([{payload: {kind: 'job'}}]);
});

test('an unreadable file is given up 30 s after its last change', async () => {
  const shop = workshop();
  vi.useFakeTimers({toFake: ['performance']});
  onTestFinished(() => void vi.useRealTimers());
  shop.drop('a.json', '{"url"');
  const inbox = new Inbox(jobFolders(shop.path('jobs')), () => false);
  const lookAfter = async (seconds: number) => {
    vi.advanceTimersByTime(seconds * 1000);
    await inbox.list();
    return inbox.next();
  };
  expect(await lookAfter(0)).toBeUndefined();
  appendFileSync(shop.path('jobs/todo/a.json'), ':');
  expect(await lookAfter(25)).toBeUndefined();
  expect(await lookAfter(29)).toBeUndefined();
  expect(inbox.hasUnreadable).toBe(true);
  expect((await lookAfter(1))?.payload).toMatchObject({faults: [expect.stringMatching(/:1:8: /)]});
});

test('a long queue of one series keeps its order, and one listing serves it', async () => {
  const shop = workshop();
  const names = Array.from({length: 120}, (_, n) => `b${1000 + n}.json`);
  for (const name of [...names, 'other.json']) {
    shop.drop(name, {...job, series: name === 'other.json' ? 'other' : 'one'});
  }
  const source = sourceIn(shop, 'one', {pollMs: 600_000});
  const [first, other] = [await source.claim(never), await source.claim(never)];
  // Only a new listing could find this, and would put it first.
  shop.drop('a.json', {...job, series: 'one'});
  await first?.complete();
  await other?.complete();
  const claims = [other, first, ...(await drain(source))];
  expect(claims.map(claim => claim?.name)).toEqual(['other.json', ...names, 'a.json']);
});

test.runIf(process.platform !== 'win32')(
  'a worker that cannot renew a lease itself takes nobody’s job',
  async () => {
    const shop = workshop();
    shop.write('jobs/running/200101T000000-000-aaaaaa@1@silent@a.json', job);
    shop.write('jobs/.leases/one/unwritable', '');
    const source = sourceIn(shop, 'one', {leaseMs: 400, drain: false});
    const failedHeartbeats = vi.spyOn(LeaseMonitor.prototype, 'forgive').mock.calls;
    const stop = new AbortController();
    const claiming = source.claim(stop.signal);
    // A lease lasts for four heartbeats.
    await Promise.race([claiming, until(() => failedHeartbeats.length >= 10)]);
    stop.abort();
    expect(await claiming).toBeUndefined();
    rmSync(shop.path('jobs/.leases/one'), {recursive: true});
    expect(await source.claim(never)).toMatchObject({name: 'a.json', attempt: 2});
  },
);
