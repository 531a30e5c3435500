import fc from 'fast-check';
import {expect, test} from 'vitest';
import {bestMatch} from '../../../src/browser/seal/matching.js';
import {isStaticFile} from '../../../src/browser/seal/static-files.js';

test.for([
  [true, 'script', '/app.mjs?build=7'],
  [true, 'stylesheet', '/theme.css'],
  [true, 'font', '/icons.woff2?4f3a'],
  [true, 'image', '/icons/delete.svg?v=3&w=40'],
  [false, 'image', '/pixel.gif?user=7'],
  [false, 'image', '/konto/loeschen'],
  [false, 'script', '/konto/loeschen'],
  [false, 'script', '/api.js?callback=done'],
  [false, 'fetch', '/app.js'],
  [false, 'document', '/logo.svg'],
])('a static file: %s, for a %s from %s', ([expected, type, path]) => {
  const summary = {method: 'GET', type, url: `https://example.org${path}`};
  expect(isStaticFile(summary)).toBe(expected);
  expect(isStaticFile({...summary, method: 'POST'})).toBe(false);
});

test("a bundler's endpoint passes once the live page has used it, but an image's does not", () => {
  const summary = {method: 'GET', url: 'https://example.org/load.php?modules=menu'};
  expect(['script', 'image'].map(type => isStaticFile({...summary, type}, true))).toEqual([
    true,
    false,
  ]);
});

test.for([true, false])(
  'the same requests get their own answers, in order: lenient %s',
  isLenient => {
    const requests = fc.array(
      fc.record({payload: fc.constantFrom('a', 'b', 'ab'), phase: fc.nat(3)}),
    );
    fc.assert(
      fc.property(requests, unsorted => {
        const recorded = unsorted.toSorted((one, other) => one.phase - other.phase);
        const used = new Set();
        for (const request of recorded) {
          expect(bestMatch({...request}, recorded, {used, isLenient})).toBe(request);
          used.add(request);
        }
      }),
      {seed: 14},
    );
  },
);

test('a poll that was made less often gets the answer of its own step', () => {
  const recorded = [0, 0, 0, 1].map(phase => ({payload: '', phase}));
  const terms = {used: new Set(recorded.slice(0, 1)), isLenient: true};
  expect(bestMatch({payload: '', phase: 1}, recorded, terms)).toBe(recorded[3]);
});

test('a request with another time stamp gets the most similar answer, only while replaying', () => {
  const recorded = ['basket at 1001', 'products at 1002'].map(payload => ({payload, phase: 0}));
  const match = isLenient =>
    bestMatch({payload: 'products at 2001', phase: 0}, recorded, {used: new Set(), isLenient});
  expect([match(true), match(false)]).toEqual([recorded[1], undefined]);
});
