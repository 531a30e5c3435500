import type {ElementRef} from '../../model/paths.js';
import type {RuleRequest, RuleScan} from '../rule-scan.page.js';

export interface AlfaItem {
  outcome: 'failed' | 'cantTell';
  rule: {uri: string; requirements: {title?: string; chapter?: string}[]};
  /** The errors of the expectations that were not met. */
  messages: string[];
  /** Set where the rule is known to go wrong. */
  reasonID?: string;
  code: string;
  element: ElementRef;
}

export interface AlfaOutput extends RuleScan {
  items: AlfaItem[];
  /** The elements whose style sheets scripts may not read. */
  unreadSheets: ElementRef[];
}

export interface AlfaApi {
  /** Tests this document and the same-origin frames in it. */
  scan(request: RuleRequest): Promise<AlfaOutput>;
}
