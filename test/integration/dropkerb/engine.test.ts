import {expect, test} from 'vitest';
import {useOwnEngine} from '../../support/own-engine.js';
import {testsOf} from '../../support/scan.js';

const {judge, scan, site, urlOf} = useOwnEngine();
const locked = '<style>@media (orientation: portrait) {main {rotate: 90deg}}</style>';
const run = (content, job) => scan({url: urlOf(content), navigation: {waitUntil: 'load'}, ...job});
const loadsOf = ({target}) => site.requests.filter(({url}) => target.url.endsWith(url)).length;

test('by default it runs last, with no slow rule and no second visit', async () => {
  const report = await run(locked);
  expect(testsOf(report).map(({which}) => which)).toEqual(['axe', 'ibm', 'htmlcs', 'dropkerb']);
  expect(testsOf(report)[3].data.cleared).not.toHaveProperty('orientation-lock');
  expect(loadsOf(report)).toBe(1);
});

test('by default it tries a focus sentinel, and fails only one that keeps the focus', async () => {
  const {findings} = await run(`<button id="first">First</button>
    <div aria-hidden="true"><a id="guard" href="#" style="position: absolute; top: -99em">Guard</a></div>
    <span id="idle" aria-hidden="true" tabindex="0"></span>
    <p id="shown" aria-hidden="true"><a href="#first">Top</a></p>
    <script>guard.addEventListener('focus', () => first.focus())</script>`);
  const found = findings.filter(({defect}) => defect === 'hidden-focusable');
  expect(found).toMatchObject([
    {selector: '#idle', outcome: 'failed', actRules: ['6cfa84']},
    {selector: '#shown', outcome: 'failed', actRules: ['6cfa84']},
  ]);
});

test('by default a scroller that only some browsers reach is advice', async () => {
  const {findings} = await run('<div style="height: 9px; overflow: auto"><p>Tides</p></div>');
  expect(findings.filter(({actRules}) => actRules.includes('0ssw9k'))).toMatchObject([
    {outcome: 'failed', level: 'advisory', wcag: ['2.1.1', '2.1.3']},
  ]);
});

test('a test act runs the slow rules too', async () => {
  const {findings} = await run(locked, {acts: [{type: 'test', which: 'dropkerb'}]});
  expect(findings.filter(({outcome}) => outcome === 'failed')).toMatchObject([
    {wcag: ['1.3.4'], actRules: ['b33eff']},
  ]);
});

test('a rule that does not exist is reported, and alone prevents the act', async () => {
  const acts = [['nope', 'orientation-lock'], ['nope']].map(rules => ({
    type: 'test',
    which: 'dropkerb',
    rules,
  }));
  const [some, none] = testsOf(await run('', {acts}));
  expect(some.data.rulePreventions).toEqual({nope: 'dropkerb has no rule nope.'});
  expect(none.data).toMatchObject({prevented: true, error: 'dropkerb has no rule nope.'});
});

test('a shadow tree on the body itself is tested', async () => {
  const content = `<!doctype html><html lang="en"><title>Shop</title><body><template shadowrootmode="open">
    <button id="order" aria-label="Send">Order</button><input id="town" aria-label="Town" autocomplete="town">
  </template>`;
  expect(await judge(['label-in-name', 'autocomplete'], content)).toEqual(['order', 'town']);
});
