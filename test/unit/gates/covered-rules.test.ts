import {expect, test} from 'vitest';
import {concluded, saw, tested} from '../../support/observations.js';

const threw = (which, ruleID) =>
  tested(which, [], {data: {rulePreventions: {[ruleID]: 'It threw.'}}});
const ran = (ruleIDs, {instances = [], data = {}, ...more} = {}) =>
  tested('dropkerb', instances, {
    data: {cleared: Object.fromEntries(ruleIDs.map(id => [id, []])), ...data},
    ...more,
  });
const contrast = threw('qualWeb', 'QW-ACT-R37');
const doubt = saw('contrast', '<p', {outcome: 'cantTell', uncertainty: 'not-computable'});
const frame = {pathID: '/html/body/iframe[1]', reason: 'This frame was not tested.'};

test.each([
  ['our rule tested the same', 'passed', [contrast, ran(['contrast'])]],
  ['it is beyond the level', 'passed', [threw('qualWeb', 'QW-ACT-R76'), ran([])]],
  [
    'it is of the level',
    'unavailable',
    [threw('qualWeb', 'QW-ACT-R76'), ran(['contrast'])],
    {level: 'AAA'},
  ],
  [
    'it never counts by itself',
    'passed',
    [threw('aslint', 'color_contrast_aa'), ran(['contrast'])],
  ],
  ['ours did not run', 'unavailable', [contrast, ran(['image-name'])]],
  ['ours left a doubt', 'unavailable', [contrast, ran(['contrast'], {instances: [doubt]})]],
  ['ours missed a frame', 'unavailable', [contrast, ran(['contrast'], {data: {unseen: [frame]}})]],
  ['ours tested another checkpoint', 'unavailable', [contrast, ran(['contrast'], {checkpoint: 1})]],
  [
    'ours had another browser',
    'unavailable',
    [contrast, ran(['contrast'], {launch: {browserID: 'firefox'}})],
  ],
  ['ours is not counted', 'unavailable', [contrast, ran(['contrast'])], {engines: ['qualWeb']}],
  [
    'ours tests a part of the defect',
    'unavailable',
    [threw('axe', 'avoid-inline-spacing'), ran(['line-height'])],
  ],
  [
    'ours sees no frames',
    'unavailable',
    [threw('qualWeb', 'QW-ACT-R7'), ran(['orientation-lock'])],
  ],
  ['it is unknown', 'unavailable', [threw('axe', 'novel'), ran(['contrast'])]],
])('where a rule threw and %s, the check is %s', (_case, status, acts, policy = {}) => {
  const {quality} = concluded(acts, {job: {execution: {quality: {a11y: policy}}}});
  expect(quality.a11y.status).toBe(status);
});
