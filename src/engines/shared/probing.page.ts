// What the page scripts of Pour and SureA11y share.
import {locate} from '../../dom/locate.page.js';
import {override, type Restore} from '../../dom/override.page.js';
import type {WcagLevel} from '../../model/job/quality.js';
import type {ElementRef} from '../../model/paths.js';
import type {Outcome} from '../../model/report/results.js';
import type {RuleRequest, RuleScan} from './rule-scan.page.js';
import {mistakesFrameForPage} from './whole-page.page.js';

export interface ProbingRequest extends RuleRequest {
  /** A selector for the only subtree to test. */
  root: string | undefined;
  /** The engine may focus elements and send them events. */
  mayProbe: boolean;
}

export interface ProbingFinding {
  ruleID: string;
  what: string;
  outcome: Outcome;
  severity: string;
  wcag: string;
  html: string;
  cssPath: string;
  uncertainty?: string | undefined;
  needed?: string | undefined;
  element: ElementRef | undefined;
}

export interface ProbingOutput extends RuleScan {
  /** What the native result says of the engine. */
  about: Record<string, unknown>;
  tallies: Record<string, number>;
  findings: ProbingFinding[];
  /** The engine tried to probe an element and was stopped, so its findings may be wrong. */
  probeBlocked: boolean;
}

export interface ProbingApi {
  scan(request: ProbingRequest): Promise<ProbingOutput>;
}

export function tagsOf(levels: WcagLevel[]): string[] {
  return levels.flatMap(level => ['2', '21', '22'].map(of => `wcag${of}${level.toLowerCase()}`));
}

/** Stops an engine from moving the focus or sending events, and tells when it tries. */
export function* blockProbes(onAttempt: () => void): Generator<Restore> {
  const focusing = {focus: onAttempt, blur: onAttempt};
  yield override(HTMLElement.prototype, focusing);
  yield override(SVGElement.prototype, focusing);
  yield override(Element.prototype, {dispatchEvent: onAttempt});
}

export function cite(
  element: Element | null | undefined,
  finding: Omit<ProbingFinding, 'element'>,
): ProbingFinding[] {
  if (mistakesFrameForPage(element)) return [];
  return [{...finding, element: element ? locate(element) : undefined}];
}
