import {driveIf, judgeEach} from '../../documents.js';
import type {RuleSteps} from '../../steps.js';
import type * as check from './check.page.js';

export default {
  read: driveIf(check => check.mayClip()),
  drive: context => judgeEach(context, check => check.judgeSpacing()),
} satisfies RuleSteps<typeof check>;
