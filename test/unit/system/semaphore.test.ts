import {expect, it, vi} from 'vitest';
import {Semaphore} from '../../../src/system/semaphore.js';

it('ends the wait of an aborted call, but lets work that has begun finish', async () => {
  const slots = new Semaphore(1);
  const stop = new AbortController();
  let finish: ((value: string) => void) | undefined;
  const held = () =>
    new Promise(resolve => {
      finish = resolve;
    });
  const running = slots.use(held, stop.signal);
  const work = vi.fn();
  const waiting = slots.use(work, stop.signal);
  const later = slots.use(async () => 'later', new AbortController().signal);
  await vi.waitUntil(() => finish);

  stop.abort(new Error('Stopped'));
  await expect(waiting).rejects.toThrow('Stopped');
  await expect(slots.use(work, stop.signal)).rejects.toThrow('Stopped');
  finish('done');
  expect(await Promise.all([running, later])).toEqual(['done', 'later']);
  expect(work).not.toHaveBeenCalled();
});
