import {once} from 'node:events';
import {expect, test} from 'vitest';
import {GracePeriod} from '../../../src/system/grace-period.js';
import {WriteLog} from '../../../src/system/write-log.js';

function setUp(ms = 60_000) {
  const [stop, loss] = [new AbortController(), new AbortController()];
  const grace = new GracePeriod(stop.signal, ms, [loss.signal]);
  const stored = [];
  const job = new WriteLog({grace, store: async act => void stored.push(act)});
  return {stop, loss, grace, stored, job};
}

test('a stop ends a flow that has not written at once', () => {
  const {stop, grace} = setUp();
  stop.abort();
  expect(grace.signal.aborted).toBe(true);
});

test('a stop waits for the pages that have written, and no other begins to', async () => {
  const {stop, grace, stored, job} = setUp();
  const [first, second] = [job.ofPage({}), job.ofPage({})];
  await first.record(1);
  stop.abort(new Error('Stopped'));
  const late = second.record(2);
  await first.record(3);
  expect(grace.signal.aborted).toBe(false);
  first.close();
  await expect(late).rejects.toThrow('Stopped');
  expect([stored, second.lastAct]).toEqual([[1, 3], undefined]);
});

test('the wait ends at the time limit, or with the loss of the claim', async () => {
  const [slow, lost] = [setUp(10), setUp()];
  for (const {job, stop} of [slow, lost]) await job.record(0).then(() => stop.abort());
  lost.loss.abort();
  expect([slow, lost].map(({grace}) => grace.signal.aborted)).toEqual([false, true]);
  await once(slow.grace.signal, 'abort');
  lost.grace.close();
});

test('a write that could not be stored was not sent, so the flow may start again', async () => {
  const log = new WriteLog({store: () => Promise.reject(new Error('The disk is full'))});
  await expect(log.record(0)).rejects.toThrow('full');
  expect(log.cutShortBy('')).toBeUndefined();
});
