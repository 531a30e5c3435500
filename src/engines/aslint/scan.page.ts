import {locate} from '../../dom/locate.page.js';
import {under} from '../../dom/override.page.js';
import type {RuleRequest} from '../rule-scan.page.js';
import {mistakesFrameForPage} from '../whole-page.page.js';
import type {AslintApi, AslintResult, AslintRule} from './api.page.js';
import {aslintStandIns} from './patches.page.js';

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
  const run = rule.run.bind(rule);
  rule.run = (...args) =>
    run(...args).catch(error => {
      failures[reportedId(rule.id)] = String(error);
    });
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
  async scan(request, mayDisturb) {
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
    const report = await under(mayDisturb ? [] : aslintStandIns(), () => aslint.run());
    const found = Object.entries(report.rules)
      .map(([id, rule]) => [id, {...rule, results: toResults(rule.results)}] as const)
      .filter(([, {status, results}]) => status.type === 'error' && results.length > 0);
    const known = defaults.map(([id]) => reportedId(id));
    return {report: {...report, rules: Object.fromEntries(found)}, known, failures};
  },
} satisfies AslintApi;
