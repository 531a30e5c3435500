import {driveIf, judgeEach} from '../../documents.js';
import type {RuleResult, RuleSteps} from '../../steps.js';
import type * as check from './check.page.js';

export default {
  disturbs: 'layout',
  read: driveIf(check => check.mayClip()),
  drive(context) {
    const judge = (): Promise<RuleResult> => judgeEach(context, check => check.judgeClipping());
    return context.page.tab.atSize({width: 640, height: 512}, judge, context.signal);
  },
} satisfies RuleSteps<typeof check>;
