import type {ElementRef} from '../../model/paths.js';
import type {RuleRequest, RuleScan} from '../rule-scan.page.js';

export interface AslintResult {
  message: {actual: {description: string}};
  /** Why the element could not be judged, which ASLint counts as a result all the same. */
  skipReason: string | null;
  element: {html: string; xpath: string; reference?: ElementRef | undefined};
}

export interface AslintRule<Result = AslintResult> {
  issueType: string;
  status: {type: string};
  results: Result[];
}

export interface AslintOutput extends RuleScan {
  /** The engine's report, with only the rules that found something. */
  report: {rules: Record<string, AslintRule>};
}

export interface AslintApi {
  scan(request: RuleRequest, mayDisturb: boolean): Promise<AslintOutput>;
}
