// What the adapters of Pour and SureA11y share. Both probe a few pages: they focus an element, or
// send it events.
import {
  type IndexedPage,
  type Scans,
  scanEach,
  shownDocuments,
} from '../../browser/indexed-page.js';
import {isWithin} from '../../model/paths.js';
import {type Outcome, uncertainties} from '../../model/report/results.js';
import {clip, collapseWhitespace} from '../../model/text.js';
import type {Citation, EngineResult, EngineTask} from '../engine.js';
import {sealedPageIfAllowed} from './pages.js';
import type {ProbingApi, ProbingFinding, ProbingOutput} from './probing.page.js';
import {rulePreventionsOf, ruleRequestOf} from './rule-choice.js';
import {severityByImpact} from './severity.js';
import {suppliedScript} from './supplied-file.js';

type ProbingId = 'pour' | 'surea11y';

export interface ProbingRaw extends Scans<ProbingOutput> {
  /** Why the engine could not probe the page, where it wanted to. */
  refusal?: string;
}

/** Scans the shared page, and a page of its own only if the engine tried to probe. */
export async function scanProbingIfNeeded(
  test: EngineTask<ProbingId>,
  page: IndexedPage,
): Promise<ProbingRaw> {
  const observed = await scanPage(test, page, false);
  if (!observed.results.some(({probeBlocked}) => probeBlocked)) return observed;
  const own = await sealedPageIfAllowed(test.target);
  return typeof own === 'string' ? {...observed, refusal: own} : scanPage(test, own, true);
}

export function scanPage(
  test: EngineTask<ProbingId>,
  page: IndexedPage,
  mayProbe: boolean,
): Promise<ProbingRaw> {
  const {act, scope, browsing, signal} = test;
  const script = suppliedScript<ProbingApi>(act.which, browsing.settings);
  const documents = shownDocuments(page).filter(
    ({frame}) => !frame || !scope || scope.pathIDs.some(root => isWithin(frame.pathID, root)),
  );
  return scanEach(documents, signal, ({document, frame}) => {
    const root = frame ? undefined : scope?.commonRoot;
    return document.use(script, signal).scan({...ruleRequestOf(test), root, mayProbe});
  });
}

export function normalize(
  {results, unseen, refusal}: ProbingRaw,
  act: EngineTask<ProbingId>['act'],
): EngineResult {
  const findings = results.flatMap(({findings}) => findings);
  const having = (outcome: Outcome): ProbingFinding[] =>
    findings.filter(finding => finding.outcome === outcome);
  const toNative = ({element, outcome, ...finding}: ProbingFinding): object => ({
    ...finding,
    xPath: element?.pathID,
  });
  const {about, tallies} = results[0] ?? {};
  const rulePreventions = {...rulePreventionsOf(act, results), ...(refusal && {focus: refusal})};
  return {
    citations: [...having('cantTell'), ...having('failed')].map(toCitation),
    native: {
      ...about,
      violations: having('failed').map(toNative),
      incomplete: having('cantTell').map(toNative),
      ...tallies,
    },
    data: {...tallies, unseen, rulePreventions},
  };
}

function toCitation(finding: ProbingFinding): Citation {
  const {ruleID, what, outcome, severity, element} = finding;
  const uncertainty = uncertainties.find(code => code === finding.uncertainty);
  const needed = clip(collapseWhitespace(finding.needed ?? ''), 300);
  const doubt = outcome === 'cantTell' && {
    ...(uncertainty && {uncertainty}),
    ...(needed && {needed}),
  };
  const ordinalSeverity = severityByImpact(severity, outcome);
  return {ruleID, what, ordinalSeverity, outcome, ...doubt, element};
}
