import {beforeAll, expect, it} from 'vitest';
import {useScanner} from '../../support/scan.js';
import {useSite} from '../../support/site.js';
import {bare, coloursOf, smallScreen, useVisualAct} from '../../support/visual.js';

const pageWith = (dot, height = 500) =>
  bare(`<p style="margin: 0; height: ${height}px">Text</p>
  <div style="position: absolute; left: 70px; top: 400px; width: 1px; height: 1px; background: ${dot}"></div>`);
const site = useSite({
  '/plain': pageWith('#fff'),
  '/faint': pageWith('#fffffe'),
  '/black': pageWith('#000'),
  '/longer': pageWith('#fff', 510),
});
const shoot = useVisualAct();
const scan = useScanner();

let first: Awaited<ReturnType<typeof shoot>>;
beforeAll(async () => {
  first = await shoot(site.url('/plain'));
});
const against = (path, options = {}) =>
  shoot(site.url(path), {baseline: first.asBaseline, ...options});

it('is unavailable without a baseline, and makes no candidate', () => {
  expect(first.report).toMatchObject({
    verdict: 'inconclusive',
    quality: {visual: {status: 'unavailable', measurements: {'no-baseline': 1}}},
  });
  expect([...first.files.keys()].filter(path => path.endsWith('.png'))).toEqual([
    'images/visual-0-actual.png',
  ]);
});

it('catches the faintest change to one pixel, and draws it', async () => {
  const {report, evidence, files} = await against('/faint');
  expect(report.verdict).toBe('failed');
  expect(evidence).toMatchObject({result: 'changed', diff: {pixels: 1}});
  expect(evidence.message).toBe(
    '1 pixel differs from the baseline, within 1 × 1 pixels at x 70, y 400.',
  );
  expect(evidence.baseline.hash).toBe(first.evidence.actual.hash);
  expect(files.get(evidence.baseline.path)).toEqual(first.asBaseline.png);
  const colour = await coloursOf(files.get(evidence.diff.path));
  expect([colour(70, 400), colour(71, 400)]).toEqual(['ff0000', 'ffffff']);
});

it.each([
  ['/plain', {}, 'passed'],
  ['/faint', {threshold: 0.1}, 'passed'],
  ['/black', {threshold: 0.1}, 'failed'],
  ['/black', {maxDiffPixels: 1}, 'passed'],
])('judges %s with the tolerance %o as %s', async (path, visual, status) => {
  expect((await against(path, {visual})).report.quality.visual.status).toBe(status);
});

it('tells a change of size apart, whatever the tolerance, and names another host', async () => {
  const host = {browser: 'chromium', browserVersion: '99.0', platform: 'aix ppc64'};
  const {evidence, files} = await against('/longer', {
    visual: {maxDiffPixels: 1_000_000},
    baseline: {png: first.asBaseline.png, host},
  });
  expect(evidence).toMatchObject({result: 'resized', baselineHost: host});
  expect(evidence.message).toMatch(/400 × 500 to 400 × 510.*likely cause.*99\.0 on aix ppc64/);
  expect((await coloursOf(files.get(evidence.diff.path)))(0, 505)).toBe('ff0000');
});

it('keeps a candidate at the path of its baseline', async () => {
  const {report, evidence, files} = await against('/black', {
    visual: {updateBaselines: true},
  });
  expect(report.quality.visual.status).toBe('review-required');
  expect(evidence.actual.path).toBe('candidates/default/test/black/chromium-400x300/shot.png');
  expect(evidence.actual.path).toBe(`candidates/${evidence.baselineKey}`);
  expect(files.has(evidence.actual.path)).toBe(true);
});

it('keeps hashes and no paths in a run that is not stored', async () => {
  const report = await scan(
    {
      url: site.url('/black'),
      device: smallScreen,
      engines: ['axe'],
      acts: [{type: 'visual', which: 'shot'}],
    },
    {baselines: {read: async () => first.asBaseline}},
  );
  const [{actual, baseline, diff}] = report.quality.visual.evidence;
  const record = {hash: expect.stringMatching(/^[\da-f]{64}$/), width: 400, height: 500};
  expect({actual, baseline, diff}).toEqual({actual: record, baseline: record, diff: {pixels: 1}});
});

it('captures nothing when the check is off', async () => {
  const {report, files} = await against('/black', {visual: {mode: 'off'}});
  expect(report.quality.visual.status).toBe('disabled');
  expect([...files.keys()].filter(path => path.endsWith('.png'))).toEqual([]);
});
