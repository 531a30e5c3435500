import type {PageScript} from '../../browser/worlds/page-script.js';
import {counted} from '../../model/wording.js';
import type {Rule} from '../rule.js';
import {judgeEach, timeBudget} from './documents.js';
import type {ImagesApi} from './dropkerb-api.page.js';

const script: PageScript<ImagesApi> = {name: 'dropkerb-images'};
const limitSeconds = 30;

export const imageOfText: Rule = {
  id: 'image-of-text',
  summary: 'The image shows words that could be real text.',
  severities: [1],
  wcag: ['1.4.5', '1.4.9'],
  slow: true,
  limitSeconds,

  read(context) {
    const msLeft = timeBudget(context, limitSeconds);
    return judgeEach(context, script, async (probes, {frame}) => {
      const {violations, leftOut} = await probes.judgeImages(msLeft());
      const reason = `The pixels of ${counted(leftOut, 'image')} could not be read, to look for text.`;
      return {
        violations,
        unseen: leftOut > 0 ? [{pathID: frame?.pathID ?? '/html/body', reason}] : [],
      };
    });
  },
};
