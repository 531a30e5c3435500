import fc from 'fast-check';
import {expect, it} from 'vitest';
import {matchesWildcard} from '../../../src/model/wildcard.js';
import {concluded, saw, tested} from '../../support/observations.js';

const url = 'https://shop.test/sale/shoes?page=2#top';
const acts = [
  tested('axe', [saw('image-alt', '<img'), saw('label', '<input')]),
  tested('ibm', [saw('img_alt_valid', '<img')]),
];
const imageId = concluded(acts, {url}).findings.find(({defect}) => defect === 'image-name').id;
const waive = (...waivers) =>
  concluded(acts, {
    url,
    job: {waivers: waivers.map(waiver => ({reason: 'Known', ...waiver}))},
    selected: {0: '<input'},
  });

it.each([
  [{finding: imageId}, ['image-name']],
  [{rule: 'img_alt_valid'}, ['image-name']],
  [{selector: 'input'}, ['field-name']],
  [{selector: 'input', rule: 'image-alt'}, []],
  [{finding: imageId, rule: 'label'}, []],
  [{rule: 'label', url: 'https://shop.test/sale/*'}, ['field-name']],
  [{rule: 'label', url: '**/shoes'}, ['field-name']],
  [{rule: 'label', url: '/sale/shoes?page=2'}, ['field-name']],
  [{rule: 'label', url: '/shoes'}, []],
  [{rule: 'label', url: 'https://shop.test/'}, []],
  [{rule: 'label', expires: '2027-03-14'}, ['field-name']],
  [{rule: 'label', expires: '2027-03-13'}, []],
])('%j waives %j', (waiver, expected) => {
  const {findings, quality} = waive(waiver);
  expect(findings).toHaveLength(2);
  expect(findings.filter(({waived}) => waived).map(({defect}) => defect)).toEqual(expected);
  expect(quality.a11y.measurements).toMatchObject({
    total: 2 - expected.length,
    waived: expected.length,
  });
});

it('marks a finding with its first waiver, and lists the expired and the unused', () => {
  const {findings, idleWaivers} = waive(
    {rule: 'image-alt', expires: '2020-01-01'},
    {rule: 'image-alt', reason: 'First', expires: '2030-01-01'},
    {finding: imageId},
    {rule: 'region'},
  );
  expect(findings.at(-1).waived).toEqual({reason: 'First', expires: '2030-01-01'});
  expect(idleWaivers).toEqual({expired: [0], unused: [3]});
});

it('matches wildcards as a regular expression would', () => {
  const of = letters => fc.string({unit: fc.constantFrom(...letters), maxLength: 7});
  fc.assert(
    fc.property(of('ab'), of('ab*'), (text, pattern) => {
      const expression = new RegExp(`^${pattern.replaceAll('*', '.*')}$`);
      expect(matchesWildcard(text, pattern)).toBe(expression.test(text));
    }),
    {seed: 4, numRuns: 2000},
  );
});

it('is not stalled by a pattern that would make one backtrack', () => {
  expect(matchesWildcard('a'.repeat(50_000), `${'*a'.repeat(5000)}*b*`)).toBe(false);
}, 2000);
