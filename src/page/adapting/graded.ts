import type {WcagLevel} from '../../model/job/quality.js';
import type {GradedFinding} from '../../model/page/graded-api.js';
import {locate} from '../dom/locate.js';
import {override, type Restore} from './override.js';
import {mistakesFrameForPage} from './whole-page.js';

export function tagsOf(levels: WcagLevel[]): string[] {
  return levels.flatMap(level => ['2', '21', '22'].map(of => `wcag${of}${level.toLowerCase()}`));
}

/** Stops an engine from moving the focus or sending events, and tells when it tries. */
export function holdBackProbes(onAttempt: () => void): Restore[] {
  const focusing = {focus: onAttempt, blur: onAttempt};
  return [
    override(HTMLElement.prototype, focusing),
    override(SVGElement.prototype, focusing),
    override(Element.prototype, {dispatchEvent: onAttempt}),
  ];
}

export function cite(
  element: Element | null | undefined,
  finding: Omit<GradedFinding, 'element'>,
): GradedFinding[] {
  if (mistakesFrameForPage(element)) return [];
  return [{...finding, element: element ? locate(element) : undefined}];
}
