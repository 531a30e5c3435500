import type {ElementRef} from '../../model/paths.js';
import type {Outcome} from '../../model/report/results.js';
import type {RuleRequest, RuleScan} from '../rule-scan.page.js';

export interface GradedRequest extends RuleRequest {
  /** A selector for the only subtree to test. */
  root: string | undefined;
  /** The engine may focus elements and send them events. */
  mayProbe: boolean;
}

export interface GradedFinding {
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

export interface GradedOutput extends RuleScan {
  /** What the native result says of the engine. */
  about: Record<string, unknown>;
  tallies: Record<string, number>;
  findings: GradedFinding[];
  /** The engine tried to probe an element and was stopped, so its findings may be wrong. */
  heldBack: boolean;
}

/** Pour and SureA11y, which grade their findings as axe does. */
export interface GradedApi {
  scan(request: GradedRequest): Promise<GradedOutput>;
}
