import {locate} from '../../dom/locate.page.js';
import {override, type Restore} from '../../dom/override.page.js';
import type {WcagLevel} from '../../model/job/quality.js';
import {mistakesFrameForPage} from '../whole-page.page.js';
import type {GradedFinding} from './api.page.js';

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
