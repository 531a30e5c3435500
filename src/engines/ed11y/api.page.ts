import type {ElementRef} from '../../model/paths.js';
import type {RuleRequest, RuleScan} from '../rule-scan.page.js';

export interface Ed11yResult {
  test: string;
  content: string;
  /** Only a result that a person must judge has one. */
  dismissalKey: string | false;
  html: string;
  element: ElementRef;
}

export interface Ed11yOutput extends RuleScan {
  results: Ed11yResult[];
}

export interface Ed11yApi {
  scan(request: RuleRequest): Ed11yOutput;
}
