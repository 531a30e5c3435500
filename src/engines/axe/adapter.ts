import {readFileSync} from 'node:fs';
import type {ImpactValue, NodeResult, Result, RunOnly} from 'axe-core';
import {type IndexedDocument, type IndexedPage, unseenFrame} from '../../browser/indexed-page.js';
import type {PageScript} from '../../browser/worlds/page-script.js';
import {unique} from '../../model/collections.js';
import type {Outcome, Unseen} from '../../model/report/results.js';
import {dependencyPath, dependencyVersion} from '../../system/package.js';
import type {Citation, Engine, EngineTask} from '../engine.js';
import {severityByImpact} from '../shared/severity.js';
import type scanner from './scan.page.js';
import type {AxeOutput, AxeRequest} from './scan.page.js';

interface AxeRaw extends AxeOutput {
  unseen: Unseen[];
}

const script: PageScript<typeof scanner> = {
  name: 'axe',
  vendor: [dependencyPath('axe-core/axe.min.js')],
};

const levelA = ['wcag2a', 'wcag21a', 'wcag22a'];
const levelAA = [...levelA, 'wcag2aa', 'wcag21aa', 'wcag22aa'];
const levelAAA = [...levelAA, 'wcag2aaa', 'wcag21aaa'];
const everyTag = [...levelAAA, 'best-practice', 'experimental'];
const tagsByLevel = {A: levelA, AA: levelAA, AAA: levelAAA, all: everyTag};
const testaroTags = everyTag.filter(tag => !tag.startsWith('wcag22'));

/** In the order in which `detailLevel` adds them. */
const resultTypes = ['violations', 'incomplete', 'passes', 'inapplicable'] as const;

export const axe: Engine<'axe', AxeRaw> = {
  id: 'axe',
  cpuBound: true,
  script,
  version: () => dependencyVersion('axe-core'),
  scopable: true,

  async collect(test) {
    const page = await test.target.sharedPage();
    const [top] = page.documents;
    const unseen: Unseen[] = [];
    const context = test.scope ? {include: test.scope.roots} : null;
    const partials = await scanWithFrames(top, context, {test, page, unseen});
    return {...(await top.document.use(script, test.signal).finish(partials)), unseen};
  },

  normalize({results, elements, unseen}, {detailLevel}) {
    const cite = (type: 'incomplete' | 'violations', outcome: Outcome): Citation[] =>
      results[type].flatMap((rule, position) =>
        rule.nodes.map((node, nodePosition) => ({
          ruleID: rule.id,
          ...(isUnpaired(node) && {reasonID: 'unpaired'}),
          what: describe(rule, node),
          ordinalSeverity: severityByImpact(node.impact, outcome),
          outcome,
          element: elements[type][position]?.[nodePosition],
        })),
      );
    const {violations, incomplete, passes, inapplicable, ...details} = results;
    const kept = resultTypes.slice(0, detailLevel).map(type => [type, results[type]]);
    const broken = incomplete.flatMap(({id, error}) => (error ? [[id, error.message]] : []));
    return {
      citations: [...cite('incomplete', 'cantTell'), ...cite('violations', 'failed')],
      native: {
        totals: {
          rulesNA: inapplicable.length,
          rulesPassed: passes.length,
          rulesWarned: incomplete.length,
          rulesViolated: violations.length,
          warnings: countByImpact(incomplete),
          violations: countByImpact(violations),
        },
        details: {...details, ...Object.fromEntries(kept)},
      },
      data: {unseen, rulePreventions: Object.fromEntries(broken)},
    };
  },
};

interface Scan {
  test: EngineTask<'axe'>;
  page: IndexedPage;
  unseen: Unseen[];
}

/** Scans a document, and gives the partial results of the frames in it, depth first. */
async function scanWithFrames(
  part: IndexedDocument,
  context: unknown,
  scan: Scan,
): Promise<unknown[]> {
  const {test, page, unseen} = scan;
  const request = {...requestOf(test), context, internals: await internalsOf(part, test.signal)};
  const partials: unknown[] = [];
  for (const {pathID, context} of await part.document.use(script, test.signal).scan(request)) {
    const child = page.documents.find(({frame, shown}) => shown && frame?.pathID === pathID);
    try {
      const inner = child ? await scanWithFrames(child, context, scan) : [];
      const own = await child?.document.use(script, test.signal).partialResult();
      partials.push(own ?? null, ...inner);
    } catch (error) {
      test.signal.throwIfAborted();
      if (child?.frame) unseen.push(unseenFrame(child.frame, error));
      partials.push(null);
    }
  }
  return partials;
}

function requestOf({
  act,
  level,
  wantsNative,
}: EngineTask<'axe'>): Omit<AxeRequest, 'context' | 'internals'> {
  const runOnly: RunOnly = act.rules
    ? {type: 'rule', values: act.rules}
    : {type: 'tag', values: level ? tagsByLevel[level] : testaroTags};
  const detail = Math.max(2, wantsNative ? act.detailLevel : 0);
  return {runOnly, resultTypes: resultTypes.slice(0, detail), withExcerpts: wantsNative};
}

/** Roles that custom elements take from ElementInternals, which an isolated world cannot see. */
async function internalsOf(
  {document, index}: IndexedDocument,
  signal: AbortSignal,
): Promise<unknown[]> {
  if (!index.hasCustomElements || !document.isolated) return [];
  const gather = readFileSync(dependencyPath('axe-core/gather-internals.js'), 'utf8');
  const found = await document.evaluateInPageWorld(gather, signal).catch(() => []);
  return Array.isArray(found) ? found : [];
}

function describe(rule: Result, node: NodeResult): string {
  const messages = [...node.any, ...node.all].map(check => check.message);
  return unique([rule.help, ...messages]).join('; ');
}

/** A description list whose only fault is that it has no term with a description. */
function isUnpaired({none}: NodeResult): boolean {
  return none.length === 1 && none[0]?.id === 'structured-dlitems';
}

function countByImpact(rules: Result[]): Record<NonNullable<ImpactValue>, number> {
  const counts = {minor: 0, moderate: 0, serious: 0, critical: 0};
  for (const {impact} of rules.flatMap(rule => rule.nodes)) counts[impact ?? 'moderate']++;
  return counts;
}
