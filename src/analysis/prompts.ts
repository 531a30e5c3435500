// Questions that hold for any page are asked once in a job, apart from its findings.

import {canFail} from '../defects/index.js';
import {groupBy, unique} from '../model/collections.js';
import type {Prompt} from '../model/report/findings.js';
import type {Observations} from '../model/report/report.js';
import {compareText} from '../model/text.js';
import {detectionsOf, provesFailure} from './detections.js';
import {overrule} from './overruling/index.js';

export function promptsOf(observations: Observations): Prompt[] {
  const detections = overrule(detectionsOf(observations, new Map()), observations).upheld;
  return joinPrompts(
    detections.flatMap(detection => {
      const {name, question, askedOnce, level, wcag} = detection.defect;
      const isAsked = !canFail(name) || (askedOnce && detection.asks && !provesFailure(detection));
      return isAsked && question
        ? {id: name, ...question, level, wcag, actRules: detection.actRules}
        : [];
    }),
  );
}

/** Each prompt once, in the order of their ids. */
export function joinPrompts(prompts: Prompt[]): Prompt[] {
  return [...groupBy(prompts, ({id}) => id).values()]
    .map(same => ({...same[0], actRules: unique(same.flatMap(({actRules}) => actRules)).sort()}))
    .sort((one, other) => compareText(one.id, other.id));
}
