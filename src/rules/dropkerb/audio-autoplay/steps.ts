import {driveTopIf} from '../../documents.js';
import type {RuleSteps} from '../../steps.js';
import type * as check from './check.page.js';

export default {
  disturbs: 'content',
  read: driveTopIf(check => check.mayPlay()),
  async drive({check, input, msLeft}) {
    // Browsers play sound only once the visitor has done something.
    await input.press('F9');
    return check.judgeSounds(msLeft() / 2);
  },
} satisfies RuleSteps<typeof check>;
