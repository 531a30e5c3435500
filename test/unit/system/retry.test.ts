import fc from 'fast-check';
import {expect, test} from 'vitest';
import {Fault} from '../../../src/model/errors.js';
import {causeOf, decideRetry, Retry, retrying} from '../../../src/system/retry.js';

/** Each level, a cause that it retries, its number of attempts, and its pause. */
const levels = [
  ['job', 'bug', 5, 0],
  ['site-page', 'worker-lost', 3, 0],
  ['busy-host', 'busy', 5, 0],
  ['browser', 'browser-lost', 5, 0],
  ['browser', 'suspended', 5, 0],
  ['test', 'page-lost', 2, 0],
  ['read', 'page-moved', 3, 0],
  ['login', 'login-lost', 3, 0],
  ['other-browser', 'blocked', 3, 0],
  ['visit', 'timeout', 3, 1000],
  ['visit', 'blocked', 3, 1000],
  ['reload', 'failed-load', 2, 1000],
] as const;

const failures = fc
  .tuple(fc.constantFrom(...levels), fc.integer({min: 1, max: 12}), fc.integer({min: 1, max: 12}))
  .map(([[level, cause], attempt, maxAttempts]) => ({level, cause, attempt, maxAttempts}));
const forAll = check => fc.assert(fc.property(failures, check), {seed: 16, numRuns: 500});

test.each(levels)(
  '%s meets %s with %i attempts, %i ms apart',
  (level, cause, attempts, pauseMs) => {
    const after = attempt => decideRetry({level, cause, attempt});
    expect(after(attempts - 1)).toEqual({pauseMs, isLast: true});
    expect(after(attempts)).toBeUndefined();
  },
);

test('a flow that has written is never repeated', () => {
  forAll(failed => !decideRetry({...failed, hasWritten: true}));
});

test("maxAttempts takes the place of a level's own number", () => {
  forAll(failed => Boolean(decideRetry(failed)) === failed.attempt < failed.maxAttempts);
});

test('no level repeats what would fail the same way, or must wait for the machine', () => {
  const lasting = ['invalid-job', 'refused', 'usage', 'permanent', 'host'];
  forAll(failed => lasting.every(cause => !decideRetry({...failed, cause})));
});

test('a visit obeys a short Retry-After, and leaves a busy host to the level around it', () => {
  const visit = {level: 'visit', cause: 'visit', attempt: 1} as const;
  expect(decideRetry({...visit, retryAfterMs: 0})).toEqual({pauseMs: 0, isLast: false});
  expect(decideRetry({...visit, retryAfterMs: 9999})?.pauseMs).toBe(9999);
  expect(decideRetry({...visit, retryAfterMs: 10_000})).toBeUndefined();
  expect(decideRetry({...visit, cause: 'busy'})).toBeUndefined();
});

test('an error that is no fault is a bug', () => {
  expect([new Fault('timeout', ''), new TypeError()].map(causeOf)).toEqual(['timeout', 'bug']);
});

test('the loop counts attempts until the work gives a result or throws', async () => {
  const work = async attempt =>
    decideRetry({level: 'busy-host', cause: 'busy', attempt}) ?? attempt;
  expect(await retrying(work)).toBe(5);
  await expect(retrying(() => Promise.reject(new Error('broken')))).rejects.toThrow('broken');
});

test.each([0, 3_600_000])('a stop ends the loop in a pause of %i ms', async pauseMs => {
  const stop = new AbortController();
  const work = async () => {
    stop.abort(new Error('stopped'));
    return new Retry(pauseMs, false);
  };
  await expect(retrying(work, stop.signal)).rejects.toThrow('stopped');
});
