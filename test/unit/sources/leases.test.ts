import {expect, test} from 'vitest';
import {LeaseMonitor} from '../../../src/sources/folder/leases.js';

/** The state after each look. A look is the beat's text, and the second at which it was read. */
function states(leaseSeconds: number, looks: [string | undefined, number][]) {
  const leases = new LeaseMonitor(leaseSeconds * 1000, 1000);
  return looks.map(([text, second]) => {
    leases.observe(
      new Map([['other', text ? {text, intervalMs: 1000} : undefined]]),
      second * 1000,
    );
    return leases.stateOf('other');
  });
}

const steady = (text: string | undefined, from: number, to: number) =>
  Array.from({length: to - from + 1}, (_, n): [string | undefined, number] => [text, from + n]);

test('a lease is live while its beat changes, whatever the beat says', () => {
  const looks = ['2099', '1970', '2099'].map((text, n): [string, number] => [text, n]);
  expect(states(5, looks)).toEqual(['doubtful', 'live', 'live']);
});

test('it lapses after a lease of silence', () => {
  const seen = states(5, [['a', 0], ...steady('b', 1, 6)]);
  expect(seen.slice(3)).toEqual(['live', 'doubtful', 'doubtful', 'lapsed']);
});

test('a beat that is missing counts as silence', () => {
  expect(states(5, [['a', 0], ...steady(undefined, 1, 5)]).at(-1)).toBe('lapsed');
});

test('time in which this worker could not look does not count', () => {
  expect(states(5, [...steady('a', 0, 1), ['a', 600]]).at(-1)).toBe('doubtful');
});

test('a short lease still allows a slower worker four beats', () => {
  expect(states(0.5, steady('a', 0, 4)).slice(-2)).toEqual(['doubtful', 'lapsed']);
});
