import type {Violation} from '../output.page.js';
import type {Rule} from '../rule.js';
import {controlsOf} from './controls.js';

export const hover: Rule = {
  id: 'hover',
  summary: 'Hovering over the element shows or hides content near it.',
  severities: [0],
  wcag: ['1.4.13'],
  limitSeconds: 20,

  async read(context) {
    const hoverableCount = await controlsOf(context).probes.findHoverTriggers();
    return hoverableCount > 0 ? undefined : {violations: [], data: {hoverableCount}};
  },

  async drive(context) {
    const {probes, point, pointAway} = controlsOf(context);
    const {network} = context.page.tab.session;
    const violations: Violation[] = [];
    await pointAway();
    const hoverableCount = await probes.findHoverTriggers();
    for (let trigger = 0; trigger < hoverableCount; trigger++) {
      const target = await probes.aimAtHoverTrigger(trigger);
      if (!target) continue;
      const {activity} = network;
      await point(target);
      let element = await probes.watchHover(false);
      if (!element && network.activity !== activity) element = await probes.watchHover(true);
      await pointAway();
      const verdict = element && (await probes.awaitUnhover());
      if (verdict === 'caused') violations.push({element});
      if (verdict === 'repeat') trigger--;
    }
    return {violations, data: {hoverableCount}};
  },
};
