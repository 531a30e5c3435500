import {stopwatch} from '../../system/deadline.js';
import {type SurveyedDocument, shownDocuments, unseenFrame} from '../../browser/survey.js';
import type {PageScript, Remote} from '../../browser/worlds/page-script.js';
import {joined, type RuleContext, type RuleResult} from '../rule.js';

type Work<Api, Result> = (probes: Remote<Api>, part: SurveyedDocument) => Promise<Result>;

/** Judges each shown document in turn. A frame that goes away, as adverts do, costs only itself. */
export async function judgeEach<Api>(
  {page, signal}: RuleContext,
  script: PageScript<Api>,
  judge: Work<Api, RuleResult>,
): Promise<RuleResult> {
  const results: RuleResult[] = [];
  for (const part of shownDocuments(page)) {
    try {
      results.push(await judge(part.document.use(script, signal), part));
    } catch (error) {
      if (!part.frame || signal.aborted) throw error;
      results.push({violations: [], unseen: [unseenFrame(part.frame, error)]});
    }
  }
  return joined(results);
}

/** The reading step of a rule that is driven only if some document holds something to try. */
export async function driveIf<Api>(
  context: RuleContext,
  script: PageScript<Api>,
  applies: Work<Api, boolean>,
): Promise<RuleResult | undefined> {
  let found = false;
  const result = await judgeEach(context, script, async (probes, part) => {
    found ||= await applies(probes, part);
    return {violations: []};
  });
  return found ? undefined : result;
}

/** Gives a test that fails once half of a rule's time is gone, so that it can say what it left out. */
export function timeBudget({browsing}: RuleContext, limitSeconds: number): () => boolean {
  const elapsed = stopwatch();
  return () => elapsed() < limitSeconds * 500 * browsing.settings.timeoutMultiplier;
}
