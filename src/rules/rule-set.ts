import type {PageScript} from '../browser/worlds/page-script.js';
import type {RuleMetadata} from './metadata.js';
import type {RulesApi} from './script.page.js';
import type {RuleSteps} from './steps.js';

/** The parts of a rule's folder, put together. */
export interface Rule extends RuleMetadata, RuleSteps {
  id: string;
  /** It holds the page code of all the engine's rules. */
  script: PageScript<RulesApi>;
}

/** An engine's rules, from the lists that the build gathers. Those without steps come first. */
export function ruleSetOf(
  engine: string,
  metadata: Record<string, RuleMetadata>,
  steps: Record<string, RuleSteps>,
): Rule[] {
  return Object.entries(metadata)
    .map(([id, rule]) => ({id, script: {name: engine}, ...rule, ...steps[id]}))
    .sort((one, other) => Number(one.id in steps) - Number(other.id in steps));
}
