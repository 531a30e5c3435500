import {readFileSync} from 'node:fs';
import {describe, expect, test} from 'vitest';
import {citationsOf, instancesOf, testsOf, useScanner} from '../../support/scan.js';
import {page, useSite} from '../../support/site.js';
import {suppliedEngines, vendorDir} from '../../support/vendor.js';

const fixture = name =>
  readFileSync(new URL(`../../fixtures/engines/${name}.html`, import.meta.url), 'utf8');
const probed =
  '<button aria-describedby="gone">Help</button><div aria-hidden="true"><a href="/x">Hidden</a></div>';
const policy = "default-src 'self'; style-src 'self'; require-trusted-types-for 'script'";
const site = useSite({
  '/seen': 'noted',
  '/probed': fixture('watchful').replace('<!--probed-->', probed),
  '/strict': (_request, response) =>
    response.setHeader('content-security-policy', policy).end(fixture('faults')),
  '/ill-worded': fixture('faults').replace(
    '</main>',
    '<input><hr><ul><p>Loose</p></ul><a href="/x" target="_blank">Map</a><fieldset></fieldset></main>',
  ),
  '/form': page('<form method="post" action="/probed"><button>Send</button></form>'),
  '/quoted': page(`<img src="/pages/dot.svg"><button aria-labelledby="it's">Go</button>`),
  '/modern-css': page('<p>Pale</p>', {
    head: '<style>@container (width > 1px) {i {top: 0}} p {color: #ccc}</style>',
  }),
  '/panel': page(`<img src="/pages/dot.svg"><div id="panel"></div>
    <button onclick="panel.innerHTML = '<img src=/pages/dot.svg>'">Open</button>`),
});
const scanJob = useScanner();
const scan = (job, env = {}) => scanJob(job, {env: {DROPKERB_VENDOR: vendorDir, ...env}});

/** Also counts the pages that were opened, sealed ones included. */
async function scanCounting(job) {
  const calls = [];
  const onCall = ({name}) => calls.push(name);
  const report = await scanJob(job, {env: {DROPKERB_VENDOR: vendorDir}, onCall});
  return {report, loads: calls.filter(name => name === 'open').length};
}

/** For each engine, how to ask for its rule on a missing `alt`, and that rule's ID. */
const altRules = {
  alfa: ['r2', 'r2'],
  aslint: ['missing_alt_attribute', 'missing_alt_attribute'],
  qualWeb: [['act:17', 'wcag', 'best'], 'QW-ACT-R17'],
  ed11y: ['altMissing', 'altMissing'],
  pour: ['image-alt', 'image-alt'],
  surea11y: ['img-alt-present', 'img-alt-present'],
};
const engines = ['alfa', 'aslint', 'qualWeb', ...suppliedEngines];
const testOf = (which, options = {}) => ({type: 'test', which, ...options});
const altTest = which => testOf(which, {rules: [altRules[which][0]].flat()});
const troubles = report =>
  testsOf(report).flatMap(({data}) => data.error ?? data.rulePreventions ?? []);
const main = '/html/body/main[1]';

describe.each(['chromium', 'firefox'])('in %s', browserID => {
  test('each engine cites the faulty images in frames and shadow trees once, or lists the gap', async () => {
    const report = await scan({
      url: site.url('/engines/nested.html'),
      browserID,
      acts: engines.map(altTest),
    });
    const hosts = [`${main}/div[1]`, `${main}/div[2]`];
    const inShadows = [
      `${hosts[0]}/#shadow-root/img[2]`,
      ...[1, 2].map(n => `${hosts[1]}/#shadow-root/img[${n}]`),
    ];
    const inDocuments = [
      ...[1, 2].map(n => `${main}/iframe[${n}]/#document/html/body/p[1]/img[1]`),
      `${main}/p[1]/img[2]`,
    ];
    for (const {which, data} of testsOf(report)) {
      const paths = which === 'aslint' ? inDocuments : [...inShadows, ...inDocuments];
      expect(citationsOf(report).filter(line => line.includes(` ${which} `))).toEqual(
        paths.map(path => `0 ${which} ${altRules[which][1]} failed ${path}`),
      );
      expect(
        data.unseen?.map(({pathID}) => pathID),
        which,
      ).toEqual(which === 'aslint' ? hosts : undefined);
    }
    expect(report.findings.map(({defect}) => defect)).toEqual(Array(6).fill('image-name'));
  });

  test('every rule runs under a strict CSP with Trusted Types', async () => {
    const report = await scan({
      url: site.url('/strict'),
      browserID,
      standard: 'also',
      acts: engines.map(which => testOf(which)),
    });
    expect(troubles(report)).toEqual([]);
    const finders = defect =>
      new Set(report.findings.find(one => one.defect === defect).engines.map(({tool}) => tool));
    expect(finders('image-name')).toEqual(new Set(engines));
    expect(finders('link-name')).toEqual(new Set(engines));
  });
});

test('the findings of all engines have readable messages', async () => {
  const report = await scan({
    url: site.url('/ill-worded'),
    acts: ['axe', 'htmlcs', 'ibm', ...engines].map(which => testOf(which)),
  });
  const raw = instancesOf(report).map(({what}) => what);
  const shown = report.findings.flatMap(finding => finding.engines.map(({what}) => what));
  expect(raw.join()).toContain('aria-label attribute, aria-labelledby attribute');
  for (const fault of [/\[(failed|warning)\]/, /<\/?[a-z]/, /^(Check|Ensure) /, /^\w+ must /]) {
    expect(raw.filter(what => fault.test(what))).not.toEqual([]);
    expect(shown.filter(what => fault.test(what))).toEqual([]);
  }
  expect(shown.filter(what => /\d_\d_\d|&\w+;|\{\w+\}|%\d|[^.?]$/.test(what))).toEqual([]);
});

test('no engine asks a frame for a title or a language', async () => {
  const report = await scan({url: site.url('/engines/nested.html'), engines});
  expect(report.findings.filter(({defect}) => defect.startsWith('page-'))).toEqual([]);
});

describe('the live page', () => {
  async function watch(path, acts) {
    const start = site.requests.length;
    const ending = [
      {type: 'press', which: 'F8'},
      {type: 'wait', what: 'title', which: 'Sent'},
    ];
    const {report, loads} = await scanCounting({url: site.url(path), acts: [...acts, ...ending]});
    const requests = site.requests.slice(start);
    expect(troubles(report)).toEqual([]);
    return {
      report,
      seen: JSON.parse(requests.find(({url}) => url === '/seen').body),
      loads,
    };
  }
  const untouched = ['body', 0, 0, 0];

  test('is shared, and left untouched, by the engines that only look', async () => {
    const lookers = engines.filter(which => which !== 'qualWeb').map(which => testOf(which));
    const qualWeb = testOf('qualWeb', {rules: ['act:11,12,17,37,62', 'wcag:28,30,31']});
    const {report, seen, loads} = await watch('/engines/watchful.html', [...lookers, qualWeb]);
    expect({seen, loads}).toEqual({seen: untouched, loads: 1});
    expect(testsOf(report)[0].data.unseen).toMatchObject([{pathID: '/html/head[1]/link[1]'}]);
    const spacing = instancesOf(report).filter(({ruleID}) => ruleID === 'text-spacing');
    expect(spacing).toHaveLength(suppliedEngines.includes('pour') ? 1 : 0);
  });

  test('is spared by those that focus or restyle, which each take another', async () => {
    const probers = ['qualWeb', ...suppliedEngines.filter(which => which !== 'ed11y')];
    const restyler = testOf('aslint', {rules: ['color_contrast_state_pseudo_classes_hover']});
    const {report, seen, loads} = await watch('/probed', [
      ...probers.map(which => testOf(which)),
      restyler,
    ]);
    expect({seen, loads}).toEqual({seen: untouched, loads: probers.length + 2});
    const sawHidden = ({ruleID}) => /^(QW-ACT-R13|aria-hidden-focus)$/.test(ruleID);
    const seers = testsOf(report).filter(({result}) =>
      result.standardResult.instances.some(sawHidden),
    );
    expect(seers.map(({which}) => which)).toEqual(probers);
  });

  test('that has written keeps the rules that would disturb it', async () => {
    const acts = [
      {type: 'button', which: 'Send'},
      {type: 'checkpoint', which: 'sent'},
      testOf('qualWeb', {rules: ['act:13,17', 'wcag', 'best']}),
      {type: 'press', which: 'Tab'},
    ];
    const report = await scan({url: site.url('/form'), acts});
    expect(troubles(report)).toEqual([]);
    expect(testsOf(report)[0].data.replay).toMatchObject({fidelity: 'exact'});
    expect(instancesOf(report).map(({ruleID}) => ruleID)).toContain('QW-ACT-R17');
  });
});

test('a second checkpoint of one document is tested afresh', async () => {
  const tests = engines.map(altTest);
  const acts = [
    ...tests,
    {type: 'button', which: 'Open'},
    {type: 'checkpoint', which: 'open'},
    ...tests,
  ];
  const report = await scan({url: site.url('/panel'), acts});
  const counts = testsOf(report).map(({result}) => result.standardResult.instances.length);
  expect(counts).toEqual([...engines.map(() => 1), ...engines.map(() => 2)]);
});

test.runIf(suppliedEngines.includes('surea11y'))(
  'SureA11y can be limited to what changed',
  async () => {
    const scoped = {...altTest('surea11y'), scope: 'changed'};
    const acts = [{type: 'button', which: 'Open'}, {type: 'checkpoint', which: 'open'}, scoped];
    const report = await scan({url: site.url('/panel'), acts});
    expect(instancesOf(report).map(({element}) => element.pathID)).toEqual([
      `${main}/div[1]/img[1]`,
    ]);
  },
);

test('unknown rules prevent the act, or only themselves beside a known one', async () => {
  const acts = engines.flatMap(which => [
    testOf(which, {rules: ['nonsense']}),
    testOf(which, {rules: [...altTest(which).rules, which === 'qualWeb' ? 'act:999' : 'nonsense']}),
  ]);
  const report = await scan({url: site.url('/engines/faults.html'), acts});
  expect(
    testsOf(report).map(({data}) => data.prevented ?? Object.keys(data.rulePreventions)),
  ).toEqual(engines.flatMap(which => [true, [which === 'qualWeb' ? 'QW-ACT-R999' : 'nonsense']]));
  expect(instancesOf(report)).toHaveLength(engines.length);
});

test("implied acts run the rules up to the check's level", async () => {
  const levelled = engines.filter(which => which !== 'ed11y');
  const findersAt = async level => {
    const execution = {quality: {a11y: {level}}};
    const {findings} = await scan({
      url: site.url('/engines/faults.html'),
      engines: levelled,
      execution,
    });
    const grey = findings.filter(({pathID}) => pathID === `${main}/p[2]`);
    return new Set(grey.flatMap(({engines}) => engines.map(({tool}) => tool)));
  };
  expect(await findersAt('AA')).toEqual(new Set());
  expect(await findersAt('AAA')).toEqual(new Set(levelled));
});

test("one QualWeb rule's exception loses only that rule", async () => {
  const acts = [testOf('qualWeb', {rules: ['act:11,17', 'wcag', 'best']})];
  const report = await scan({url: site.url('/quoted'), acts});
  expect(troubles(report)).toEqual([
    {'QW-ACT-R11': expect.stringContaining('not a valid selector')},
  ]);
  expect(instancesOf(report).map(({ruleID}) => ruleID)).toEqual(['QW-ACT-R17']);
});

test('QualWeb takes a page of its own only for a session that differs from the job', async () => {
  const loadsWith = async options => {
    const {report, loads} = await scanCounting({
      url: site.url('/panel'),
      acts: [{...altTest('qualWeb'), ...options}],
    });
    expect(instancesOf(report)).toHaveLength(1);
    return loads;
  };
  expect(await loadsWith({adBlock: false, stealth: true})).toBe(1);
  expect(await loadsWith({adBlock: true})).toBe(2);
});

test('Alfa reads the rest of a style sheet that has a rule it does not know', async () => {
  const report = await scan({
    url: site.url('/modern-css'),
    acts: [testOf('alfa', {rules: ['r69']})],
  });
  expect(citationsOf(report)).toEqual([`0 alfa r69 failed ${main}/p[1]`]);
});

test('a missing engine file prevents its act, with the fix', async () => {
  const acts = ['ed11y', 'pour', 'surea11y'].map(which => testOf(which));
  const report = await scan({url: site.url('/panel'), acts}, {DROPKERB_VENDOR: 'no-such-folder'});
  expect(troubles(report)).toEqual(
    acts.map(() => expect.stringMatching(/no-such-folder.*DROPKERB_VENDOR/)),
  );
  expect(report.verdict).toBe('inconclusive');
});

test('QualWeb judges colours of any notation', async () => {
  site.routes['/tokens'] =
    page(`<p style="color: oklch(1 0 0); background: color-mix(in oklab, navy, black 30%)">Light on navy</p>
    <p style="color: lab(80 0 0); background: color(display-p3 1 1 1)">Pale on white</p>`);
  const report = await scan({
    url: site.url('/tokens'),
    acts: [testOf('qualWeb', {rules: ['act:37', 'wcag', 'best']})],
  });
  expect(testsOf(report)[0].data.rulePreventions).toBeUndefined();
  expect(citationsOf(report)).toEqual([`0 qualWeb QW-ACT-R37 failed ${main}/p[2]`]);
});

test.for([
  [
    '/logo.svg',
    '<svg xmlns="http://www.w3.org/2000/svg"><title>Kerb</title><text y="20">Kerb</text></svg>',
  ],
  ['/idle-refresh', page('<p>Opening hours</p>', {head: '<meta http-equiv="refresh">'})],
])('every rule of the default engines runs on %s', async ([path, content]) => {
  site.routes[path] = content;
  const report = await scan({url: site.url(path)});
  expect([troubles(report), report.verdict]).toEqual([[], 'passed']);
});
