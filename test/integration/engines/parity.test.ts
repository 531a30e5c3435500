import {afterAll, describe, expect, test} from 'vitest';
import {BrowserPool} from '../../../src/browser/pool.js';
import {suppliedFiles} from '../../../src/model/engines.js';
import {dependencyPath} from '../../../src/system/package.js';
import {runDirectly} from '../../support/direct-engines.js';
import {
  citationsOf,
  instancesOf,
  settingsFrom,
  testsOf,
  useScanner,
  warnOnly,
} from '../../support/scan.js';
import {page, useSite} from '../../support/site.js';
import {tangledMarkup} from '../../support/tangled-page.js';
import {suppliedEngines, vendorDir} from '../../support/vendor.js';

const site = useSite({
  '/internals': page(
    `<x-switch aria-checked="true" aria-label="Lights" tabindex="0">On</x-switch><img src="/pages/dot.svg"><script>
      customElements.define('x-switch', class extends HTMLElement {
        _internals = Object.assign(this.attachInternals(), {role: 'switch'});
      });
    </script>`,
  ),
  '/disabled': page(
    `<p id="idle" style="color: #bbb">Pale</p><p id="hint" style="color: #bbb">Pale hint</p>
    <p id="name" style="color: #bbb">Pale name</p><input disabled aria-labelledby="name" aria-describedby="hint">`,
  ),
  '/tangled': page(tangledMarkup(1)),
  '/corners': page(
    `<style>
      @namespace drawing url(http://www.w3.org/2000/svg);
      @media (orientation: landscape) {.turned {transform: rotate(90deg)} .spun {rotate: 90deg}}
      @media screen {drawing|text {transform: scale(2)}}
    </style>
    <p class="turned">Turned</p><p class="spun">Spun</p><p>Upright</p>
    <p style="position: absolute; left: -999px; width: 9px; color: #eee">Aside</p>
    <p style="position: relative; left: -9px; color: #eee">Shifted</p>
    <form>
      <label>Around <span><input></span></label> <input id="bare">
      <label for="twice">One</label><label for="twice">Two</label><select id="twice"></select>
      <label for="bare">Elsewhere <textarea></textarea></label><input type="checkbox">
    </form>`,
  ),
  '/measured': page(
    `<p style="text-indent: -9999px; width: 200px">Off the page</p><p style="text-indent: 2em">Indented</p>
    <p style="font-size: 18pt; color: #888">Large</p><p style="font-size: 17pt; color: #888">Smaller</p>
    <p style="overflow: hidden; height: 20px; font: 16px/20px monospace; width: 33ch">Wider spacing pushes me far out</p>
    <img src="/pages/dot.svg"><p><b>Bold</b></p><p class="sized">Sized</p>`,
    {
      head: '<link rel="stylesheet" href="{{other}}/engines/plain.css"><style>.sized {font-size: 9px; width: 90px; text-align: justify; text-decoration: blink}</style>',
    },
  ),
  '/idle-refresh': page('<img src="/pages/dot.svg">', {head: '<meta http-equiv="refresh">'}),
  '/quoted': page(`<img src="/pages/dot.svg"><button aria-labelledby="it's">Go</button>`),
  '/container': page('<p>Pale</p>', {
    head: '<style>@container (width > 1px) {i {top: 0}} p {color: #ccc}</style>',
  }),
  '/instruction': page(
    `<img src="/pages/dot.svg"><script>document.body.append(document.createProcessingInstruction('note', ''))</script>`,
  ),
  '/lab': page('<p style="color: lab(80 0 0); background: lab(100 0 0)">Pale on white</p>'),
  '/autocomplete': page('<label>Age <input type="number" autocomplete="name"></label>'),
  '/awkward-id': page('<input id=\'a"b\'><img src="/pages/dot.svg">'),
});
const scanJob = useScanner();
const scan = job => scanJob(job, {env: {DROPKERB_VENDOR: vendorDir}});
const directEngines = ['axe', 'htmlcs', 'ibm'];
const pool = new BrowserPool(settingsFrom());
afterAll(() => pool.close());
const faults = () => site.url('/pages/faults.html');
const tests = (...acts) => acts.map(act => ({type: 'test', ...act}));

async function inPlainTab(path, work) {
  const {browser, release} = await pool.lease({id: 'chromium', channel: undefined, stealth: true});
  const tab = await browser.newPage({viewport: {width: 1920, height: 1080}});
  try {
    await tab.goto(site.url(path));
    return await work(tab);
  } finally {
    await tab.close();
    await release();
  }
}

describe.each(['/pages/faults.html', '/internals', '/disabled', '/corners', '/tangled'])(
  'on %s',
  path => {
    test.each(directEngines)('%s reports what it reports when run directly', async engine => {
      const direct = await inPlainTab(path, tab => runDirectly(tab, engine));

      expect(direct).not.toEqual([]);
      for (const standard of ['only', 'also']) {
        expect(
          citationsOf(await scan({url: site.url(path), standard, acts: tests({which: engine})})),
        ).toEqual(direct);
      }
    });
  },
);

test.each(['/pages/faults.html', '/corners', '/tangled'])(
  "the ARIA snapshot of %s is Playwright's",
  async path => {
    const direct = await inPlainTab(path, tab => tab.locator('body').ariaSnapshot());
    const {checkpoints} = await scan({url: site.url(path), engines: ['htmlcs']});
    expect(direct).toContain('- main:');
    expect(checkpoints[0].ariaSnapshot).toBe(direct);
  },
);

test('ibm finds the elements that a media query turns', async () => {
  const found = citationsOf(await scan({url: site.url('/corners'), engines: ['ibm']})).join();
  expect(found.match(/element_orientation_unlocked/g)).toHaveLength(2);
});

test('ibm runs the rules that a requested rule depends on, and reports only that one', async () => {
  const rule = 'aria_parent_required';
  const direct = await inPlainTab('/tangled', tab => runDirectly(tab, 'ibm'));
  const report = await scan({
    url: site.url('/tangled'),
    acts: tests({which: 'ibm', rules: [rule]}),
  });
  expect(direct.join()).toContain(rule);
  expect(citationsOf(report)).toEqual(direct.filter(line => line.includes(rule)));
});

test('alfa reports what it reports when run directly', async () => {
  const direct = await inPlainTab('/tangled', tab => runDirectly(tab, 'alfa'));
  const report = await scan({url: site.url('/tangled'), acts: tests({which: 'alfa'})});
  expect(direct.join()).toMatch(/r113 failed.*r69 failed/);
  expect(citationsOf(report)).toEqual(direct);
  expect(report.acts[0].data).toEqual({});
});

/** Each with findings that pass through its patches. */
test.for([
  ['aslint', /color_contrast_aaa.*incorrect_technique_for_hiding_content/],
  ['qualWeb', /QW-ACT-R37.*QW-WCAG-T28.*QW-WCAG-T30/],
  ['ed11y', /altMissing/],
  ['pour', /text-spacing/],
  ['surea11y', /img-alt-present/],
])('%s reports what it reports when it may change the page', async ([which, expected], {skip}) => {
  skip(which in suppliedFiles && !suppliedEngines.includes(which));
  const direct = await inPlainTab('/measured', tab => runDirectly(tab, which));
  const report = await scan({url: site.url('/measured'), acts: tests({which})});
  expect(direct.join()).toMatch(expected);
  // QualWeb's own driver runs this rule apart, in a small window.
  expect(citationsOf(report).filter(line => !line.includes('QW-ACT-R40'))).toEqual(direct);
});

// `ensemble.test.ts` shows that the same page sees nothing of the patched engines.
test.for([
  ['aslint', ['constructed', 'mutation', 'selectionchange']],
  ['qualWeb', ['mutation']],
  ['ed11y', ['ed11yResults']],
  ['pour', ['mutation']],
])('%s disturbs a page when run directly', async ([which, signs], {skip}) => {
  skip(which in suppliedFiles && !suppliedEngines.includes(which));
  await inPlainTab('/engines/watchful.html', async tab => {
    await runDirectly(tab, which);
    await expect.poll(() => tab.evaluate('seen')).toEqual(expect.arrayContaining(signs));
  });
});

test.each([
  ['htmlcs', '/autocomplete', 'H98'],
  ['htmlcs', '/awkward-id', 'H37'],
  ['qualWeb', '/quoted', 'QW-ACT-R17 failed'],
  ['qualWeb', '/lab', 'QW-ACT-R37 failed'],
  ['alfa', '/container', 'r69 failed'],
  ['alfa', '/instruction', 'r2 failed'],
])('%s on %s finds %s, which it loses when run directly', async (which, path, finding) => {
  const direct = await inPlainTab(path, tab => runDirectly(tab, which).catch(() => []));
  expect(direct.join()).not.toContain(finding);
  expect(citationsOf(await scan({url: site.url(path), acts: tests({which})})).join()).toContain(
    finding,
  );
});

test('htmlcs gets past a refresh without content, on which it throws when run directly', async () => {
  await inPlainTab('/idle-refresh', async tab => {
    await tab.addScriptTag({path: dependencyPath('html_codesniffer/build/HTMLCS.js')});
    await expect(tab.evaluate("HTMLCS.process('WCAG2AA', document)")).rejects.toThrow('null');
  });
  const report = await scan({url: site.url('/idle-refresh'), engines: ['htmlcs']});
  expect(citationsOf(report).join()).toContain('H37');
});

test("axe's native result has the markup, selectors and related nodes of a direct run", async () => {
  const rules = [
    'color-contrast',
    'target-size',
    'duplicate-id-aria',
    'list',
    'link-in-text-block',
  ];
  const direct = await inPlainTab('/tangled', async tab => {
    await tab.addScriptTag({path: dependencyPath('axe-core/axe.min.js')});
    return tab.evaluate(`axe.run({runOnly: ${JSON.stringify(rules)}}).then(JSON.stringify)`);
  });
  const {violations, incomplete, passes} = JSON.parse(direct);
  const acts = tests(...[2, 3].map(detailLevel => ({which: 'axe', rules, detailLevel})));
  const [brief, full] = testsOf(await scan({url: site.url('/tangled'), standard: 'no', acts})).map(
    ({result}) => result.nativeResult,
  );
  expect(violations.map(({id}) => id)).toContain('target-size');
  expect(brief).toMatchObject({
    totals: {rulesPassed: passes.length},
    details: {violations, incomplete},
  });
  expect(full.details).toMatchObject({violations, incomplete, passes});
});

test('native results have the stated shapes', async () => {
  const acts = tests(
    {which: 'axe', detailLevel: 1},
    {which: 'htmlcs'},
    {which: 'ibm'},
    {which: 'axe', detailLevel: 4},
  );
  const report = await scan({url: faults(), standard: 'also', acts});
  const [axe, htmlcs, ibm, fullAxe] = testsOf(report).map(({result}) => result.nativeResult);
  expect(axe.details.violations.find(({id}) => id === 'image-alt').nodes).toMatchObject([
    {target: ['#map'], html: expect.stringContaining('<img id="map"')},
  ]);
  expect(axe.details).not.toHaveProperty('incomplete');
  expect(fullAxe.details.passes).toHaveLength(axe.totals.rulesPassed);
  expect(fullAxe.details.inapplicable).toHaveLength(axe.totals.rulesNA);
  expect(htmlcs.error).toContainEqual([
    'WCAG2AAA.Principle1.Guideline1_1.1_1_1.H37',
    'img',
    '#map',
    expect.stringContaining('alt'),
    expect.stringContaining('<img id="map"'),
  ]);
  expect(ibm.items).toHaveLength(ibm.totals.violation + ibm.totals.recommendation);
  expect(testsOf(report).map(({what}) => what)).toEqual([
    'Axe',
    'HTML CodeSniffer',
    'Accessibility Checker',
    'Axe',
  ]);
});

test('standard "no" gives native results alone, and "only" none', async () => {
  const acts = tests({which: 'htmlcs'});
  const native = await scan({url: faults(), standard: 'no', acts});
  expect(native.acts[0].result).toMatchObject({standardResult: {}, nativeResult: {totals: {}}});
  expect(Object.keys(native)).not.toEqual(expect.arrayContaining(['catalog']));
  expect(native.checkpoints).toBeUndefined();
  expect(native.quality.a11y.status).toBe('unavailable');
  expect((await scan({url: faults(), acts})).acts[0].result).not.toHaveProperty('nativeResult');
});

test('rules narrow an act, and only that act', async () => {
  const acts = tests(
    {which: 'axe', rules: ['image-alt']},
    {which: 'htmlcs', rules: ['Principle1.Guideline1_1.1_1_1']},
    {which: 'ibm', rules: ['img_alt_valid']},
    {which: 'htmlcs'},
  );
  const rulesOf = act => [
    ...new Set(act.result.standardResult.instances.map(({ruleID}) => ruleID)),
  ];
  const [axe, htmlcs, ibm, whole] = testsOf(await scan({url: faults(), acts})).map(rulesOf);
  expect([axe, htmlcs, ibm]).toEqual([
    ['image-alt'],
    ['E-WCAG2AAA.Principle1.Guideline1_1.1_1_1.H37'],
    ['img_alt_valid'],
  ]);
  expect(whole.length).toBeGreaterThan(3);
});

test('a rule that the engine lacks prevents the act, since no rule would run', async () => {
  const acts = tests(...directEngines.map(which => ({which, rules: ['imageAlt']})), {which: 'axe'});
  const report = await scan({url: faults(), acts, ...warnOnly});
  expect(testsOf(report).map(({data}) => data.error?.includes('imageAlt'))).toEqual([
    true,
    true,
    true,
    undefined,
  ]);
  expect(report.verdict).toBe('inconclusive');
});

test('ibm without items gives the same totals and no instances', async () => {
  const acts = tests({which: 'ibm'}, {which: 'ibm', withItems: false});
  const [listed, counted] = testsOf(await scan({url: faults(), acts})).map(
    ({result}) => result.standardResult,
  );
  expect(listed.instances).not.toEqual([]);
  expect(counted).toEqual({...listed, instances: []});
});

test('implied acts run the rules up to the level of the check', async () => {
  const rulesAt = async level => {
    const report = await scan({url: faults(), execution: {quality: {a11y: {level}}}});
    return instancesOf(report)
      .map(({ruleID}) => ruleID)
      .join();
  };
  expect(await rulesAt('A')).not.toMatch(/contrast|1_4_3|heading-order/);
  expect(await rulesAt('AA')).toMatch(
    /color-contrast.*text_contrast_sufficient.*E-WCAG2AA\.\S*1_4_3/,
  );
});

test('a sniff that throws costs only itself, and is on record', async () => {
  const report = await scan({url: site.url('/awkward-id'), engines: ['htmlcs']});
  expect(Object.keys(report.acts[0].data.rulePreventions)).toContain(
    'Principle1.Guideline1_3.1_3_1',
  );
  expect(citationsOf(report).join()).toContain('H37');
});

test('htmlcs reports a wrong autocomplete value, on which it throws when run directly', async () => {
  const report = await scan({url: site.url('/autocomplete'), engines: ['htmlcs']});
  expect(report.acts[0].data).toEqual({});
  expect(instancesOf(report)).toMatchObject([
    {what: expect.stringContaining('Invalid autocomplete value: name')},
  ]);
});

test('expect reads results and catalog entries', async () => {
  const conditions = [
    ['standardResult.totals.3', '=', 1],
    ['standardResult.instances.0.location.spec', '=', '#map'],
    ['result.standardResult.instances.length', '>', 5],
    ['standardResult.instances.1'],
  ];
  const [act] = (
    await scan({
      url: faults(),
      acts: tests({which: 'axe', rules: ['image-alt'], expect: conditions}),
    })
  ).acts;
  expect(act.expectations.map(({passed}) => passed)).toEqual([true, true, false, true]);
  expect(act.expectationFailures).toBe(1);
});
