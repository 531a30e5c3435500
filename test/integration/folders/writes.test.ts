import {mkdirSync, rmSync} from 'node:fs';
import {describe, expect, onTestFinished, test} from 'vitest';
import {Processes, signalAll} from '../../../scripts/chaos/processes.mjs';
import {fleet} from '../../support/fleet.js';
import {orderingSite} from '../../support/ordering-site.js';
import {page} from '../../support/site.js';
import {until, workshop} from '../../support/workshop.js';

const orders = {
  post: `fetch('{{api}}/order' + location.search, {method: 'POST'})`,
  socket: `socket.send('order')`,
  worker: `(window.shared ??= new SharedWorker('/worker.js')).port.postMessage('')`,
  link: `fetch('/order?_wpnonce=5f2b9c41d7')`,
  nothing: '',
};

/** A flow that orders, and then waits for the site to release `/held`. */
async function setUp(way = 'post', more = {}) {
  const site = await orderingSite({
    '/worker.js': `onconnect = ({ports}) => (ports[0].onmessage = () => fetch('/order', {method: 'POST'}))`,
    '/': page(`<script>const socket = new WebSocket('{{socket}}');
      socket.onopen = () => (buy.hidden = false)</script><a href="#top">Top</a>
      <button id="buy" hidden onclick="${orders[way]}; fetch('/held').then(() => this.after('Thanks'))">Buy</button>`),
  });
  const job = {
    url: site.url('/'),
    navigation: {waitUntil: 'load'},
    acts: [
      {type: 'link', which: 'top'},
      {type: 'button', which: 'buy'},
      {type: 'wait', what: 'body', which: 'thanks'},
      {type: 'checkpoint', which: 'bought'},
      {type: 'test', which: 'axe', rules: ['image-alt']},
    ],
    ...more,
  };
  const hasOrdered = () =>
    until(() => site.count('/held') && (!orders[way] || site.count('order')));
  return {site, job, hasOrdered};
}

function watched(shop) {
  const TMPDIR = shop.path('temp');
  mkdirSync(TMPDIR);
  const processes = new Processes(`TMPDIR=${TMPDIR}`);
  onTestFinished(() => signalAll(processes.list(), 'SIGKILL'));
  const worker = shop.start(['watch', '--drain', '--lease', '2'], {TMPDIR});
  return {
    ...worker,
    killBrowser: () => signalAll(processes.browserOf(worker.child.pid), 'SIGKILL'),
  };
}

function expectCutShort(shop, site) {
  const {verdict, verdictReasons} = shop.json('reports/raw/a.json');
  expect([site.count('order'), verdict]).toEqual([1, 'inconclusive']);
  expect(verdictReasons[0]).toMatchObject({
    actIndex: 1,
    message: expect.stringContaining('after act 1 may have written'),
  });
  expect([shop.list('jobs/done'), shop.runs('a').length]).toEqual([['a.json'], 1]);
}

describe.runIf(process.platform === 'linux')('a flow that has written', () => {
  test.for(['post', 'socket', 'worker', 'link'])(
    'by %s is not started again in a new browser',
    async way => {
      const [shop, {site, job, hasOrdered}] = [workshop(), await setUp(way)];
      shop.drop('a.json', job);
      const worker = watched(shop);
      await hasOrdered();
      worker.killBrowser();
      site.release();
      await worker.ended;
      expectCutShort(shop, site);
    },
  );

  test.for([{}, {maxAttempts: 1}])(
    'is published by the heir of a killed worker: %o',
    async more => {
      const [shop, {site, job, hasOrdered}] = [workshop(), await setUp('post', more)];
      shop.drop('a.json', job);
      const worker = watched(shop);
      await hasOrdered();
      await worker.stop('SIGKILL');
      site.release();
      await shop.run(['watch', '--drain', '--lease', '2']);
      expectCutShort(shop, site);
    },
  );

  test('is not started again after its report could not be stored', async () => {
    const [shop, {site, job, hasOrdered}] = [workshop(), await setUp()];
    shop.drop('a.json', job);
    const worker = watched(shop);
    await hasOrdered();
    shop.write('reports/runs/a', 'A file where the series belongs');
    site.release();
    await worker.ended;
    rmSync(shop.path('reports/runs/a'));
    await shop.run(['watch', '--drain']);
    expectCutShort(shop, site);
  });

  test('finishes after a stop', async () => {
    const [shop, {site, job, hasOrdered}] = [workshop(), await setUp()];
    shop.drop('a.json', job);
    const worker = watched(shop);
    await hasOrdered();
    const ended = worker.stop('SIGTERM');
    await until(() => worker.output.stderr.includes('Stopping'));
    site.release();
    await ended;
    expect([site.count('order'), shop.json('reports/raw/a.json').verdict]).toEqual([1, 'passed']);
  });

  test.for([
    ['post', {replayWrites: true}, 2],
    ['nothing', {}, 0],
  ])('starts again only if it may: %s, %o', async ([way, more, times]) => {
    const [shop, {site, job, hasOrdered}] = [workshop(), await setUp(way, more)];
    shop.drop('a.json', job);
    const worker = watched(shop);
    await hasOrdered();
    await worker.stop('SIGTERM');
    expect(shop.list('jobs/todo')).toEqual(['a.json']);
    site.release();
    await shop.run(['watch', '--drain']);
    expect([site.count('order'), shop.json('reports/raw/a.json').verdict]).toEqual([
      times,
      'passed',
    ]);
  });

  test.for([true, false])(
    'on one page of a site costs the others only if the notes are lost: %s',
    async areKept => {
      const [shop, {site, job, hasOrdered}] = [workshop(), await setUp()];
      shop.drop('a.json', {...job, url: undefined, urls: [site.url('/?1'), site.url('/?2')]});
      const worker = shop.start(['watch', '--drain', '--lease', '2', '--concurrency', '1']);
      await hasOrdered();
      await worker.stop('SIGKILL');
      if (!areKept) rmSync(shop.path('reports/runs'), {recursive: true, maxRetries: 5});
      site.release();
      await shop.run(['watch', '--drain', '--lease', '2']);
      const {verdict, verdictReasons, pages} = shop.json('reports/raw/a.json');
      expect(['order?1', 'order?2'].map(site.count)).toEqual([1, areKept ? 1 : 0]);
      expect([verdict, pages.length]).toEqual(['inconclusive', areKept ? 1 : 0]);
      expect(verdictReasons[0].message).toContain('after act 1 may have written');
    },
  );

  test.for(['SIGKILL', 'SIGTERM'])(
    'goes to no other worker of a fleet after a %s',
    async signal => {
      const [{shop, worker, watch}, {site, job, hasOrdered}] = [await fleet(), await setUp()];
      const first = await worker(['--lease', '2']);
      shop.drop('a.json', job);
      const watcher = watch(['--drain', '--lease', '2']);
      await hasOrdered();
      const ended = first.stop(signal);
      await worker(['--lease', '2']);
      site.release();
      await Promise.all([ended, watcher.ended]);
      if (signal === 'SIGKILL') return expectCutShort(shop, site);
      expect([site.count('order'), shop.json('reports/raw/a.json').verdict]).toEqual([1, 'passed']);
    },
  );
});
