import type {Violation} from '../../output.page.js';
import type {RuleSteps} from '../../steps.js';
import type * as check from './check.page.js';

export default {
  async read(context) {
    const data = await context.check.findPointerTargets();
    return data.triggerCount > 0 ? undefined : {violations: [], data};
  },

  async drive({check, input: {press, point, pointAway}}) {
    await pointAway();
    // The focused look is the one that keyboard users see.
    await press('Shift');
    const data = await check.findPointerTargets();
    await check.noteLooks();
    const violations: Violation[] = [];
    for (;;) {
      const step = await check.nextPointerTarget();
      violations.push(...step.violations);
      if (!step.point) break;
      await point(step.point);
    }
    await pointAway();
    return {violations, data};
  },
} satisfies RuleSteps<typeof check>;
