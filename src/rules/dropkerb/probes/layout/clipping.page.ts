import {hasText} from '../../../../dom/elements.page.js';
import {rulesUnder} from '../../../../dom/style-rules.page.js';
import {adoptStyles} from '../../../../dom/styles.page.js';
import {allElements, allRoots} from '../../../../dom/walk.page.js';
import {finishTransitions, settleLayout} from '../../../driving/time.page.js';
import type {RuleOutput} from '../../../output.page.js';
import {located} from '../../../reader.page.js';
import {type Cut, findCuts} from './cuts.page.js';

/** The values that WCAG lets a reader choose. */
const wideSpacing = `
  :is(*, #- #-) {
    line-height: 1.5 !important; letter-spacing: 0.12em !important; word-spacing: 0.16em !important
  }
  :is(p, #- #- p) {margin-bottom: 2em !important}`;

export function mayClip(): boolean {
  const clips = (element: Element): boolean =>
    /hidden|clip/.test(getComputedStyle(element).overflow);
  return (
    allElements().some(element => clips(element) && (hasText(element) || element.shadowRoot)) ||
    /overflow/.test(rulesUnder(/./) ?? 'overflow')
  );
}

export async function judgeClipping(): Promise<RuleOutput> {
  await settleLayout();
  const cuts = findCuts().filter(({isMarked}) => !isMarked);
  return outputOf(cuts);
}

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

/** The box that clips is the one fault, however many texts it cuts. */
function outputOf(cuts: Cut[]): RuleOutput {
  const certain = new Set(cuts.filter(({isDoubtful}) => !isDoubtful).map(({clipper}) => clipper));
  const violations = [...new Set(cuts.map(({clipper}) => clipper))].map(element =>
    certain.has(element) ? {element} : {element, uncertainty: 'judgement-required' as const},
  );
  return located({violations});
}
