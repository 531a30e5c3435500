import {expect, test} from 'vitest';
import {evaluate} from '../../../src/acts/conditions.js';

const result = {count: 2, text: 'Dropped kerb', none: null, list: [{a: 1, b: 2}]};

test.each([
  [['missing'], true],
  [['count'], false],
  [['missing', '!', 1], false],
  [['none.deeper', '=', null], false],
  [['count', '=', '2'], false],
  [['count', '!', 3], true],
  [['count', '<', 3], true],
  [['list.length', '>', 1], false],
  [['text', 'i', 'kerb'], true],
  [['text', '!i', 'Kerb'], true],
  [['count', '!i', 'x'], false],
  [['list.0', 'e', {a: 1, b: 2}], true],
  [['list.0', 'e', {b: 2, a: 1}], false],
  [['count', '='], false],
  [['count', 'constructor', 2], false],
  [['text.constructor'], true],
  [[], false],
])('%j is %s', (condition, passed) => {
  expect(evaluate(condition, result).passed).toBe(passed);
});
