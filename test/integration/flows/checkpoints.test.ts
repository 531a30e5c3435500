import {createHash} from 'node:crypto';
import {describe, expect, test} from 'vitest';
import {getFlow} from '../../../src/analysis/flow.js';
import {citationsOf, instancesOf, testsOf, useScanner} from '../../support/scan.js';
import {page, useSite} from '../../support/site.js';

const still =
  '<!DOCTYPE html><html lang="en"><head><title>Still</title></head><body>\n\n<p>Still   text</p></body></html>';
const site = useSite({
  '/still': still,
  '/late': page(
    '<p id="slot">Soon</p><script>setTimeout(() => slot.append(Object.assign(new Image(9, 9), {id: "late"})), 2500)</script>',
  ),
});
const scan = useScanner();
const shop = () => site.url('/flows/shop.html');
const open = [
  {type: 'button', which: 'open'},
  {type: 'wait', what: 'body', which: 'panel'},
];
const axe = {type: 'test', which: 'axe', rules: ['image-alt', 'label']};
const idsOf = (report, act) =>
  act.result.standardResult.instances.map(({catalogIndex}) => report.catalog[catalogIndex].id);

test('engines test checkpoint 0, each checkpoint act and the end, and no index shifts', async () => {
  const acts = [...open, {type: 'checkpoint', which: 'opened'}, {type: 'button', which: 'close'}];
  const report = await scan({url: shop(), engines: ['axe', 'ibm'], acts});
  expect(report.acts.slice(0, 4)).toMatchObject(acts);
  expect(report.checkpoints).toMatchObject([
    {index: 0, name: 'start', kind: 'navigation', actIndex: null, replay: [], testActs: [4, 5]},
    {
      index: 1,
      name: 'opened',
      kind: 'interaction',
      actIndex: 2,
      replay: [0],
      testActs: [6, 7],
      implicit: false,
    },
    {index: 2, name: 'act8', replay: [0, 3], testActs: [8, 9], implicit: true, launchURL: shop()},
  ]);
  const [first, second] = report.checkpoints;
  expect(second.catalogRange[0]).toBe(first.catalogRange[1] + 1);
  expect(first).not.toHaveProperty('domDigest');

  const panel = '/html/body/main[1]/section[1]';
  const [opening, closing] = report.flow.deltas;
  expect(opening.added.map(({pathID}) => pathID)).toEqual(Array(2).fill(`${panel}/input[1]`));
  expect(opening.structure).toMatchObject({
    added: [`${panel}/h2[1]`, `${panel}/input[1]`],
    removed: [],
  });
  expect(opening.aria.changes.map(({text}) => text).join()).toContain('heading "Panel"');
  expect(closing).toMatchObject({added: [], persisted: [{tool: 'axe'}, {tool: 'ibm'}]});
  expect(closing.removed).toHaveLength(2);
  expect(getFlow(JSON.parse(JSON.stringify(report))).deltas[0].added).toEqual(opening.added);
});

test('the digest is the SHA-1 of the markup with its whitespace collapsed', async () => {
  const report = await scan({
    url: site.url('/still'),
    acts: [{type: 'checkpoint', which: 'same'}, axe],
  });
  expect(report.checkpoints[1].domDigest).toBe(
    createHash('sha1').update(still.replace(/\s+/g, ' ')).digest('hex'),
  );
});

describe('a test act after the page has changed', () => {
  test('makes an implicit checkpoint in a job that has checkpoints', async () => {
    const report = await scan({
      url: shop(),
      acts: [{type: 'checkpoint', which: 'home'}, ...open, axe],
    });
    expect(report.checkpoints[2]).toMatchObject({name: 'act3', implicit: true, testActs: [3]});
    expect(idsOf(report, report.acts[3])).toEqual(['logo', 'bare']);
    expect(report.jobData.warnings.join()).toContain('act3');
  });

  test.each(['auto', 'page'])(
    'stays with checkpoint 0 in a job that has none, under %s',
    async isolation => {
      const report = await scan({url: shop(), isolation, acts: [...open, axe]});
      expect(report.checkpoints).toHaveLength(1);
      expect(idsOf(report, report.acts[2])).toEqual(['logo']);
      expect(report.jobData.warnings.join()).toContain('Add a checkpoint');
    },
  );

  test('follows a url act, and cites the elements of that page', async () => {
    const url = site.url('/pages/faults.html');
    const report = await scan({url: shop(), acts: [axe, {type: 'url', which: url}, axe]});
    expect(report.acts[2].actualURL).toBe(url);
    expect(report.target.url).toBe(url);
    expect([report.acts[0], report.acts[2]].map(act => idsOf(report, act)[0])).toEqual([
      'logo',
      'map',
    ]);
    expect(new Set(report.findings.map(finding => finding.url))).toEqual(new Set([shop(), url]));
  });

  test.each(['auto', 'browser'])('sees what a wait waited for, under %s', async isolation => {
    const acts = [{type: 'launch'}, {type: 'wait', what: 'selector', which: '#late'}, axe];
    const report = await scan({url: site.url('/late'), isolation, acts});
    expect(instancesOf(report).map(({element}) => element.id)).toEqual(['late']);
  });
});

test('a test act with its own target belongs to no checkpoint, and leaves the job alone', async () => {
  const own = {...axe, launch: {target: {url: site.url('/pages/faults.html')}}};
  const report = await scan({url: shop(), acts: [own, own, axe]});
  expect(testsOf(report).map(act => [act.checkpoint, idsOf(report, act)[0]])).toEqual([
    [null, 'map'],
    [null, 'map'],
    [0, 'logo'],
  ]);
  expect(report).toMatchObject({target: {url: shop()}, checkpoints: [{testActs: [2]}]});
});

test('scope "changed" limits axe to what changed, and falls back to the page with a reason', async () => {
  const changed = {...axe, scope: 'changed'};
  const acts = [
    changed,
    ...open,
    {type: 'checkpoint', which: 'opened'},
    changed,
    {type: 'test', which: 'htmlcs', scope: 'changed'},
  ];
  const report = await scan({url: shop(), acts});
  const [first, scoped, unscopable] = testsOf(report);
  expect(first.data.scope).toMatchObject({applied: false, pathIDs: []});
  expect(scoped.data.scope).toMatchObject({
    applied: true,
    commonRoot: 'html > body > main:nth-of-type(1) > section:nth-of-type(1)',
  });
  expect(idsOf(report, scoped)).toEqual(['bare']);
  expect(unscopable.data.scope).toMatchObject({
    applied: false,
    reason: expect.stringContaining('whole pages'),
  });
  expect(citationsOf(report).join()).toMatch(/1 htmlcs \S+H37/);
  expect(report.flow.deltas[0]).toMatchObject({
    removed: [],
    notRetested: [{ruleID: 'image-alt'}],
    notObserved: ['htmlcs'],
  });
});
