import type {Rule} from '../rule.js';
import {controlsOf} from './controls.js';

export const focInd: Rule = {
  id: 'focInd',
  summary: 'Focus is not shown by a solid outline of at least 2 px that is absent before.',
  severities: [1],
  wcag: ['2.4.7', '2.4.13'],
  limitSeconds: 10,

  async read(context) {
    return (await controlsOf(context).probes.findIndicated()) > 0 ? undefined : {violations: []};
  },

  async drive(context) {
    const {probes, press} = controlsOf(context);
    // After a click, `:focus-visible` does not match until a key is pressed.
    await press('Shift');
    return probes.judgeFocusIndicators();
  },
};
