import {expect, test} from 'vitest';
import {hasFlow, hasStepsToShow, leavesTraces} from '../../../src/model/job/flow-traits.js';
import {LoginRedirects} from '../../../src/run/flow/login-redirects.js';
import {RouteRecorder} from '../../../src/run/flow/route-recorder.js';

test.each([
  ['test', []],
  ['visual', [leavesTraces]],
  ['wait', [hasStepsToShow]],
  ['url', [hasFlow, hasStepsToShow]],
  ['button', [hasFlow, leavesTraces, hasStepsToShow]],
])('what a %s act makes of a job', (type, traits) => {
  const job = {acts: [{type: 'launch'}, {type}]};
  expect([hasFlow, leavesTraces, hasStepsToShow].filter(trait => trait(job))).toEqual(traits);
});

test('a route settles once after an act, and one that was handed out does not grow', () => {
  const recorder = new RouteRecorder({requestedUrl: 'https://example.org/'}, undefined, 0);
  const click = {index: 1, act: {type: 'button'}, phase: 1};
  const before = recorder.routeIn('chromium');
  for (const step of ['settle', click, 'settle', 'settle']) recorder.add(step);
  expect(recorder.routeIn('chromium').steps).toEqual([click, 'settle']);
  expect(before.steps).toEqual([]);
});

test("only a write since a route's first interaction would be repeated by it", () => {
  const recorder = new RouteRecorder({}, undefined, 0);
  expect(recorder.wouldRepeatWrite(2)).toBe(false);
  recorder.beforeInteraction(2);
  expect(recorder.wouldRepeatWrite(2)).toBe(false);
  recorder.beforeInteraction(3);
  expect(recorder.wouldRepeatWrite(3)).toBe(true);
});

test('a login form is a doubt until the flow types a password into it', () => {
  const redirects = new LoginRedirects();
  const [form, laterForm] = [{}, {}];
  redirects.noteForm(1, 'left');
  redirects.noteForm(2, 'filled in');
  redirects.notePassword(2, form);
  redirects.noteForm(2, 'filled in', form);
  expect(redirects.doubts).toEqual(['left']);
  redirects.noteForm(2, 'came back', laterForm);
  expect(redirects.doubts).toEqual(['left', 'came back']);
});
