import type {Engine} from '../engine.js';
import {normalize, type ProbingRaw, scanProbingIfNeeded} from '../shared/probing.js';
import {supplied} from '../shared/supplied-file.js';

export const surea11y: Engine<'surea11y', ProbingRaw> = {
  ...supplied('surea11y'),
  scopable: true,
  collect: async test => scanProbingIfNeeded(test, await test.target.sharedPage()),
  normalize,
};
