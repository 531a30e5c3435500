import {judgeEach} from '../../documents.js';
import type {RuleSteps} from '../../steps.js';
import type * as check from './check.page.js';
import {mismatchOf} from './mismatch.js';

export default {
  async read(context) {
    // Its tables take a while to load, and most jobs never need them.
    const {eld} = await import('eld/medium');
    return judgeEach(context, async check => ({
      violations: (await check.passages()).flatMap(passage => mismatchOf(passage, eld)),
    }));
  },
} satisfies RuleSteps<typeof check>;
