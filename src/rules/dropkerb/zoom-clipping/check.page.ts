import {settleLayout} from '../../driving/time.page.js';
import type {RuleOutput} from '../../output.page.js';
import {outputOf} from '../shared/clipping.page.js';
import {findCuts} from '../shared/cuts.page.js';

export {mayClip} from '../shared/clipping.page.js';

export async function judgeClipping(): Promise<RuleOutput> {
  await settleLayout();
  const cuts = findCuts().filter(({isMarked}) => !isMarked);
  return outputOf(cuts);
}
