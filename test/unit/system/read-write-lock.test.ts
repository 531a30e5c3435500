import {setImmediate} from 'node:timers/promises';
import fc from 'fast-check';
import {expect, test} from 'vitest';
import {ReadWriteLock} from '../../../src/system/read-write-lock.js';

const {signal} = new AbortController();

test('work that must be alone overlaps no other, and all work is done', async () => {
  const plans = fc.array(fc.record({alone: fc.boolean(), ticks: fc.nat(3), fails: fc.boolean()}), {
    maxLength: 8,
  });
  const property = fc.asyncProperty(plans, async works => {
    const lock = new ReadWriteLock();
    const active = new Set<{alone: boolean}>();
    const crowded = [];
    await Promise.allSettled(
      works.map(work =>
        lock[work.alone ? 'exclusive' : 'shared'](async () => {
          active.add(work);
          crowded.push(active.size > 1 && [...active].some(({alone}) => alone));
          for (let tick = 0; tick <= work.ticks; tick++) await setImmediate();
          active.delete(work);
          if (work.fails) throw new Error('It failed');
        }, signal),
      ),
    );
    expect(crowded).toEqual(works.map(() => false));
  });
  await fc.assert(property, {seed: 7, numRuns: 40});
});
