import {counted} from '../../../model/wording.js';
import {judgeEach} from '../../documents.js';
import type {RuleSteps} from '../../steps.js';
import type * as check from './check.page.js';

export default {
  read(context) {
    return judgeEach(context, async (check, {frame}) => {
      const {violations, leftOut} = await check.judgeImages(context.msLeft());
      const reason = `The pixels of ${counted(leftOut, 'image')} could not be read, to look for text.`;
      return {
        violations,
        unseen: leftOut > 0 ? [{pathID: frame?.pathID ?? '/html/body', reason}] : [],
      };
    });
  },
} satisfies RuleSteps<typeof check>;
