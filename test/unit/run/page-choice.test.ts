import fc from 'fast-check';
import {expect, test} from 'vitest';
import {choosePage} from '../../../src/run/tests/page-choice.js';

const flags = ['operates', 'isShowing', 'inOtherBrowser', 'hasInteractions', 'replayWrites'];
const needs = fc.record({
  isolation: fc.constantFrom('auto', 'page', 'browser', 'process'),
  ...Object.fromEntries(flags.map(name => [name, fc.boolean()])),
});
const forAll = check => fc.assert(fc.property(needs, check), {seed: 14, numRuns: 500});

test('a page that is operated is always sealed', () => {
  forAll(need => choosePage({...need, operates: true}).kind === 'sealed');
});

test('interactions are replayed against the site only with replayWrites', () => {
  forAll(
    need => choosePage({...need, hasInteractions: true, replayWrites: false}).kind !== 'online',
  );
});

test('by default, engines that only look share the live page', () => {
  const usual = {isolation: 'auto', operates: false, isShowing: true, inOtherBrowser: false};
  forAll(need => choosePage({...need, ...usual}).kind === 'live');
});

test('a page is shared only by tests that look at it in its own browser', () => {
  forAll(need => {
    const mayShare = ['auto', 'page'].includes(need.isolation) && !need.inOtherBrowser;
    return choosePage(need).isShared === (mayShare && !need.operates);
  });
});

test('the live page is used only while it shows the state, and is then shared', () => {
  forAll(need => {
    const {kind, isShared} = choosePage(need);
    return (kind === 'live') === (isShared && need.isShowing);
  });
});

test.each([
  [{isShowing: false}, 'sealed'],
  [{isolation: 'browser'}, 'sealed'],
  [{isolation: 'browser', replayWrites: true}, 'online'],
  [{inOtherBrowser: true}, 'online'],
  [{inOtherBrowser: true, hasInteractions: true}, 'sealed'],
])('%o gets a page that is %s', (need, kind) => {
  expect(choosePage({isolation: 'auto', isShowing: true, ...need}).kind).toBe(kind);
});
