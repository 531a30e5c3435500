import {type IndexedDocument, shownDocuments, unseenFrame} from '../../browser/indexed-page.js';
import type {PageScript, Remote} from '../../browser/worlds/page-script.js';
import {counted} from '../../model/wording.js';
import {stopwatch} from '../../system/deadline.js';
import type {Violation} from '../output.page.js';
import {joined, type RuleContext, type RuleResult} from '../rule.js';

type Work<Api, Result> = (probes: Remote<Api>, part: IndexedDocument) => Promise<Result>;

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

export function topOf<Api>({page, signal}: RuleContext, script: PageScript<Api>): Remote<Api> {
  return page.documents[0].document.use(script, signal);
}

/** The reading step of a rule that judges only the outermost document. */
export async function driveTopIf<Api>(
  context: RuleContext,
  script: PageScript<Api>,
  applies: (probes: Remote<Api>) => Promise<boolean>,
): Promise<RuleResult | undefined> {
  return (await applies(topOf(context, script))) ? undefined : {violations: []};
}

/** Gives the milliseconds left of half a rule's time, after which it says what it left out. */
export function timeBudget({browsing}: RuleContext, limitSeconds: number): () => number {
  const elapsed = stopwatch();
  return () => limitSeconds * 500 * browsing.settings.timeoutMultiplier - elapsed();
}

/** A doubt about a document, so that what was not examined is not taken for right. */
export function leftOut(count: number, {frame}: IndexedDocument): Violation[] {
  const what = `Time ran out with ${counted(count, 'element')} still to be tried.`;
  const pathID = frame?.pathID ?? '/html/body';
  return count > 0 ? [{element: {pathID}, what, uncertainty: 'out-of-scope'}] : [];
}
