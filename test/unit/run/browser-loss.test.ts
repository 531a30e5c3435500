import {expect, test} from 'vitest';
import {retryOnBrowserLoss} from '../../../src/run/browser-loss.js';
import {WriteLog} from '../../../src/system/write-log.js';

test('a problem does not count if the worker stood still meanwhile', async () => {
  const written = new WriteLog({lastAct: 2});
  let pause: Promise<unknown>;
  const standStill = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 3000);
  const run = (results, writes) =>
    retryOnBrowserLoss(
      {},
      {pool: {}, signal: new AbortController().signal, writes},
      async () => {
        pause ??= Promise.resolve().then(standStill);
        await pause;
        return results.shift();
      },
      result => result.startsWith('timed out'),
    ).catch(error => error.code);

  expect(
    await Promise.all([
      run(['timed out in the pause', 'timed out again', 'never tried']),
      run(['passed', 'never tried']),
      run(['timed out in the pause', 'never tried'], written),
    ]),
  ).toEqual(['timed out again', 'passed', 'cut-short']);
});
