import {hasText} from '../../../dom/elements.page.js';
import {rulesUnder} from '../../../dom/style-rules.page.js';
import {allElements} from '../../../dom/walk.page.js';
import type {RuleOutput} from '../../output.page.js';
import {located} from '../../script.page.js';
import type {Cut} from './cuts.page.js';

export function mayClip(): boolean {
  const clips = (element: Element): boolean =>
    /hidden|clip/.test(getComputedStyle(element).overflow);
  return (
    allElements().some(element => clips(element) && (hasText(element) || element.shadowRoot)) ||
    /overflow/.test(rulesUnder(/./) ?? 'overflow')
  );
}

/** The box that clips is the one fault, however many texts it cuts. */
export function outputOf(cuts: Cut[]): RuleOutput {
  const certain = new Set(cuts.filter(({isDoubtful}) => !isDoubtful).map(({clipper}) => clipper));
  const violations = [...new Set(cuts.map(({clipper}) => clipper))].map(element =>
    certain.has(element) ? {element} : {element, uncertainty: 'judgement-required' as const},
  );
  return located({violations});
}
