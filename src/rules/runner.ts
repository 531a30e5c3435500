import {randomUUID} from 'node:crypto';
import type {IndexedPage} from '../browser/indexed-page.js';
import {isFault, messageOf} from '../model/errors.js';
import {isWithin} from '../model/paths.js';
import {stopwatch, withDeadline} from '../system/deadline.js';
import {contextOf, type StepInputs} from './context.js';
import {SealedPages} from './driving/sealed-pages.js';
import {defaultLimitSeconds} from './metadata.js';
import type {Rule} from './rule-set.js';
import type {RuleContext, RuleResult, RuleSetting} from './steps.js';

export interface RulePlan extends RuleSetting {
  rules: Rule[];
  /** Throws if a rule's arguments are not valid, which prevents that rule. */
  argsOf(rule: Rule): unknown[];
  stopOnFail: boolean;
  /** The page to read. */
  page: IndexedPage;
  openSealedPage(): Promise<IndexedPage>;
  signal: AbortSignal;
}

type KeyedPlan = RulePlan & Pick<StepInputs, 'cacheKey'>;

/** It has a result or a prevention, except while it waits for a page to drive. */
export interface RuleRun {
  rule: Rule;
  ms: number;
  notes: object;
  result?: RuleResult | undefined;
  prevention?: string;
}

/**
 * Runs rules, and lists them in the plan's order. All reading comes first, because the page to be
 * driven may be the very one that was read.
 */
export async function runRules(given: RulePlan): Promise<RuleRun[]> {
  const plan = {...given, cacheKey: randomUUID()};
  const stops = ({result}: RuleRun): boolean =>
    plan.stopOnFail && Boolean(result?.violations.length);

  const runs: RuleRun[] = [];
  for (const rule of plan.rules) {
    const run: RuleRun = {rule, ms: 0, notes: {}};
    runs.push(run);
    const error = await attempt(run, plan, rule.read ?? (({runCheck, args}) => runCheck(args)));
    // The whole act is then performed again, on a page that is there.
    if (isFault(error, 'page-moved', 'page-lost')) throw error;
    if (stops(run)) break;
  }

  const pages = new SealedPages(plan.openSealedPage);
  for (const [position, run] of runs.entries()) {
    if (!run.result && run.prevention === undefined) await drive(run, plan, pages);
    if (stops(run)) return runs.slice(0, position + 1);
  }
  return runs;
}

async function drive(run: RuleRun, plan: KeyedPlan, pages: SealedPages): Promise<void> {
  const {drive: work, operates = false} = run.rule;
  if (!work) return;
  try {
    const page = await pages.next();
    await attempt(run, {...plan, page}, context =>
      pages.guard(page, {operates, signal: context.signal}, () => work(context)),
    );
  } catch (error) {
    if (!isFault(error, 'prevented')) throw error;
    run.result = run.rule.undriven?.(run.notes);
    if (!run.result) run.prevention = error.message;
  }
}

/** Does a step of a rule within its time limit, notes the outcome, and gives the error if any. */
async function attempt(
  run: RuleRun,
  plan: KeyedPlan,
  step: (context: RuleContext) => Promise<RuleResult | undefined>,
): Promise<unknown> {
  const {rule, notes} = run;
  const {timeoutMultiplier} = plan.browsing.settings;
  const ms = (rule.limitSeconds ?? defaultLimitSeconds) * 1000 * timeoutMultiplier;
  const elapsed = stopwatch();
  try {
    const result = await withDeadline({ms, message: 'Timeout', signal: plan.signal}, signal =>
      step(contextOf(rule, {...plan, args: plan.argsOf(rule), notes, signal, limitMs: ms})),
    );
    run.result = result && rule.local ? narrowed(result, plan.roots) : result;
    return undefined;
  } catch (error) {
    plan.signal.throwIfAborted();
    run.prevention = messageOf(error);
    await Promise.all(plan.page.documents.map(({document}) => document.halt()));
    return error;
  } finally {
    run.ms += elapsed();
  }
}

export function isInScope(pathID: string, roots: RuleSetting['roots']): boolean {
  return roots?.some(root => isWithin(pathID, root)) ?? true;
}

function narrowed(result: RuleResult, roots: RuleSetting['roots']): RuleResult {
  const violations = result.violations.filter(
    ({element}) => !element || isInScope(element.pathID, roots),
  );
  return {...result, violations};
}
