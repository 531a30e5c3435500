import type {Rule} from '../rule.js';
import {controlsOf} from './controls.js';

export const focVis: Rule = {
  id: 'focVis',
  summary: 'A link that has focus lies above or to the left of the viewport.',
  severities: [2],
  wcag: ['2.4.7'],
  limitSeconds: 10,

  async read(context) {
    return (await controlsOf(context).probes.findVisibleLinks()) > 0 ? undefined : {violations: []};
  },

  async drive(context) {
    const {probes, press} = controlsOf(context);
    // A skip link may come into view only on `:focus-visible`.
    await press('Shift');
    return probes.judgeFocusedLinks();
  },
};
