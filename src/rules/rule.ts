import type {IndexedPage} from '../browser/indexed-page.js';
import type {Browsing} from '../browser/session/browsing.js';
import type {ElementEntry} from '../model/report/checkpoints.js';
import type {Outcome, Unseen} from '../model/report/results.js';
import type {RuleFacts, RuleOutput} from './output.page.js';

/** What all the rules of one test act are given. */
export interface RuleSetting {
  browsing: Browsing;
  /** The state's catalog, and its first image, where the job has them. */
  entries: ElementEntry[];
  image: Buffer | undefined;
  /** The paths of the subtrees to which local rules are limited. */
  roots: string[] | undefined;
  withItems: boolean;
  /** Completeness counts for more than speed. */
  thorough: boolean;
  /** What earlier engines said of the defect that a rule reports, by the element's path. */
  earlierOutcomes(ruleID: string): Map<string, Outcome>;
}

export interface RuleContext extends RuleSetting {
  page: IndexedPage;
  /** Names this act's reading of the page, which the rules share. */
  pass: string;
  args: unknown[];
  /** Fires at the rule's time limit. */
  signal: AbortSignal;
}

export interface RuleResult extends RuleOutput {
  unseen?: Unseen[];
}

export interface Rule extends RuleFacts {
  /** Leaves the page as it is. Gives nothing if there is something for `drive` to try. */
  read(context: RuleContext): Promise<RuleResult | undefined>;
  /** Gets a page on which it may move focus and the pointer. */
  drive?(context: RuleContext): Promise<RuleResult>;
  /** It clicks or presses keys, which may change what no markup shows. No rule gets its page next. */
  operates?: true;
}

export const defaultLimitSeconds = 5;

export function joined(results: RuleResult[]): RuleResult {
  return {
    violations: results.flatMap(({violations}) => violations),
    cleared: results.flatMap(({cleared = []}) => cleared),
    unseen: results.flatMap(({unseen = []}) => unseen),
  };
}
