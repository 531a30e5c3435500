import {driveIf, judgeEach, leftOut} from '../../documents.js';
import type {RuleSteps} from '../../steps.js';
import type * as check from './check.page.js';

export default {
  disturbs: 'focus',
  read: driveIf(check => check.hasHiddenStops()),

  drive(context) {
    return judgeEach(context, async (check, part) => {
      const output = await check.judgeHiddenStops(context.msLeft());
      return {...output, violations: [...output.violations, ...leftOut(output.leftOut, part)]};
    });
  },
} satisfies RuleSteps<typeof check>;
