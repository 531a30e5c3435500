import fc from 'fast-check';
import {expect, test} from 'vitest';
import {isIncluded} from '../../../src/model/links/globs.js';
import {isLogOut} from '../../../src/model/log-out.js';
import {cleanUrl, isSameSite, pageKey} from '../../../src/site/plan/address.js';

const seeded = {seed: 6, numRuns: 300};
const at = path => `https://example.org${path}`;

test.each([
  ['/a#top', '/a'],
  ['/a?', '/a'],
  ['/docs/index.html', '/docs/'],
  ['/%7eme/%c3%a9', '/~me/é'],
  ['/a?x=1&y=a+b', '/a?y=a%20b&x=1'],
  ['/a;jsessionid=0F3?PHPSESSID=1&utm_source=x&p=2', '/a?p=2'],
  ['/a?sid=0123456789abcdef0123', '/a'],
])('%s is the page %s', (one, other) => {
  expect(pageKey(at(one))).toBe(pageKey(at(other)));
});

test.each([
  ['/a', '/A'],
  ['/a', '/a/'],
  ['/a%2Fb', '/a/b'],
  ['/a?sid=1', '/a?sid=2'],
  ['/a?q=%E9', '/a?q=%E8'],
  ['/a?x=1&x=2', '/a?x=2&x=1'],
  ['/#/cart', '/#/help'],
])('%s is not the page %s', (one, other) => {
  expect(pageKey(at(one))).not.toBe(pageKey(at(other)));
});

test('cleaning is final, and noise never makes another page', () => {
  const urls = fc.webUrl({withQueryParameters: true}).filter(url => URL.canParse(url));
  fc.assert(
    fc.property(urls, url => {
      const clean = cleanUrl(url);
      const noisy = `${url}${url.includes('?') ? '&' : '?'}utm_medium=x&jsessionid=7#part`;
      expect(cleanUrl(clean)).toBe(clean);
      expect([pageKey(clean), pageKey(noisy)]).toEqual([pageKey(url), pageKey(url)]);
    }),
    seeded,
  );
});

test('only web and file links are pages', () => {
  const links = ['mailto:a@example.org', 'javascript:void 0', 'blob:https://example.org/1', '::'];
  expect(links.map(cleanUrl).filter(Boolean)).toEqual([]);
});

test('a site has twins with https and www, and no others', () => {
  const others = ['http://www.example.org/', 'https://example.org:8443/', 'https://a.example.org/'];
  expect(others.map(other => isSameSite(at('/'), other))).toEqual([true, false, false]);
});

test('a log-out is known by its URL or its text, and look-alikes are not taken for one', () => {
  const paths = ['/logout', '/users/sign_out', '/?action=logOff', '/doLogout.do', '/userlogout'];
  expect(paths.filter(path => !isLogOut(at(path)))).toEqual([]);
  const texts = ['Log out', 'Sign\n Out (Ann)', 'Abmelden', 'Se déconnecter', 'Cerrar sesión'];
  expect(texts.filter(text => !isLogOut(at('/bye'), text))).toEqual([]);
  const harmless = [
    '/blog-outline',
    '/design-office',
    '/catalog/outdoor',
    '/catalogoutlet',
    '/login',
  ];
  expect(harmless.filter(path => isLogOut(at(path), path))).toEqual([]);
});

test('globs match the URL or its path, and exclusion wins', () => {
  const url = at('/docs/café.html?v=2');
  const globs = ['/docs/*', 'docs/**', '*.html', '/docs/**/café*', '*?v=*', at('/*')];
  expect(globs.filter(glob => !isIncluded(new URL(url).href, {include: [glob]}))).toEqual([]);
  expect(isIncluded(url, {include: ['/blog/*']})).toBe(false);
  expect(isIncluded(url, {include: ['/docs/*'], exclude: ['*.html']})).toBe(false);
  expect(isIncluded(at(`/${'a'.repeat(1900)}`), {include: [`${'*a'.repeat(200)}b`]})).toBe(false);
});
