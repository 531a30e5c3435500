import fc from 'fast-check';
import {describe, expect, test} from 'vitest';
import {isBotWall} from '../../../src/browser/visit/real-page/bot-wall.js';
import {needsNotFoundProbe, problemOf} from '../../../src/browser/visit/real-page/judge.js';
import {isUnfinished} from '../../../src/browser/visit/real-page/loading.js';
import {weightOf} from '../../../src/model/outline.js';

const origin = 'https://www.shop.example';
const prose = Array(9).fill(
  'Our kettles are made of steel, boil a litre in two minutes and last for years.',
);

function outlineOf(title, lines: string[] = [], more = {}) {
  const counts = {leadingHeadings: 1, fields: 0, media: 0, links: 0, vacancies: 0};
  const signs = {
    hasEmptyList: false,
    hasMeter: false,
    hasAlert: false,
    hasCode: false,
    hasHiddenText: false,
    hasChallenge: false,
  };
  const weight = weightOf(lines.join(''));
  return {
    title,
    headings: [title],
    lines,
    weight,
    ...counts,
    ...signs,
    placeholders: [],
    mayChange: true,
    blank: false,
    errorScreen: null,
    ...more,
  };
}

function evidenceOf(
  outline,
  {path = '/page', ...more}: {path?: string; [name: string]: unknown} = {},
) {
  const url = origin + path;
  const files = {unusedSheets: [], scripts: []};
  return {
    url,
    requestedUrl: url,
    outline,
    files,
    followsInteraction: false,
    hasScriptedText: false,
    forwardsTo: null,
    hasRetryAfter: false,
    failures: [],
    uncaughtError: undefined,
    ...more,
  };
}
const messageOf = (outline, more = {}) => problemOf(evidenceOf(outline, more))?.message;

describe('error pages', () => {
  test.each([
    ['404 – Lehte ei leitud', 'Kontrollige aadressi.'],
    ['Hitilafu 500', 'Kuna tatizo.'],
    ['お探しのページは見つかりませんでした', 'URLをご確認ください。'],
    ['Fehler', 'Die Anfrage konnte nicht bearbeitet werden.'],
    ['Boutique', 'Oups ! Une erreur est survenue.'],
    ['Kauppa', 'Sivustoa huolletaan. Yritä myöhemmin uudelleen.'],
    ['Shop', 'Fatal error: Call to undefined function in /var/www/a.php on line 3'],
    ['Apache2 Debian Default Page: It works', prose.join(' ')],
  ])('%s, %s', (title, line) => {
    expect(messageOf(outlineOf(title, [line]))).toContain('Check the address and the site');
  });

  test.each([
    ['Room 404', 'Sleeps 2.'],
    ['Maintenance', 'We service all bikes.'],
    ['Error handling', 'This chapter covers exceptions.'],
    ['Designing better 404 pages', 'Say so plainly.'],
    ['HTTP 404', 'HTTP 404 is the status code for a missing resource.'],
    ['Order #503', 'Thank you.'],
    ['Blue kettle', 'Sorry, this one is sold out. Please check back later.'],
  ])('are not %s', (title, line) => {
    expect(messageOf(outlineOf(title, [line]))).toBeUndefined();
  });

  test('no title puts a page with full content in doubt', () => {
    const word = fc.constantFrom(
      '404',
      '503',
      'Error',
      'Page not found',
      '|',
      '–',
      'maintenance',
      'captcha',
    );
    const titles = fc.array(word, {maxLength: 4}).map(words => words.join(' '));
    const answer = {url: `${origin}/captcha`, redirected: origin, headers: {}};
    const holds = title =>
      !messageOf(outlineOf(title, prose)) && !isBotWall(outlineOf(title, prose), answer);
    fc.assert(fc.property(titles, holds), {seed: 15});
  });
});

describe('the made-up address', () => {
  const notice = outlineOf('Pood', ['Lehte /page ei ole olemas.']);
  const answer = (text, path = '/x1') => ({path: '/x1', url: origin + path, text});

  test('is asked for only in doubt', () => {
    expect(needsNotFoundProbe(evidenceOf(notice))).toBe(true);
    expect(needsNotFoundProbe(evidenceOf(outlineOf('404', prose)))).toBe(true);
    expect(needsNotFoundProbe(evidenceOf(outlineOf('Kettles', prose)))).toBe(false);
    expect(needsNotFoundProbe(evidenceOf(notice, {path: '/en/'}))).toBe(false);
    expect(needsNotFoundProbe(evidenceOf({...notice, fields: 2}))).toBe(false);
    expect(needsNotFoundProbe(evidenceOf({...notice, hasHiddenText: true}))).toBe(false);
  });

  test('gives away a page with the same text, though each echoes its address', () => {
    expect(messageOf(notice, {notFound: answer('Pood Menu Lehte /x1 ei ole\nolemas.')})).toContain(
      'does not exist',
    );
  });

  test("says nothing as an app's shell, or by leading to the page that was named", () => {
    expect(messageOf(notice, {notFound: answer('Pood')})).toBeUndefined();
    const notFound = answer('Pood Lehte ei ole olemas.', '/page');
    expect(messageOf(notice, {notFound})).toBeUndefined();
    expect(messageOf(notice, {notFound, requestedUrl: `${origin}/kettles`})).toContain(
      'does not exist',
    );
  });
});

describe('a failed request', () => {
  const full = outlineOf('Shop', prose);
  const shell = outlineOf('Shop', [], {vacancies: 1});
  test.each([
    [`${origin}/app.js`, 'script', 500, full, true],
    [`${origin}/views/cart.js`, 'script', 500, full, true],
    [`${origin}/app.js`, 'script', 404, full, false],
    [`${origin}/app.js`, 'script', 404, shell, true],
    [`${origin}/counter.js`, 'script', 500, full, false],
    ['https://stats.shop.example/a.js', 'script', 'broken', full, false],
    ['https://api.shop.example/orders', 'data', 503, shell, true],
    [`${origin}/besucher`, 'data', 500, full, false],
    [`${origin}/orders`, 'data', 500, {...full, hasEmptyList: true}, true],
    [`${origin}/events`, 'data', 'unanswered', outlineOf('Chat', ['Hello']), false],
    ['https://cdn.example/app.js', 'script', 'broken', full, false],
    ['https://cdn.example/app.js', 'script', 'broken', shell, true],
  ])('for %s (%s, %s), case %#', (url, kind, outcome, outline, spoils) => {
    const message = messageOf(outline, {failures: [{url, kind, outcome, isLate: false}]});
    expect(message?.includes(url) ?? false).toBe(spoils);
  });
});

test('a placeholder on a page that may be complete is waited for, but not insisted on', () => {
  const after = shownMs =>
    outlineOf('Shop', prose, {
      placeholders: [{kind: 'skeleton', appearance: '', share: 0.1, shownMs}],
    });
  expect([isUnfinished(after(0)), isUnfinished(after(6000))]).toEqual([true, false]);
  expect(messageOf(after(6000))).toBeUndefined();
});

test.each([
  ['Just a moment...', {}, {}, true],
  ['Shop', {}, {headers: {'cf-mitigated': 'challenge'}}, true],
  ['Turvakontroll', {hasChallenge: true}, {}, true],
  ['Shop', {}, {url: `${origin}/showcaptcha`, redirected: `${origin}/`}, true],
  ['Solve this CAPTCHA', {}, {}, true],
  ['About captchas', {}, {}, false],
  ['Captcha', {hasChallenge: true}, {url: `${origin}/demo/captcha`}, false],
  ['Contact', {hasChallenge: true, fields: 3}, {}, false],
])('whether "%s" with %j and %j is a bot wall', (title, more, answer, expected) => {
  const given = {url: origin, redirected: undefined, headers: {}, ...answer};
  expect(isBotWall(outlineOf(title, ['One line.'], more), given)).toBe(expected);
});
