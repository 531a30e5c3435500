import {adoptStyles} from '../../../dom/styles.page.js';
import {allRoots} from '../../../dom/walk.page.js';
import {finishTransitions} from '../../driving/time.page.js';
import type {RuleOutput} from '../../output.page.js';
import {outputOf} from '../shared/clipping.page.js';
import {findCuts} from '../shared/cuts.page.js';

export {mayClip} from '../shared/clipping.page.js';

/** The values that WCAG lets a reader choose. */
const wideSpacing = `
  :is(*, #- #-) {
    line-height: 1.5 !important; letter-spacing: 0.12em !important; word-spacing: 0.16em !important
  }
  :is(p, #- #- p) {margin-bottom: 2em !important}`;

export function judgeSpacing(): RuleOutput {
  const before = new Set(findCuts().map(({holder}) => holder));
  const restore = adoptStyles(wideSpacing, allRoots());
  try {
    finishTransitions();
    // An ellipsis is allowed if the whole text can be had some other way.
    const cuts = findCuts()
      .filter(({holder}) => !before.has(holder))
      .map(cut => ({...cut, isDoubtful: cut.isDoubtful || cut.isMarked}));
    return outputOf(cuts);
  } finally {
    restore();
  }
}
