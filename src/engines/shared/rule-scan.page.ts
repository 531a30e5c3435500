import type {WcagLevel} from '../../model/job/quality.js';

export interface RuleRequest {
  /** The only rules to run; the engine's default set if absent. */
  rules: string[] | undefined;
  /** Narrows the default set to the rules that these levels require. */
  levels: WcagLevel[] | undefined;
  /** Markup, which only the native result needs. */
  withExcerpts: boolean;
}

export interface RuleScan {
  /** The IDs of the engine's rules, which include every requested one that it has. */
  known: string[];
  /** Rule ID → why it did not run to its end. */
  failures: Record<string, string>;
}
