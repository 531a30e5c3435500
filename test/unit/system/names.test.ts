import fc from 'fast-check';
import {expect, test} from 'vitest';
import {safeName} from '../../../src/system/names.js';

const names = fc.oneof(
  fc.string({unit: 'binary', maxLength: 200}),
  fc
    .array(fc.constantFrom('..', '/', '\\', '.', ' ', 'a', ':', 'CON', '\0'))
    .map(parts => parts.join('')),
);

test('any name becomes one visible path step that Windows accepts, and no two become the same', () => {
  const property = fc.property(names, names, (one, other) => {
    expect(safeName(one)).toMatch(/^(?!con$|con\.)[^. /\\:*?"<>|\0][^/\\:*?"<>|\0]*(?<![. ])$/i);
    expect(Buffer.byteLength(safeName(one))).toBeLessThan(120);
    expect(safeName(one) === safeName(other)).toBe(one === other);
  });
  fc.assert(property, {seed: 7, numRuns: 500});
});

test('an ordinary name stays as it is', () => {
  expect(['270314T0905-library', 'Bücherei v1.2'].map(safeName)).toEqual([
    '270314T0905-library',
    'Bücherei v1.2',
  ]);
});
