import {expect, test} from 'vitest';
import {isTypedSecret} from '../../../src/acts/typed-secrets.js';
import {tokensInMarkup} from '../../../src/run/visitor/markup-tokens.js';
import {tokensIn} from '../../../src/run/visitor/stored-tokens.js';
import {PageFolders} from '../../../src/site/page-folders.js';
import {Redactor} from '../../../src/system/redactor.js';

const [random, other] = ['k3J9xQ2mZ7pL4vB8nR5tW1', 'u8D2hT6yN4cF9sG3aE7xK5'];
const uuid = '7f3c9a1e-52b4-4c1d-9e0a-3b6d8f2c4a71';
const jwt = 'eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2lnbmF0dXJl';
const cookie = (name, value, httpOnly = true) => ({name, value, httpOnly, isCookie: true});
const item = (name, value) => ({
  name,
  value: typeof value === 'string' ? value : JSON.stringify(value),
});
const database = record => ({name: 'app', value: {stores: [{name: 'kv', records: [record]}]}});

test.each([
  [cookie('s', '0.8273645519283746'), '0.8273645519283746'],
  [cookie('id', random), random],
  [cookie('rt', uuid), uuid],
  [cookie('sitzung', random, false), random],
  [cookie('next-auth.session-token', uuid, false), uuid],
  [cookie('site_logged_in', `maria%7C1798900000%7C${random}`), random],
  [item('token', 'plain-old-words'), 'plain-old-words'],
  [item('user', {name: 'maria', proof: jwt}), jwt],
  [item('persist:root', {auth: JSON.stringify({refreshToken: uuid})}), uuid],
  [item('état', {jeton: random}), random],
  [item('stan', {klucz: random}), random],
  [database({key: 'accessToken', value: uuid}), uuid],
  [database({key: 1, valueEncoded: {o: [{k: 'refresh_token', v: uuid}], id: 1}}), uuid],
])('%j holds a token', (stored, token) => {
  expect(tokensIn(stored).map(({value}) => value)).toContain(token);
});

test('a short random cookie is hidden, whatever its name', () => {
  expect(tokensIn(cookie('k', 'kq8Zr2LmX0', false))).toMatchObject([{value: 'kq8Zr2LmX0'}]);
});

test.each([
  cookie('wikiUserName', 'Maria1987'),
  cookie('wikiUserID', '20481234'),
  cookie('lang', 'zh-Hant-TW'),
  cookie('zone', 'America/New_York'),
  cookie('redirect_to', '%2Fmaria%2Fteapot%2Fissues%2F12'),
  cookie('back', '/orders/2027/01'),
  cookie('login', 'maria2@example.org'),
  item('theme', 'solarized-dark-2'),
  item('lastLogin', '2027-01-02T03:04:05Z'),
  item('auth', {
    token_type: 'urn:bearer-2',
    expiresAt: '1798900000',
    user: {id: uuid, name: 'maria'},
  }),
  item('recent', Array(6).fill({owner: random})),
])('%j holds no token', stored => {
  expect(tokensIn(stored)).toEqual([]);
});

test.each([
  [`<meta name="csrf-token" content="${uuid}">`, [uuid], [uuid]],
  [`<input type="hidden" name="ochrona" value="${random}">`, [random], [random]],
  [`<div data-auth-token="${uuid}">`, [uuid], [uuid]],
  [`<div data-klucz="${random}">`, [], [random]],
  [`<img src="/avatar?k=${random}">`, [], [random]],
  [`<a href="/show?k=${random}"></a><a href="/show?k=${other}"></a>`, [], []],
  [`<input type="hidden" name="ding" value="${random}"><a href="/things/${random}"></a>`, [], []],
  [`<input type="hidden" name="order_id" value="${random}">`, [], []],
  ['<span data-token="color-primary-500">', [], []],
  [`<meta property="og:image" content="http://example.org/avatars/${random}">`, [], []],
  [`<div data-bild="avatars/${random}">`, [], []],
])('the tokens in %s, without a session and with one', (markup, ...expected) => {
  const tokens = [false, true].map(hasSession => [
    ...new Set(tokensInMarkup(markup, 'https://example.org/', hasSession).tokens),
  ]);
  expect(tokens).toEqual(expected);
});

test.each([
  [['marguerite', 'open-sesame'], 0, {}, true, false],
  [['marguerite', 'open-sesame'], 0, {}, false, false],
  [['20481234', 'open-sesame'], 0, {}, true, false],
  [['acme-corp', 'marguerite', 'open-sesame'], 1, {}, true, false],
  [['m@example.org'], 0, {}, false, false],
  [['marguerite', 'open-sesame'], 1, {type: 'password'}, true, true],
  [['marguerite', '4711', 'open-sesame'], 1, {name: 'kod'}, true, true],
  [['marguerite', 'open-sesame', 'amber-fox'], 2, {name: 'odpowiedz'}, false, true],
  [['amber-fox', 'marguerite'], 0, {autocomplete: 'one-time-code'}, false, true],
  [['amber-fox'], 0, {name: 'klucz'}, false, true],
  [[random, 'open-sesame'], 0, {}, true, true],
])(
  'of %j, text %i in a field with %j',
  (texts, position, attributes, hasPasswordField, isSecret) => {
    const acts = texts.map(what => ({type: 'text', what}));
    const job = {target: {}, acts: [], login: {acts}};
    expect(isTypedSecret(acts[position], {attributes, text: ''}, job, hasPasswordField)).toBe(
      isSecret,
    );
  },
);

test('pages keep their folders whatever their tokens, and two that differ only in those stay apart', () => {
  const night = tokens => {
    const redactor = new Redactor([]);
    const folders = new PageFolders(redactor);
    const urls = tokens.map(token => `https://example.org/share?token=${token}`);
    return urls.map(url => [folders.of(url), redactor.text(url)]);
  };
  const pages = night([random, other]);
  expect(new Set(pages.flat()).size).toBe(4);
  expect(night([uuid, jwt])).toEqual(pages);
});
