import {hash} from 'node:crypto';
import fc from 'fast-check';
import {describe, expect, test} from 'vitest';
import {clip} from '../../../src/model/text.js';
import {Redactor} from '../../../src/system/redactor.js';

const escapeHtml = text =>
  text.replace(/[&<>"]/g, sign => `&${{'&': 'amp', '<': 'lt', '>': 'gt', '"': 'quot'}[sign]};`);
const asJson = text => JSON.stringify(text).slice(1, -1);
const encodings = {
  plain: text => text,
  upper: text => text.toUpperCase(),
  url: encodeURIComponent,
  'url twice': text => encodeURIComponent(encodeURIComponent(text)),
  form: text => new URLSearchParams({q: text}).toString(),
  html: escapeHtml,
  json: asJson,
  'json in html': text => escapeHtml(asJson(text)),
  'json in a url': text => encodeURIComponent(asJson(text)),
  hex: text => Buffer.from(text).toString('hex'),
  base64: text => Buffer.from(text).toString('base64'),
  'base64 after a name': text => Buffer.from(`user:${text}`).toString('base64url'),
  'split by tags': text => [...text].map(sign => `<b>${escapeHtml(sign)}</b>`).join(''),
};
const secrets = fc
  .string({unit: fc.constantFrom(...'abXY09é€😀 &<>"\'\\/%+=$.*(['), minLength: 4, maxLength: 24})
  .map(middle => `Qz${middle}Kw`);

test.each(Object.keys(encodings))('a secret is found in the form: %s', name => {
  const property = fc.property(secrets, value => {
    const redacted = new Redactor([{name: 'KEY', value}]).text(
      `before ${encodings[name](value)} after`,
    );
    expect(redacted).toMatch(/^before .{0,8}__KEY__.{0,4} after$/);
  });
  fc.assert(property, {seed: 7, numRuns: 60});
});

test('what an excerpt leaves of a secret is found too', () => {
  const redactor = new Redactor([{name: 'KEY', value: 'hunter&seeker'}]);
  const cuts = [6, 8, 10, 13].map(length =>
    redactor.text(clip(escapeHtml('hunter&seeker'), length)),
  );
  expect(cuts).toEqual(Array(4).fill('__KEY__…'));
  expect(redactor.text('a hunter')).toBe('a hunter');
});

test('a secret that is a common word spares the structure of a report, and its own placeholder', () => {
  const redactor = new Redactor([{name: 'TEST', value: 'test'}]);
  expect(redactor.data({acts: [{type: 'test', what: '__TEST__ is test'}]})).toEqual({
    acts: [{type: 'test', what: '__TEST__ is __TEST__'}],
  });
});

test('a number is found in groups, a short secret as a word, and accents in a legacy encoding', () => {
  const values = {CARD: '4929173655018842', PIN: '4711', CHEESE: 'Grün-Käse'};
  const redactor = new Redactor(Object.entries(values).map(([name, value]) => ({name, value})));
  expect(redactor.text('4929 1736 5501 8842, pin=4711&id=147110, ?k=Gr%FCn-K%E4se')).toBe(
    '__CARD__, pin=__PIN__&id=147110, ?k=__CHEESE__',
  );
});

const phrase = 'correct horse battery staple';
const base64 = text => Buffer.from(text).toString('base64');
const lettersOf = (alphabet, minLength, maxLength) =>
  fc.string({unit: fc.constantFrom(...alphabet), minLength, maxLength, size: 'max'});
const phrases = fc
  .array(lettersOf('abcdefghilmnoprstu', 4, 8), {minLength: 3, maxLength: 6})
  .map(words => words.join(' '));
const tokens = fc
  .tuple(fc.nat(), fc.constantFrom('hex', 'base64', 'base64url'))
  .map(([seed, encoding]) => hash('sha256', String(seed), encoding));
const abridge = (text, head, tail) => `${text.slice(0, head)} [...] ${text.slice(-tail)}`;
const manglings = {
  'listed with commas': text => text.replaceAll(' ', ', '),
  'made a selector': text => `p.${text.replaceAll(' ', '.')}`,
  wrapped: (text, at) => `${text.slice(0, at)}\n    ${text.slice(at)}`,
  'broken by a tag': (text, at) => `${text.slice(0, at)}<wbr>${text.slice(at)}`,
  'cut at the end': (text, at) => `${text.slice(0, at + 4)}...`,
  'cut at the start': (text, at) => `…${text.slice(at)}`,
  abridged: (text, at) => abridge(text, at + 4, text.length > 40 ? 12 : 6),
  'in Base64, abridged': (text, at) => abridge(base64(`u:${text}`), at + 10, 16),
  'in Base64, cut at both ends': (text, at) => `...${base64(text).slice(at - 6, at + 8)}...`,
};

describe.each([
  ['pass phrase', phrases, false],
  ['token', tokens, true],
])('a %s', (_kind, values, isToken) => {
  test.each(Object.keys(manglings))('is hidden when it is %s', name => {
    const property = fc.property(values, fc.integer({min: 8, max: 10}), (value, at) => {
      const redactor = new Redactor([{name: 'KEY', value, isToken}]);
      const left = redactor.text(`"${manglings[name](value, at)}"`).replaceAll('__KEY__', ' ');
      expect(left).not.toMatch(/[a-z\d]{4}/i);
    });
    fc.assert(property, {seed: 11, numRuns: 25});
  });
});

test("a pass phrase's words stay where a page uses them, and go where an engine cites them", () => {
  const redactor = new Redactor([{name: 'PW', value: phrase}]);
  const own = [
    'The correct answer',
    'horse',
    'Charging the battery…',
    'A horse battery is no staple',
  ];
  expect(redactor.data(own)).toEqual(own);

  const cited = ['horse', 'No element has the id “staple”', 'p.battery', 'Use the correct role'];
  expect(redactor.withoutCitedWords(cited, ['<p class="other">'])).toEqual(cited);
  expect(redactor.withoutCitedWords(cited, ['<p class="__PW__">'])).toEqual([
    '__PW__',
    'No element has the id “__PW__”',
    'p.__PW__',
    'Use the correct role',
  ]);
});

test.each([
  '/out?csrf=§&next=1',
  '/a?x=1&amp;access_token=§#top',
  '/a#id_token=§',
  '/old;jsessionid=§/page',
  '/in?next=%2Fa%3Ftoken%3D§%26b%3D1',
  '/feed?key=§',
  '<script nonce="§">',
  'href&#x3D;&quot;&#x2F;a?_wpnonce&#x3D;§&quot;',
  `{"csrfToken":"§"}`,
  `window.config = {csrfToken: '§', lang: 'de'}`,
  'https://me:§@example.org/',
])('a token that was never met is known in %s', shape => {
  const redactor = new Redactor([]);
  const redacted = redactor.text(shape.replace('§', 'k3J9xQ2mZ7pL4vB8nR5t'));
  expect(redacted).toBe(shape.replace('§', '__HIDDEN__'));
  expect(redactor.text(redacted)).toBe(redacted);
});

test('a JWT is known anywhere, also in the fields that keep a secret such as "test"', () => {
  const jwt = 'eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2lnbmF0dXJl';
  expect(new Redactor([]).data({which: `/files/${jwt}/a`, what: `Bearer%20${jwt}`})).toEqual({
    which: '/files/__HIDDEN__/a',
    what: 'Bearer%20__HIDDEN__',
  });
});

test.each([
  '/orders?id=7f3c9a1e-52b4-4c1d-9e0a-3b6d8f2c4a71&page=2',
  '/commit/9fceb02d0ae598e95dc970b74767f19372d61af8?hash=9fceb02d0ae598e95dc970b74767f19372d61af8',
  '/list?pageToken=k3J9xQ2mZ7pL4vB8nR5t&state=closed&key=PROJ-1234&code=de-CH',
  '/talks?session=opening-keynote-2027&author=tester2024',
  'curl "/api?token=YOUR_TOKEN"',
  'Password: required. <input type="password" autocomplete="current-password">',
  '<span data-token="color-primary-500" class="token keyword">',
])('%s holds no token', text => {
  expect(new Redactor([]).text(text)).toBe(text);
});

test('a token from each of thousands of pages does not slow the later ones', () => {
  const redactor = new Redactor([]);
  const tokenOf = number => hash('sha256', String(number), 'base64url');
  const markup = '<a class="menu item" href="/wiki/Page_2027?oldid=1234">A link</a>'.repeat(20);
  const cpuMsFor = (from, to) => {
    const before = process.cpuUsage();
    for (let page = from; page < to; page++) {
      redactor.learnTokens([tokenOf('session'), tokenOf(page)]);
      const redacted = redactor.text(`${tokenOf(page)} ${markup} ${tokenOf('session')}`);
      if (redacted !== `__HIDDEN__ ${markup} __HIDDEN__`) throw new Error(redacted);
    }
    return process.cpuUsage(before).user / 1000;
  };
  const [first, , last] = [cpuMsFor(0, 500), cpuMsFor(500, 4500), cpuMsFor(4500, 5000)];
  expect(last).toBeLessThan(first * 4);
});
