import {describe, expect, test} from 'vitest';
import {fixtureOf} from '../../support/rule-fixtures.js';
import {citationsOf, instancesOf, testsOf, useScanner} from '../../support/scan.js';
import {page, useSite} from '../../support/site.js';

const many = markup => Array.from({length: 4000}, (_none, number) => markup(number)).join('');
const large = `<style>a {text-decoration: none} nav a {position: absolute; top: 0}</style>
  ${many(number => `<h2>Part ${number % 7}</h2>`)}
  <p>${many(number => `<a href="/${number}">More</a> text `)}</p>
  <nav style="display: flex">${many(() => '<a href="/">Top</a>')}</nav>
  <fieldset hidden><legend>All</legend>
  ${many(() => '<label><input type="radio" name="r" aria-label="R"></label>')}</fieldset>`;

const site = useSite({
  '/allCaps': fixtureOf('testaro', 'allCaps').source,
  '/mixed': page(
    '<hr><a href="/" target="_blank">Away</a> <button>Stay</button><input aria-label="Nom">',
  ),
  '/spoilt': page(
    `<a href="/" onfocus="this.nextSibling.style.left = '-999px'; this.nextSibling.onfocus = null">One</a><a
      href="/" style="position: relative" onfocus="this.style.left = 0">Two</a>
    <button onfocus="document.links[0].remove()">Three</button>`,
  ),
  '/hangs': page(
    '<hr><a href="/" style="position: absolute; left: -99px">Out</a><button onfocus="for (;;);">Hang</button>',
  ),
  '/grows':
    page(`<hr><div><button onclick="this.parentNode.insertAdjacentHTML('beforeend', '<p><b>New</b></p>')">Add</button></div>
    <b>Old</b><p role="img">Role</p>`),
  '/posts': page(
    `<hr><button onclick="fetch('/posts', {method: 'POST'}); this.append('!')">Send</button>`,
  ),
  '/nested': page(
    '<iframe title="Other" src="{{other}}/mixed"></iframe><div><template shadowrootmode="open"><hr></template></div>',
  ),
  '/shrinks': page('<p>Going</p>', {
    head: '<style>p {background: black; animation: shrink 20s linear infinite} @keyframes shrink {to {scale: 0 1}}</style>',
  }),
  '/large': page(large),
});
const scan = useScanner();

const testaro = (options = {}) => ({type: 'test', which: 'testaro', ...options});
const only = (...ids) => testaro({rules: ['y', ...ids]});
const run = (path, acts, job = {}, context = {}) =>
  scan({url: site.url(path), navigation: {waitUntil: 'load'}, acts, ...job}, context);
const ranBy = ({data}) => data.ruleTestTimes.map(([id]) => id).sort();
const failedBy = ({result}) => result.standardResult.instances.map(({ruleID}) => ruleID);

test('rules are chosen by y or n, and run in their own order up to the first failure', async () => {
  const report = await run('/mixed', [
    only('linkExt', 'hr'),
    testaro({rules: ['n', 'hr', 'motion']}),
    testaro({rules: ['y', 'linkExt', 'hr', 'adbID'], stopOnFail: true}),
    testaro({rules: ['y', 'textNodes', 'hovInd', 'focInd', 'focAll'], stopOnFail: true}),
  ]);
  const [named, skipping, stopped, stoppedDriving] = testsOf(report);
  expect(failedBy(named)).toEqual(['hr', 'linkExt']);
  expect(ranBy(skipping)).toHaveLength(45);
  expect(ranBy(skipping)).not.toContain('hr');
  expect(ranBy(stopped)).toEqual(['adbID', 'hr']);
  expect(ranBy(stoppedDriving)).toEqual(['focAll', 'focInd']);
});

test('a faulty choice of rules prevents the act, and faulty arguments only their rule', async () => {
  const report = await run('/mixed', [
    only(),
    testaro({rules: ['hr', 'role']}),
    only('hr', 'nope'),
    testaro({
      rules: ['y', 'attVal', 'hr', 'autocomplete', 'buttonMenu', 'elements'],
      args: {
        hr: [1],
        buttonMenu: [['Up']],
        elements: [0, 'a', false, '=]'],
        autocomplete: [{family: ['NOM']}],
      },
    }),
  ]);
  const acts = testsOf(report);
  expect(acts.map(({data}) => data.error)).toEqual([
    expect.stringContaining('must be "y"'),
    expect.stringContaining('must be "y"'),
    expect.stringContaining('no rule nope'),
    '',
  ]);
  expect(acts[3].data.rulePreventions).toEqual({
    attVal: expect.stringContaining('"args": {"attVal": ["lang",true'),
    buttonMenu: expect.stringContaining('Home, End'),
    elements: expect.stringContaining('not a CSS selector'),
  });
  expect(failedBy(acts[3])).toEqual(['hr', 'autocomplete']);
});

test('only local rules narrow to what changed', async () => {
  const report = await run('/grows', [
    {type: 'launch'},
    {type: 'checkpoint', which: 'before'},
    {type: 'button', which: 'Add'},
    {type: 'checkpoint', which: 'after'},
    {...only('hr', 'textSem', 'role'), scope: 'changed'},
  ]);
  expect(instancesOf(report).map(({ruleID, element}) => `${ruleID} ${element.text}`)).toEqual([
    'role Role',
    'textSem New',
  ]);
  expect(testsOf(report)[0].data.scope).toMatchObject({
    applied: true,
    localRules: ['hr', 'textSem'],
    pageRules: ['role'],
  });
});

test('local rules enter frames and shadow trees, and the others say that they do not', async () => {
  const report = await run('/nested', [only('hr'), only('linkAmb')]);
  const [local, whole] = testsOf(report);
  expect(instancesOf(report).map(({element}) => element.pathID)).toEqual([
    '/html/body/main[1]/div[1]/#shadow-root/hr[1]',
    '/html/body/main[1]/iframe[1]/#document/html/body/main[1]/hr[1]',
  ]);
  expect(local.data.unseen).toBeUndefined();
  expect(whole.data.unseen.map(({pathID}) => pathID)).toEqual([
    '/html/body/main[1]/iframe[1]',
    '/html/body/main[1]/div[1]',
  ]);
});

test('without standard results, the native result holds what was found', async () => {
  const report = await run('/allCaps', [only('allCaps')], {standard: 'no'});
  expect(testsOf(report)[0].result.nativeResult.instances).toMatchObject([
    {ruleID: 'allCaps', element: {pathID: '/html/body/p[2]'}},
  ]);
});

test('an implied act runs the default rules, none of which fails a check by itself', async () => {
  const report = await run('/mixed', [], {
    engines: ['testaro'],
    execution: {quality: {a11y: {mode: 'fail', maxTotal: 0}}},
  });
  expect(ranBy(testsOf(report)[0])).toHaveLength(47);
  expect(report.findings).toHaveLength(2);
  expect(instancesOf(report).length).toBeGreaterThan(3);
  expect(report.verdict).toBe('passed');
});

test.each([{}, {imageColor: 0}])('motion sees an animation in a job with %o', async job => {
  const [act] = testsOf(await run('/shrinks', [only('motion')], job));
  expect(failedBy(act)).toEqual(['motion']);
});

describe('rules that drive the page', () => {
  const driving = ['focAll', 'focInd', 'focVis', 'hovInd'];

  test('share one more page while they leave it as it was', async () => {
    const calls = [];
    const job = {url: site.url('/mixed'), acts: [only(...driving)]};
    await scan(job, {onCall: ({name}) => calls.push(name)});
    expect(calls.filter(name => name === 'open')).toHaveLength(2);
  });

  test('find together what they find apart, at any isolation level', async () => {
    const apart = citationsOf(
      await run(
        '/spoilt',
        driving.map(id => only(id)),
      ),
    );
    expect(apart.join()).toContain('focVis');
    for (const isolation of ['auto', 'browser']) {
      expect(citationsOf(await run('/spoilt', [only(...driving)], {isolation}))).toEqual(apart);
    }
  });

  test('run after a write, without repeating it', async () => {
    const report = await run('/posts', [
      {type: 'launch'},
      {type: 'button', which: 'Send'},
      {type: 'checkpoint', which: 'sent'},
      only('hr', 'focInd', 'hovInd', 'tabNav'),
      {type: 'test', which: 'htmlcs'},
    ]);
    const [act] = testsOf(report);
    expect(act.data).toMatchObject({replay: {fidelity: 'exact'}});
    expect(act.data.rulePreventions).toEqual({});
    expect(failedBy(act)).toContain('hr');
    expect(site.requests.filter(({method}) => method === 'POST')).toHaveLength(1);
  });

  test('cost only themselves when they overrun', async () => {
    const report = await run(
      '/hangs',
      [only('hr', 'focInd', 'focVis')],
      {},
      {env: {TIMEOUT_MULTIPLIER: '0.5'}},
    );
    const [act] = testsOf(report);
    expect(act.data.rulePreventions).toEqual({focInd: 'Timeout'});
    expect(failedBy(act)).toEqual(['hr', 'focVis']);
  });
});

test('rules that compare elements keep their limits on 20,000 of them', async () => {
  const ids = [
    'headingAmb',
    'labClash',
    'linkAmb',
    'linkUl',
    'radioSet',
    'styleDiff',
    'targetsNear',
  ];
  const [act] = testsOf(
    await run('/large', [{...only(...ids), withItems: false}], {standard: 'no'}),
  );
  expect(act.data.rulePreventions).toEqual({});
  expect(act.result.nativeResult.instances.map(({ruleID, count}) => `${ruleID} ${count}`)).toEqual([
    'labClash 4000',
    'linkAmb 4000',
    'linkUl 4000',
    'targetsNear 4000',
  ]);
});
