import {type IndexedPage, shownDocuments} from '../../browser/indexed-page.js';
import {isWithin} from '../../model/paths.js';
import {type Outcome, uncertainties} from '../../model/report/results.js';
import {clip, collapseWhitespace} from '../../model/text.js';
import type {Citation, Engine, EngineResult, Test} from '../engine.js';
import {type Scans, scanEach} from '../frames.js';
import {borrowIfAllowed} from '../pages.js';
import {rulePreventionsOf, ruleRequestOf} from '../rule-choice.js';
import {severityByImpact} from '../severity.js';
import {supplied, suppliedScript} from '../supplied-file.js';
import type {GradedApi, GradedFinding, GradedOutput} from './api.page.js';

type GradedId = 'pour' | 'surea11y';

interface GradedRaw extends Scans<GradedOutput> {
  /** Why the engine could not probe the page, where it wanted to. */
  refusal?: string;
}

export const pour: Engine<'pour', GradedRaw> = {...supplied('pour'), collect, normalize};

export const surea11y: Engine<'surea11y', GradedRaw> = {
  ...supplied('surea11y'),
  scopable: true,
  collect,
  normalize,
};

/** Both focus an element on a few pages, and only those cost a page of their own. */
async function collect(test: Test<GradedId>): Promise<GradedRaw> {
  const page = await test.subject.observe();
  // Pour pauses as it runs, so in a shared world the page's own scripts would be held back too.
  if (test.act.which === 'pour' && !page.tab.document.isolated)
    return scan(test, await test.subject.borrow(), true);
  const looked = await scan(test, page, false);
  if (!looked.results.some(({heldBack}) => heldBack)) return looked;
  const own = await borrowIfAllowed(test.subject);
  return typeof own === 'string' ? {...looked, refusal: own} : scan(test, own, true);
}

function scan(test: Test<GradedId>, page: IndexedPage, mayProbe: boolean): Promise<GradedRaw> {
  const {act, scope, browsing, signal} = test;
  const script = suppliedScript<GradedApi>(act.which, browsing.settings);
  const documents = shownDocuments(page).filter(
    ({frame}) => !frame || !scope || scope.pathIDs.some(root => isWithin(frame.pathID, root)),
  );
  return scanEach(documents, signal, ({document, frame}) => {
    const root = frame ? undefined : scope?.commonRoot;
    return document.use(script, signal).scan({...ruleRequestOf(test), root, mayProbe});
  });
}

function normalize(
  {results, unseen, refusal}: GradedRaw,
  act: Test<GradedId>['act'],
): EngineResult {
  const findings = results.flatMap(({findings}) => findings);
  const having = (outcome: Outcome): GradedFinding[] =>
    findings.filter(finding => finding.outcome === outcome);
  const toNative = ({element, outcome, ...finding}: GradedFinding): object => ({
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

function toCitation(finding: GradedFinding): Citation {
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
