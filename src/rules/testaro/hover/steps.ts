import type {Violation} from '../../output.page.js';
import type {RuleSteps} from '../../steps.js';
import type * as check from './check.page.js';

export default {
  async read(context) {
    const hoverableCount = await context.check.findHoverTriggers();
    return hoverableCount > 0 ? undefined : {violations: [], data: {hoverableCount}};
  },

  async drive(context) {
    const {
      check,
      input: {point, pointAway},
    } = context;
    const {network} = context.page.tab.session;
    const violations: Violation[] = [];
    await pointAway();
    const hoverableCount = await check.findHoverTriggers();
    for (let trigger = 0; trigger < hoverableCount; trigger++) {
      const target = await check.aimAtHoverTrigger(trigger);
      if (!target) continue;
      const {activity} = network;
      await point(target);
      let element = await check.watchHover(false);
      if (!element && network.activity !== activity) element = await check.watchHover(true);
      await pointAway();
      const verdict = element && (await check.awaitUnhover());
      if (verdict === 'caused') violations.push({element});
      if (verdict === 'repeat') trigger--;
    }
    return {violations, data: {hoverableCount}};
  },
} satisfies RuleSteps<typeof check>;
