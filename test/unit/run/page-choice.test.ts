import fc from 'fast-check';
import {test} from 'vitest';
import {choosePage} from '../../../src/run/tests/page-choice.js';

const flags = ['operates', 'isShowing', 'inOtherBrowser', 'hasInteractions', 'replayWrites'];
const needs = fc.record({
  isolation: fc.constantFrom('auto', 'page', 'browser', 'process'),
  ...Object.fromEntries(flags.map(name => [name, fc.boolean()])),
});
const forAll = check => fc.assert(fc.property(needs, check), {seed: 14, numRuns: 500});

test('a page that is operated is always sealed', () => {
  forAll(need => choosePage({...need, operates: true}) === 'sealed');
});

test('interactions are replayed against the site only with replayWrites', () => {
  forAll(need => choosePage({...need, hasInteractions: true, replayWrites: false}) !== 'online');
});

test('by default, engines that only look share the live page', () => {
  const usual = {isolation: 'auto', operates: false, isShowing: true, inOtherBrowser: false};
  forAll(need => choosePage({...need, ...usual}) === 'live');
});
