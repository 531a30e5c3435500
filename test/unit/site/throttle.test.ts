import {expect, test} from 'vitest';
import {HostPace} from '../../../src/site/hosts/pace.js';
import {HostThrottle} from '../../../src/site/hosts/throttle.js';
import {Semaphore} from '../../../src/system/semaphore.js';

test('a host gets few pages at once and a gap between them, and loopback no limit', () => {
  const limits = hostname => {
    const pace = new HostPace(hostname);
    pace.noteStart(1000);
    return [pace.pagesAtOnce, pace.waitMs(1040), pace.waitMs(1040, 2000), pace.waitMs(1000, 1e9)];
  };
  for (const host of ['example.org', '127.0.0.1.example.org', 'notlocalhost']) {
    expect(limits(host)).toEqual([4, 60, 1960, 30_000]);
  }
  for (const host of ['localhost', 'app.localhost', '127.0.0.2', '[::1]']) {
    expect(limits(host)).toEqual([Number.POSITIVE_INFINITY, 0, 0, 0]);
  }
});

test('the longest pause that a host asked for holds, on loopback too', () => {
  const pace = new HostPace('localhost');
  for (const until of [5000, 2000]) pace.pauseUntil(until);
  expect([pace.waitMs(1000), pace.waitMs(6000)]).toEqual([4000, 0]);
});

test('a paused host holds up no other, and one that asks for hours is left alone', async () => {
  const throttle = new HostThrottle(new Semaphore(1));
  const stop = new AbortController();
  const admit = url => throttle.admit({url}, async () => url, stop.signal);
  throttle.pause('http://localhost:1/a', 600_000);
  const paused = admit('http://localhost:1/b');
  expect(await admit('http://localhost:2/')).toBe('http://localhost:2/');
  throttle.pause('http://localhost:2/', 3_600_000);
  await expect(admit('http://localhost:2/')).rejects.toThrow('left alone');
  stop.abort(new Error('stopped'));
  await expect(paused).rejects.toThrow('stopped');
});
