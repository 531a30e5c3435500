import fc from 'fast-check';
import {expect, test} from 'vitest';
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
