import {locate} from '../../dom/locate.page.js';
import {override, withOverrides} from '../../dom/override.page.js';
import type {ElementRef} from '../../model/paths.js';
import type {RuleRequest, RuleScan} from '../shared/rule-scan.page.js';
import {mistakesFrameForPage} from '../shared/whole-page.page.js';
import {leavePageUntouched} from './patches.page.js';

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

type NativeResult = Omit<AslintResult, 'element'> & {
  element: {html: string; xpath: string; reference: Node | null};
};

interface RuleSettings {
  isSelectedForScanning?: boolean;
  standards?: {wcag?: {level: string}}[];
}

declare const aslint: {
  config(options: object): void;
  run(): Promise<{rules: Record<string, AslintRule<NativeResult>>}>;
  configInstance: {get(name: 'rules'): Record<string, RuleSettings>};
  loadRules: {
    defaultRules: {id: string; run(...args: unknown[]): Promise<void>}[];
    registerDefaultRulesForValidator(): void;
  };
};

let failures: Record<string, string> = {};
const reportedId = (id: string): string => id.replaceAll('-', '_');

// ASLint reports a rule that threw as passed.
for (const rule of aslint.loadRules.defaultRules) {
  const record = (error: unknown): void => {
    failures[reportedId(rule.id)] = String(error);
  };
  const {run} = rule;
  override(rule, {run: (...args: unknown[]) => run.apply(rule, args).catch(record)});
}
aslint.loadRules.registerDefaultRulesForValidator();
const defaults = Object.entries(aslint.configInstance.get('rules'));

function isWanted(id: string, settings: RuleSettings, {rules, levels}: RuleRequest): boolean {
  if (rules) return rules.includes(reportedId(id));
  const {isSelectedForScanning = true, standards = []} = settings;
  const isRequired = levels?.some(level => standards.some(({wcag}) => wcag?.level === level));
  return isSelectedForScanning && (isRequired ?? true);
}

function toResults(results: NativeResult[]): AslintResult[] {
  return results
    .filter(({element}) => !mistakesFrameForPage(element.reference))
    .map(({element: {reference, ...element}, ...result}) => ({
      ...result,
      element: {...element, reference: reference ? locate(reference) : undefined},
    }));
}

export default {
  async scan(request: RuleRequest, mayDisturb: boolean): Promise<AslintOutput> {
    failures = {};
    const choices = defaults.map(([id, settings]) => [
      id,
      {isSelectedForScanning: isWanted(id, settings, request)},
    ]);
    aslint.config({
      context: document.documentElement,
      includeElementReference: true,
      asyncRunner: false,
      watchDomChanges: false,
      rules: Object.fromEntries(choices),
    });
    const report = await withOverrides(mayDisturb ? [] : leavePageUntouched(), () => aslint.run());
    const found = Object.entries(report.rules)
      .map(([id, rule]) => [id, {...rule, results: toResults(rule.results)}] as const)
      .filter(([, {status, results}]) => status.type === 'error' && results.length > 0);
    const known = defaults.map(([id]) => reportedId(id));
    return {report: {...report, rules: Object.fromEntries(found)}, known, failures};
  },
};
