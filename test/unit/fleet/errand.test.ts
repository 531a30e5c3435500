import {resolve, sep, win32} from 'node:path';
import fc from 'fast-check';
import {expect, test} from 'vitest';
import {Errand} from '../../../src/fleet/dispatch/errand.js';
import {file} from '../../../src/fleet/protocol.js';
import {Fault} from '../../../src/model/errors.js';
import {Traffic} from '../../../src/site/hosts/traffic.js';
import {Slots} from '../../../src/system/slots.js';

const order = {task: {kind: 'job'}};

function errandWith({context = {}, maxAttempts = 3, gate = undefined} = {}) {
  const errand = new Errand({order, context, lookups: {}, maxAttempts, gate}, () => 1e9);
  errand.result.catch(() => {});
  const say = (line, number, topic, content?) =>
    errand.respond('worker', {errand: 'id', line, number, topic, content});
  return {errand, say, begin: (line, leaseMs = 1e9) => say(line, 1, 'begin', {leaseMs})};
}

test('a request that comes twice is acted on once', async () => {
  const calls = [];
  const {say, begin} = errandWith({context: {onCall: call => calls.push(call)}});
  const news = {calls: [{kind: 'engine', name: 'axe', ms: 1}], events: []};
  expect([await begin('a'), await begin('a')]).toEqual([{answer: {order}}, {answer: {order}}]);
  await Promise.all([say('a', 2, 'news', news), say('a', 2, 'news', news)]);
  expect(calls).toEqual(news.calls);
});

test('a worker that is heard keeps its errand, and one that was replaced has no say', async () => {
  const {errand, say, begin} = errandWith();
  await begin('paused', Number.MIN_VALUE);
  expect(await begin('taker')).toEqual({answer: {order}});
  expect(await begin('third')).toEqual({answer: {laterMs: 5e8}});
  expect(await say('paused', 2, 'result', 'stale')).toEqual({isOver: true});
  await say('taker', 2, 'result', 'fresh');
  expect(await errand.result).toBe('fresh');
});

test('host faults use up no attempt, and are told if they go on', async () => {
  const {errand, say, begin} = errandWith({maxAttempts: 2});
  for (let line = 0; line < 10; line++) {
    expect(await begin(line)).toEqual({answer: {order}});
    await say(line, 2, 'release', {message: 'The disk is full.'});
  }
  const message = expect.stringContaining('disk is full');
  await expect(errand.result).rejects.toMatchObject({code: 'host', message});
});

test('a host fault leaves a flow with one attempt waiting only if it has not begun', async () => {
  const [waiting, begun] = [errandWith({maxAttempts: 1}), errandWith({maxAttempts: 1})];
  await begun.begin('a');
  for (const {errand} of [waiting, begun]) errand.giveUp(new Fault('host', 'Redis is away.'));
  await expect(waiting.errand.result).rejects.toMatchObject({code: 'host'});
  await expect(begun.errand.result).rejects.toThrow('out of attempts');
});

test('pages that waited in the queue together still begin a crawl delay apart', async () => {
  const page = {url: 'https://example.org/', crawlDelayMs: 20_000};
  const traffic = new Traffic(new Slots(2));
  const gate = await traffic.admit(page, async gate => gate, new AbortController().signal);
  const [first, second] = [errandWith({gate}), errandWith({gate})];
  expect(await first.begin('a')).toEqual({answer: {order}});
  expect((await second.begin('b')).answer.laterMs).toBeGreaterThan(10_000);
});

test("a worker's file lies inside its folder and is not hidden, or the errand fails", async () => {
  const steps = fc.constantFrom('..', '.', '', 'a.png', '.notes', 'C:', '..\\a', 'a\\..\\..', 'b');
  const paths = fc.array(steps, {maxLength: 4}).map(all => all.join('/'));
  const staysInside = (path: string) =>
    resolve('/run/page', path).startsWith(resolve('/run/page') + sep) &&
    win32.resolve('D:\\page', path).startsWith('D:\\page\\') &&
    !/(^|\/)\./.test(path);
  fc.assert(
    fc.property(paths, path => !file.safeParse({path, bytes: ''}).success || staysInside(path)),
    {seed: 7, numRuns: 500},
  );

  const written = [];
  const {errand, say, begin} = errandWith({context: {files: {write: path => written.push(path)}}});
  await begin('a');
  await say('a', 2, 'file', {path: 'images/0.png', bytes: ''});
  await say('a', 3, 'file', {path: '../other/report.json', bytes: ''});
  expect(written).toEqual(['images/0.png']);
  await expect(errand.result).rejects.toThrow("outside the run's folder");
});
