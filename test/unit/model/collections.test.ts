import fc from 'fast-check';
import {expect, it} from 'vitest';
import {countBy, minBy, sumBy} from '../../../src/model/collections.js';

const words = fc.array(fc.constantFrom('a', 'bb', 'cc', '__proto__'), {minLength: 1});

it('counts each item once, under its own key', () => {
  const property = fc.property(words, all => {
    const counts = countBy(all, String);
    expect(Object.keys(counts)).toEqual([...new Set(all)]);
    expect(sumBy(Object.values(counts), Number)).toBe(all.length);
  });
  fc.assert(property, {seed: 7});
});

it('takes the first of the items that score lowest', () => {
  const property = fc.property(words, all => {
    const [first] = all.toSorted((one, other) => one.length - other.length);
    expect(minBy(all, ({length}) => length)).toBe(first);
  });
  fc.assert(property, {seed: 7});
});
