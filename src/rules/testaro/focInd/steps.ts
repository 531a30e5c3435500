import {driveTopIf} from '../../documents.js';
import type {RuleSteps} from '../../steps.js';
import type * as check from './check.page.js';

export default {
  read: driveTopIf(check => check.hasTabStops()),

  async drive({check, input: {press}}) {
    // After a click, `:focus-visible` does not match until a key is pressed.
    await press('Shift');
    return check.judgeFocusIndicators();
  },
} satisfies RuleSteps<typeof check>;
