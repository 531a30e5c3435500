import {describe, expect, test} from 'vitest';
import {citationsOf, instancesOf, testsOf, useScanner, warnOnly} from '../../support/scan.js';
import {page, useSite} from '../../support/site.js';

const redirect = location => (_request, response) => response.writeHead(302, {location}).end();
const form = '<form><label>Password <input type="password"></label></form>';
const image = 'Object.assign(new Image(9, 9), {id: "fault"})';
const site = useSite({
  '/start': page(
    `<a href="/account">My account</a> <a href="/missing" target="_blank">Gone</a>
    <button onclick="window.open('/pop-up')">Pay</button><script>onmessage = () => document.body.append(${image})</script>`,
  ),
  '/pop-up': page(`<button onclick="opener.postMessage('paid'); window.close()">Confirm</button>`),
  '/account': redirect('/gate'),
  '/catalog-index': redirect('/gate'),
  '/gate': page(form),
  '/index.php': (request, response) =>
    request.url.endsWith('login')
      ? response.end(page(form))
      : redirect('?route=login')(request, response),
  '/home': redirect('/en'),
  '/en': page(`<aside>${form}</aside><p>Welcome</p>`),
  '/wall': page('<p>Enable JavaScript and cookies to continue</p>', {title: 'Just a moment...'}),
  '/spinner':
    '<!doctype html><title>App</title><svg aria-hidden="true" width="9" height="9"></svg>',
  '/broken.xhtml': (_request, response) =>
    response
      .setHeader('content-type', 'application/xhtml+xml')
      .end('<html xmlns="http://www.w3.org/1999/xhtml"><body><p>Half</b>'),
  '/slow': (_request, response) => setTimeout(() => response.end(), 1200),
  '/late': page(`<script>fetch('/slow').then(() => document.body.append(${image}))</script>`),
  '/app': page(`<button onclick="full = true">Add</button><script>
    let full; onhashchange = () => full && document.body.append(${image});
  </script>`),
  '/redrawn': page(
    `<p id="slot"></p><script>setInterval(() => slot.replaceChildren(${image}), 5)</script>`,
  ),
});
const scan = useScanner();
const axe = {type: 'test', which: 'axe', rules: ['image-alt']};
const run = (path, more = {}) => scan({url: site.url(path), engines: ['htmlcs'], ...more});

describe('what is not the page asked for is inconclusive', () => {
  test.concurrent.for([
    ['a login form behind a link', '/start', [{type: 'link', which: 'my account'}], 'login form'],
    ['a login form for a path that only looks like one', '/catalog-index', [], 'login form'],
    ['a login form that the query routes to', '/index.php?route=account', [], 'login form'],
    [
      'an error page in a new tab',
      '/start',
      [{type: 'link', which: 'gone'}, {type: 'page'}],
      'status404',
    ],
    ['a spinner alone', '/spinner', [], 'is blank'],
    ['half an XHTML document', '/broken.xhtml', [], 'not well-formed'],
  ])('%s', async ([_name, path, acts, reason], {expect}) => {
    const report = await run(path, {acts});
    expect(report.verdict).toBe('inconclusive');
    expect(report.verdictReasons[0].message).toContain(reason);
  });

  test('a bot wall with status 200', async () => {
    expect((await run('/wall')).jobData.abortMessage).toContain('captchaBarrier');
  });
});

test('a public page with a sign-in box is tested, also after a redirect', async () => {
  expect((await run('/home')).verdict).toBe('passed');
});

test('a url act waits for the load state that the job names', async () => {
  const acts = [{type: 'url', which: site.url('/late')}, axe];
  const report = await run('/start', {
    engines: undefined,
    navigation: {waitUntil: 'networkidle'},
    acts,
  });
  expect(instancesOf(report)).toMatchObject([{element: {id: 'fault'}}]);
});

describe('a replay reaches the same state', () => {
  const expectFaithful = async (path, steps) => {
    const acts = [...steps, {type: 'checkpoint', which: 'end'}, axe];
    const report = await scan({url: site.url(path), isolation: 'browser', acts, ...warnOnly});
    expect(report.verdictReasons.filter(({effect}) => effect !== 'warning')).toEqual([]);
    expect(testsOf(report)[0].data.replay.fidelity).toBe('exact');
    expect(citationsOf(report)).toHaveLength(1);
  };

  test('through a url act that only changes the fragment', () =>
    expectFaithful('/app', [
      {type: 'button', which: 'add'},
      {type: 'url', which: site.url('/app#/cart')},
    ]));

  test('through a pop-up that closes itself', () =>
    expectFaithful('/start', [
      {type: 'button', which: 'pay'},
      {type: 'page'},
      {type: 'button', which: 'confirm'},
    ]));
});

test('an element that the page keeps redrawing is still cited, by every engine', async () => {
  const {findings} = await scan({url: site.url('/redrawn')});
  const failed = findings.filter(({outcome}) => outcome === 'failed');
  expect(failed.map(({pathID}) => pathID)).toEqual(['/html/body/main[1]/p[1]/img[1]']);
});

test('ABORT_ASSERTIVELY aborts at an engine that breaks down, not at one that is missing', async () => {
  const acts = [{type: 'test', which: 'wave'}, {...axe, rules: ['no-such-rule']}, axe];
  const report = await scan({url: site.url('/en'), acts}, {env: {ABORT_ASSERTIVELY: 'true'}});
  expect(report.jobData).toMatchObject({aborted: true, abortedAct: 1});
  expect(report.acts[2]).not.toHaveProperty('result');
});
