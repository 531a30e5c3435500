import {driveTopIf} from '../../documents.js';
import type {RuleSteps} from '../../steps.js';
import type * as check from './check.page.js';

export default {
  read: driveTopIf(check => check.findVisibleLinks()),

  async drive({check, input: {press}}) {
    // A skip link may come into view only on `:focus-visible`.
    await press('Shift');
    return check.judgeFocusedLinks();
  },
} satisfies RuleSteps<typeof check>;
