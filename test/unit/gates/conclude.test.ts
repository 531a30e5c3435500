import {describe, expect, it} from 'vitest';
import {concluded, prevented, saw, shop, tested} from '../../support/observations.js';

const clean = tested('axe');
const faulty = tested('axe', [saw('image-alt', '<img')]);
const visualAct = {type: 'visual', which: 'home'};
const failure = {effect: 'failed', source: 'act', message: 'No button "Buy".', actIndex: 0};
const doubt = {effect: 'inconclusive', source: 'page', message: 'A bot wall.'};

const a11y = policy => ({execution: {quality: {a11y: {mode: 'fail', ...policy}}}});
const vitals = (lcpMs, cls) => ({
  vitals: {figures: {lcpMs, cls}, evidence: {url: '', windowMs: 1}},
});
const visuals = (...results) => ({
  visuals: results.map((result, at) => ({name: 'home', actIndex: at + 1, result, message: result})),
});
const policies = {
  a11y: mode => a11y({mode}),
  vitals: mode => ({execution: {quality: {vitals: {mode}}}}),
  visual: mode => ({visual: {mode}}),
};

/** Status, verdict and the check's effect on it, by outcome and mode. */
const table = {
  met: {warn: ['passed', 'passed'], fail: ['passed', 'passed']},
  breached: {warn: ['warning', 'passed', 'warning'], fail: ['failed', 'failed', 'failed']},
  missing: {
    warn: ['unavailable', 'passed', 'warning'],
    fail: ['unavailable', 'inconclusive', 'inconclusive'],
  },
  candidate: {
    warn: ['review-required', 'inconclusive', 'inconclusive'],
    fail: ['review-required', 'inconclusive', 'inconclusive'],
  },
  skipped: {warn: ['not-run', 'failed'], fail: ['not-run', 'failed']},
};

describe.each([
  ['a11y', 'met', [clean], {}],
  ['a11y', 'breached', [faulty], {}],
  ['a11y', 'missing', [tested('axe', [], {data: {rulePreventions: {label: 'Crashed'}}})], {}],
  ['a11y', 'skipped', [faulty], {runReasons: [failure]}],
  ['vitals', 'met', [clean], vitals(2500, 0.1)],
  ['vitals', 'met', [clean], vitals(1, 0)],
  ['vitals', 'breached', [clean], vitals(2500.5, 0)],
  ['vitals', 'breached', [clean], vitals(null, 0.11)],
  ['vitals', 'missing', [clean], vitals(null, 0)],
  ['vitals', 'missing', [clean], vitals(100, Number.NaN)],
  ['vitals', 'missing', [clean], {}],
  ['vitals', 'skipped', [clean], {...vitals(1, 0), runReasons: [failure]}],
  ['visual', 'met', [clean, visualAct], visuals('matched')],
  ['visual', 'breached', [clean, visualAct], visuals('resized')],
  ['visual', 'breached', [clean, visualAct, visualAct], visuals('no-baseline', 'changed')],
  ['visual', 'missing', [clean, visualAct], visuals('no-baseline')],
  ['visual', 'missing', [clean, visualAct], visuals('not-captured')],
  ['visual', 'missing', [clean, visualAct, visualAct], visuals('matched')],
  ['visual', 'missing', [clean], {}],
  ['visual', 'candidate', [clean, visualAct], visuals('candidate')],
  ['visual', 'candidate', [clean, visualAct, visualAct], visuals('candidate', 'not-captured')],
])('%s %s (%#)', (check, outcome, acts, evidence) => {
  it.each(['off', 'warn', 'fail'])('in mode %s', mode => {
    const {quality, verdict, verdictReasons} = concluded(acts, {
      job: policies[check](mode),
      evidence,
    });
    const effects = verdictReasons.filter(({source}) => source === check).map(({effect}) => effect);
    const whenOff = ['disabled', outcome === 'skipped' ? 'failed' : 'passed'];
    expect([quality[check].status, verdict, ...effects]).toEqual(table[outcome][mode] ?? whenOff);
    expect(quality[check].reason).toMatch(/^[A-Z0-9].*\.$/);
  });
});

describe('the a11y check', () => {
  const check = (acts, policy = {}, scene = {}) =>
    concluded(acts, {...scene, job: {...a11y(policy), ...scene.job}}).quality.a11y;
  const axeSaw = (rule, more?) => tested('axe', [saw(rule, '<p', more)]);

  it('counts each finding once, however many checkpoints and engines show it', () => {
    const others = [
      saw('region', '<p'),
      saw('duplicate-id-aria', '<input', {outcome: 'cantTell'}),
      saw('meta-viewport', '<head'),
    ];
    const acts = [
      faulty,
      tested('axe', others),
      tested('ibm', [saw('img_alt_valid', '<img')], {checkpoint: 1}),
    ];
    const {quality, findings} = concluded(acts, {pages: [shop, shop]});
    expect(quality.a11y.measurements).toEqual({
      total: 2,
      serious: 1,
      byImpact: {minor: 0, moderate: 1, serious: 0, critical: 1},
      waived: 0,
      needsReview: 1,
      beyondLevel: 1,
    });
    expect(quality.a11y.evidence).toEqual([findings[0].id, findings[2].id]);
  });

  it.each([
    ['passed', [faulty], {maxSerious: 1}],
    ['failed', [faulty], {maxSerious: 1, maxTotal: 0}],
    ['failed', [axeSaw('meta-viewport')], {}],
    ['failed', [axeSaw('meta-viewport')], {baseline: true}],
    ['passed', [axeSaw('meta-viewport')], {maxSerious: 0}],
    ['passed', [axeSaw('meta-viewport')], {maxTotal: 1}],
    ['failed', [faulty], {maxTotal: 1}],
    ['passed', [axeSaw('color-contrast', {outcome: 'cantTell'})], {maxTotal: 0}],
    ['passed', [axeSaw('color-contrast')], {level: 'A'}],
    ['passed', [axeSaw('color-contrast-enhanced')], {}],
    ['failed', [axeSaw('color-contrast-enhanced')], {level: 'AAA'}],
    ['passed', [axeSaw('tabindex')], {level: 'AAA', maxTotal: 0}],
    ['passed', [faulty, tested('ibm'), prevented('htmlcs')], {engines: ['ibm']}],
    ['failed', [faulty, tested('ibm')], {engines: ['axe']}],
    ['unavailable', [clean], {engines: ['axe', 'ibm']}],
    ['unavailable', [clean, prevented('ibm')], {}],
    ['failed', [faulty, prevented('ibm')], {}],
    ['passed', [tested('axe', [], {data: {rulePreventions: {region: 'Crashed'}}})], {}],
    ['unavailable', [tested('nuVnu', [], {data: {skipped: true}})], {}],
    ['unavailable', [], {}],
  ])('is %s (%#)', (status, acts, policy) => {
    expect(check(acts, policy).status).toBe(status);
  });

  const totals = failed => {
    const standardResult = {
      totals: [0, 0, failed, 0],
      outcomeTotals: {failed, cantTell: 0},
      instances: [],
    };
    return tested('ibm', [], {withItems: false, result: {standardResult}});
  };
  const summary = tested('testaro', [saw('ruleOfOurOwn', undefined, {count: 7})], {
    withItems: false,
  });

  it.each([
    ['unavailable', [totals(0)], {}],
    ['unavailable', [clean, totals(3)], {}],
    ['passed', [clean, totals(0)], {}],
    ['failed', [summary], {}],
    ['unavailable', [clean, summary], {maxSerious: 3}],
  ])('is %s on totals without items (%#)', (status, acts, policy) => {
    expect(check(acts, policy).status).toBe(status);
  });

  it('measures nothing without standard results, and names the fix', () => {
    const native = tested('axe', [], {result: {standardResult: {}, nativeResult: {}}});
    expect(check([native], {}, {job: {standard: 'no'}})).toMatchObject({
      status: 'unavailable',
      measurements: null,
      reason: expect.stringContaining('"standard"'),
    });
  });

  it('does not pass a page that is in doubt', () => {
    expect(check([clean], {}, {evidence: {runReasons: [doubt]}}).status).toBe('unavailable');
  });
});

describe('the verdict', () => {
  it.each([
    ['inconclusive', {}],
    ['inconclusive', {checkpoint: 0}],
    ['failed', {checkpoint: 1}],
    ['failed', {actIndex: 1}],
  ])('is %s for a failure at checkpoint 0 and a page in doubt at %j', (verdict, where) => {
    const runReasons = [
      {effect: 'inconclusive', source: 'page', message: 'It is blank.', ...where},
    ];
    expect(concluded([faulty], {evidence: {runReasons}}).verdict).toBe(verdict);
  });

  const off = a11y({mode: 'off'});
  const aborted = {aborted: true, abortedAct: 0, abortMessage: 'Out of time.'};
  const vitalsOnly = {execution: {quality: {a11y: {mode: 'off'}, vitals: {mode: 'warn'}}}};

  it.each([
    ['inconclusive', ['engine'], [clean, prevented('ibm')], {}],
    ['inconclusive', ['page'], [clean], {evidence: {runReasons: [doubt]}}],
    ['inconclusive', ['job'], [clean], {jobData: aborted}],
    ['failed', ['act'], [clean], {jobData: aborted, evidence: {runReasons: [failure]}}],
    ['failed', ['page', 'act'], [clean], {evidence: {runReasons: [doubt, failure]}}],
    ['failed', ['engine', 'a11y'], [faulty, prevented('ibm')], {job: a11y({})}],
    ['inconclusive', ['job'], [], {}],
    ['inconclusive', ['job'], [{type: 'test', which: 'axe'}], {}],
    ['inconclusive', ['job', 'vitals'], [], {job: vitalsOnly}],
    ['passed', [], [], {job: vitalsOnly, evidence: vitals(1, 0)}],
    [
      'passed',
      [],
      [{type: 'launch'}, visualAct],
      {job: {...off, visual: {mode: 'fail'}}, evidence: visuals('matched')},
    ],
    ['passed', [], [tested('axe', [], {result: {standardResult: {}}})], {}],
  ])('is %s because of %j (%#)', (expected, sources, acts, scene) => {
    const {verdict, verdictReasons} = concluded(acts, {job: off, ...scene});
    expect([verdict, verdictReasons.map(({source}) => source)]).toEqual([expected, sources]);
  });

  it('names a prevented act and its reason', () => {
    expect(concluded([clean, prevented('ibm')]).verdictReasons[0]).toMatchObject({
      message: 'Accessibility Checker was prevented: Timed out at 30 seconds',
      actIndex: 1,
    });
  });
});
