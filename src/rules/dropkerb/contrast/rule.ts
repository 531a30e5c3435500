import type {IndexedDocument} from '../../../browser/indexed-page.js';
import type {PageScript} from '../../../browser/worlds/page-script.js';
import type {ElementRef} from '../../../model/paths.js';
import type {RuleFacts, Violation} from '../../output.page.js';
import type {Rule, RuleContext, RuleResult} from '../../rule.js';
import type {ContrastApi, ContrastGoal} from '../contrast-api.page.js';
import {judgeEach, timeBudget} from '../documents.js';
import {bandsOf, measure, type Specimen} from './measure.js';

const script: PageScript<ContrastApi> = {name: 'dropkerb-contrast'};
const limitSeconds = 60;
/** Of one page, unless every rule is asked for. */
const mostQuickBands = 2;
/** Text that was not steady while it was pictured is looked for again. */
const mostRounds = 3;

interface Sitting {
  context: RuleContext;
  goal: ContrastGoal;
  /** What earlier engines said of this defect, by path. */
  earlier: Map<string, 'failed' | 'cantTell'>;
  mayShoot(round: number): boolean;
}

export const contrast = contrastRule(
  {
    id: 'contrast',
    summary:
      'A letter has less than 4.5:1 contrast with the pixels around it, or 3:1 if it is large.',
    wcag: ['1.4.3'],
  },
  {normal: 4.5, large: 3},
);

export const contrastEnhanced = contrastRule(
  {
    id: 'contrast-enhanced',
    summary:
      'A letter has less than 7:1 contrast with the pixels around it, or 4.5:1 if it is large.',
    wcag: ['1.4.6'],
  },
  {normal: 7, large: 4.5},
);

function contrastRule(facts: Omit<RuleFacts, 'severities'>, goal: ContrastGoal): Rule {
  return {
    ...facts,
    severities: [2],
    limitSeconds,
    read(context) {
      const msLeft = timeBudget(context, limitSeconds);
      const bandsLeft = Array<number>(mostRounds).fill(mostQuickBands);
      const mayShoot = (round: number): boolean => {
        bandsLeft[round] = (bandsLeft[round] ?? 0) - 1;
        return msLeft() > 0 && (context.thorough || bandsLeft[round] >= 0);
      };
      const sitting = {context, goal, mayShoot, earlier: context.earlierOutcomes(facts.id)};
      return judgeEach(context, script, (_probes, part) => judgeDocument(part, sitting));
    },
  };
}

async function judgeDocument(part: IndexedDocument, sitting: Sitting): Promise<RuleResult> {
  const {context, goal, earlier} = sitting;
  const probes = part.document.use(script, context.signal);
  const isAgreed = ({element, computed = Infinity, needed}: Specimen): boolean =>
    computed < needed && earlier.get(element.pathID) === 'failed';
  const specimens: Specimen[] = [];
  const exempt: ElementRef[] = [];
  for (let round = 0; round < mostRounds; round++) {
    const found = await probes.findTexts({
      goal,
      wanted: context.thorough ? 'all' : [...earlier.keys()],
      origin: part.frame?.origin,
    });
    if (round === 0) exempt.push(...found.exempt);
    const settled = new Set(specimens.map(({element}) => JSON.stringify(element)));
    const open = found.samples
      .map((sample, position) => ({...sample, position}))
      .filter(({element}) => !settled.has(JSON.stringify(element)));
    const unsteady = await measureAll(
      open.filter(one => context.thorough || !isAgreed(one)),
      part,
      context,
      () => sitting.mayShoot(round),
    );
    const isLast = unsteady.size === 0 || round === mostRounds - 1;
    for (const one of open) {
      if (!unsteady.has(one.position)) specimens.push(one);
      else if (isLast) specimens.push({...one, measured: undefined});
    }
    if (isLast) break;
  }

  const passed = specimens.filter(({measured, needed}) => Number(measured) >= needed);
  return {
    violations: specimens.flatMap(one => violationOf(one, isAgreed(one)) ?? []),
    cleared: [...exempt, ...passed.map(({element}) => element)].filter(({pathID}) =>
      earlier.has(pathID),
    ),
  };
}

/** Gives the positions of the specimens whose pictures say nothing. */
async function measureAll(
  specimens: Specimen[],
  {document}: IndexedDocument,
  context: RuleContext,
  mayShoot: () => boolean,
): Promise<Set<number>> {
  const unsteady = new Set<number>();
  if (specimens.every(({lines}) => lines.length === 0)) return unsteady;
  const probes = document.use(script, context.signal);
  const core = context.page.documents[0].document.core();
  const view = await core.view();
  await core.pose({openDetails: false});
  try {
    for (const band of bandsOf(specimens, view)) {
      if (!mayShoot()) continue;
      await measure(context, probes, band, view);
      const positions = band.specimens.map(({position}) => position);
      for (const position of await probes.unsteadyAmong(positions)) unsteady.add(position);
    }
    return unsteady;
  } finally {
    // Without the rule's signal, since the page must be restored also when time is up.
    await Promise.allSettled([document.use(script).unpaint(), core.unpose()]);
  }
}

/** `isAgreed` says that its styles fail, and that a reliable engine found so too. */
function violationOf(specimen: Specimen, isAgreed: boolean): Violation | undefined {
  const {element, needed, measured, computed, isDoubtful, isInherited} = specimen;
  const isMeasured = typeof measured === 'number';
  if (measured === 'unseen' && !isAgreed) return undefined;
  const ratio = isMeasured ? measured : computed;
  if (ratio === undefined) {
    const what = 'The text lies on an image or under an effect, and no picture of it was measured.';
    return {element, what, uncertainty: 'not-computable'};
  }
  // At a ratio of 1 there is no text to be seen.
  if (ratio >= needed || ratio === 1) return undefined;
  const what = `The text has a contrast of ${Math.floor(ratio * 100) / 100}:1, and needs ${needed}:1.`;
  if (isDoubtful) return {element, what, uncertainty: 'judgement-required'};
  if (!isMeasured && !isAgreed) return {element, what, uncertainty: 'not-computable'};
  return {element, what, ...(isInherited && {reasonID: 'inherited'})};
}
