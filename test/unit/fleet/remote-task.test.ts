import {resolve, sep, win32} from 'node:path';
import fc from 'fast-check';
import {expect, test} from 'vitest';
import {RemoteTask} from '../../../src/fleet/dispatch/remote-task.js';
import {file} from '../../../src/fleet/protocol.js';
import {Fault} from '../../../src/model/errors.js';
import {HostThrottle} from '../../../src/site/hosts/throttle.js';
import {Semaphore} from '../../../src/system/semaphore.js';

const assignment = {task: {kind: 'job'}};

function taskWith({context = {}, maxAttempts = 3, gate = undefined} = {}) {
  const task = new RemoteTask({assignment, context, lookups: {}, maxAttempts, gate}, () => 1e9);
  task.result.catch(() => {});
  const say = (channel, number, topic, content?) =>
    task.respond('worker', {taskId: 'id', channel, number, topic, content});
  return {task, say, begin: (channel, leaseMs = 1e9) => say(channel, 1, 'begin', {leaseMs})};
}

test('a request that comes twice is acted on once', async () => {
  const calls = [];
  const {say, begin} = taskWith({context: {onCall: call => calls.push(call)}});
  const progress = {calls: [{kind: 'engine', name: 'axe', ms: 1}], events: []};
  expect([await begin('a'), await begin('a')]).toEqual([
    {answer: {assignment}},
    {answer: {assignment}},
  ]);
  await Promise.all([say('a', 2, 'progress', progress), say('a', 2, 'progress', progress)]);
  expect(calls).toEqual(progress.calls);
});

test('a worker that is heard keeps its task, and one that was replaced has no say', async () => {
  const {task, say, begin} = taskWith();
  await begin('paused', Number.MIN_VALUE);
  expect(await begin('taker')).toEqual({answer: {assignment}});
  expect(await begin('third')).toEqual({answer: {delayMs: 5e8}});
  expect(await say('paused', 2, 'result', 'stale')).toEqual({isOver: true});
  await say('taker', 2, 'result', 'fresh');
  expect(await task.result).toBe('fresh');
});

test('host faults use up no attempt, and are told if they go on', async () => {
  const {task, say, begin} = taskWith({maxAttempts: 2});
  for (let channel = 0; channel < 10; channel++) {
    expect(await begin(channel)).toEqual({answer: {assignment}});
    await say(channel, 2, 'release', {message: 'The disk is full.'});
  }
  const message = expect.stringContaining('disk is full');
  await expect(task.result).rejects.toMatchObject({code: 'host', message});
});

test('a host fault leaves a flow with one attempt waiting only if it has not begun', async () => {
  const [waiting, begun] = [taskWith({maxAttempts: 1}), taskWith({maxAttempts: 1})];
  await begun.begin('a');
  for (const {task} of [waiting, begun]) task.giveUp(new Fault('host', 'Redis is away.'));
  await expect(waiting.task.result).rejects.toMatchObject({code: 'host'});
  await expect(begun.task.result).rejects.toThrow('out of attempts');
});

test('pages that waited in the queue together still begin a crawl delay apart', async () => {
  const page = {url: 'https://example.org/', crawlDelayMs: 20_000};
  const throttle = new HostThrottle(new Semaphore(2));
  const gate = await throttle.admit(page, async gate => gate, new AbortController().signal);
  const [first, second] = [taskWith({gate}), taskWith({gate})];
  expect(await first.begin('a')).toEqual({answer: {assignment}});
  expect((await second.begin('b')).answer.delayMs).toBeGreaterThan(10_000);
});

test("a worker's file lies inside its folder and is not hidden, or the task fails", async () => {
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
  const {task, say, begin} = taskWith({context: {files: {write: path => written.push(path)}}});
  await begin('a');
  await say('a', 2, 'file', {path: 'images/0.png', bytes: ''});
  await say('a', 3, 'file', {path: '../other/report.json', bytes: ''});
  expect(written).toEqual(['images/0.png']);
  await expect(task.result).rejects.toThrow("outside the run's folder");
});
