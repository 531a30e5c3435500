import {expect, test} from 'vitest';
import {localHref, pageLink} from '../../../src/reporters/html/links.js';
import {criterionOf} from '../../../src/reporters/wcag.js';

test.each([
  'javascript:alert(1)',
  '//host/a.png',
  '\\\\host\\a.png',
  '/etc/a.png',
  'C:/a.png',
  '../a.png',
  'a/../../b.png',
  'a\0.png',
  '\ud800',
  '',
  null,
])('%j is no address in the folder', path => {
  expect(localHref(path)).toBeUndefined();
});

test('a file name is encoded step by step', () => {
  expect(localHref('visual/50% #1?/%2e%2e/é.png')).toBe(
    'visual/50%25%20%231%3F/%252e%252e/%C3%A9.png',
  );
});

test('only web addresses become links', () => {
  const isLink = url => pageLink(url).text.startsWith('<a ');
  expect(
    [
      'https://example.org/',
      'javascript:alert(1)',
      ' javascript:1//https://',
      'file://host/a',
      'data:text/html,a',
    ].map(isLink),
  ).toEqual([true, false, false, false, false]);
});

test('a criterion links to its explanation, and an unknown one stays text', () => {
  expect(criterionOf('3.3.4').href).toMatch(/\/error-prevention-legal-financial-data\.html$/);
  expect(criterionOf('constructor')).toEqual({label: 'constructor'});
});
