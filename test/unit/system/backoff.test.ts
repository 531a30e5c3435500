import fc from 'fast-check';
import {expect, test} from 'vitest';
import {Backoff} from '../../../src/system/backoff.js';

test('pauses double up to their limit, and begin again after a reset', () => {
  const ms = fc.integer({min: 1, max: 3_600_000});
  fc.assert(
    fc.property(ms, ms, fc.nat(60), (firstMs, more, failures) => {
      const longestMs = firstMs + more;
      const backoff = new Backoff({firstMs, longestMs});
      for (let n = 0; n < failures; n++) {
        expect(backoff.next()).toBe(Math.min(firstMs * 2 ** n, longestMs));
      }
      backoff.reset();
      expect(backoff.next()).toBe(firstMs);
    }),
    {seed: 4},
  );
});

test('a signal ends a pause early, without an error', async () => {
  const stop = new AbortController();
  const pause = new Backoff({firstMs: 3_600_000, longestMs: 3_600_000}).pause(stop.signal);
  stop.abort();
  await expect(pause).resolves.toBeUndefined();
});
