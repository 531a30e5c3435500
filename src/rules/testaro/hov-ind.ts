import type {Violation} from '../output.page.js';
import type {Rule} from '../rule.js';
import {controlsOf} from './controls.js';

export const hovInd: Rule = {
  id: 'hovInd',
  summary: 'Under the pointer, an element has an unusual cursor (2) or no look of its own (1).',
  severities: [1, 2],
  limitSeconds: 10,

  async read(context) {
    const data = await controlsOf(context).probes.findPointerTargets();
    return data.triggerCount > 0 ? undefined : {violations: [], data};
  },

  async drive(context) {
    const {probes, press, point, pointAway} = controlsOf(context);
    await pointAway();
    // The focused look is the one that keyboard users see.
    await press('Shift');
    const data = await probes.findPointerTargets();
    await probes.noteLooks();
    const violations: Violation[] = [];
    for (;;) {
      const step = await probes.nextPointerTarget();
      violations.push(...step.violations);
      if (!step.point) break;
      await point(step.point);
    }
    await pointAway();
    return {violations, data};
  },
};
