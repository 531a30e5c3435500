import {pathToFileURL} from 'node:url';
import fc from 'fast-check';
import {expect, test} from 'vitest';
import {idOfUrl, toUrl} from '../../../src/cli/scan-target.js';
import {safeName} from '../../../src/system/names.js';
import {workshop} from '../../support/workshop.js';

test.each([
  [' https://example.org/a ', 'https://example.org/a'],
  ['example.org', 'https://example.org'],
  ['example.org/page.html?a=1', 'https://example.org/page.html?a=1'],
  ['bücher.example:8443', 'https://bücher.example:8443'],
  ['localhost', 'http://localhost'],
  ['localhost.example.org', 'https://localhost.example.org'],
  ['web:3000/cart', 'http://web:3000/cart'],
  ['127.0.0.1:8080', 'http://127.0.0.1:8080'],
])('%s means %s', (typed, url) => expect(toUrl(typed, workshop().dir)).toBe(url));

test('a path means that page, or the index of that folder', () => {
  const shop = workshop();
  shop.write('my site/index.html', '');
  const url = pathToFileURL(shop.path('my site/index.html')).href;
  expect([toUrl('my site', shop.dir), toUrl('./my site/index.html', shop.dir)]).toEqual([url, url]);
  expect(idOfUrl(url, shop.dir)).toMatch(/^my_site_index\.html-\w{6}$/);
});

test.each(['', 'page.html', './absent', 'dist/page.html', 'two words'])('"%s" is refused', typed =>
  expect(() => toUrl(typed, workshop().dir)).toThrow('is not a URL, a file, or a folder'),
);

test('a plain URL gives a plain id', () => {
  expect(idOfUrl('https://Example.org/about-us/', '/')).toBe('example.org_about-us');
});

test('different pages get different ids, each fit for a file name', () => {
  const path = fc.string({unit: fc.constantFrom(...'aA_-/?é'), maxLength: 4});
  fc.assert(
    fc.property(path, path, (one, other) => {
      const urls = [one, other].map(end => new URL(`https://example.org/p${end}x`).href);
      const ids = urls.map(url => idOfUrl(url, '/'));
      expect(new Set(ids.map(id => id.toLowerCase())).size).toBe(new Set(urls).size);
      expect(ids.map(safeName)).toEqual(ids);
    }),
    {seed: 2, numRuns: 1000},
  );
});
