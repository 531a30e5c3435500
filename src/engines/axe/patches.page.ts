import type Axe from 'axe-core';
import {override} from '../../dom/override.page.js';
import {remembered} from '../../dom/remember.page.js';
import {stillStyles} from '../patching/still-styles.page.js';
import {type MatchingRule, readOwnLineOnly} from './lines.page.js';
import {stillSizes} from './still-sizes.page.js';

type Checks<Check> = Record<'any' | 'all' | 'none', Check[]>;
type NodeResult = Checks<{result: unknown; relatedNodes: unknown[]}>;
type Resolve = (result: {nodes: NodeResult[]}) => void;

interface Rule extends Checks<string | {id: string}>, MatchingRule {
  id: string;
  pageLevel: boolean;
  run(context: unknown, options: Axe.RunOptions, resolve: Resolve, reject: unknown): void;
}

interface VirtualNode {
  actualNode: Element;
  style?: CSSStyleDeclaration;
}

interface Internals {
  _audit: {rules: Rule[]; checks: Record<string, {after?: unknown}>};
  VirtualNode: {prototype: VirtualNode};
  _tree: VirtualNode[];
  utils: {
    cssParser: {parse(selector: string): unknown};
    getFlattenedTree(): VirtualNode[];
    nodeSerializer: {dqElmToSpec(node: unknown): unknown};
  };
}

const inlineRules = ['target-size', 'link-in-text-block'];

/** Spares axe, for good, work that it would repeat or whose result it would discard. */
export function installAxeShortcuts(engine: typeof Axe): void {
  const {_audit: audit, VirtualNode, utils} = engine as unknown as Internals;
  // It parses a selector anew for each element that it is tried on.
  override(utils.cssParser, {parse: remembered(utils.cssParser.parse)});
  override(VirtualNode.prototype, {
    getComputedStylePropertyValue(name: string): string {
      this.style ??= getComputedStyle(this.actualNode);
      return this.style.getPropertyValue(name);
    },
  });

  for (const rule of audit.rules) if (inlineRules.includes(rule.id)) readOwnLineOnly(rule);

  const judgesNodesApart = (rule: Rule): boolean =>
    !rule.pageLevel &&
    checksOf(rule).every(
      check => !audit.checks[typeof check === 'string' ? check : check.id]?.after,
    );
  const toSpec = (node: unknown): unknown => utils.nodeSerializer.dqElmToSpec(node);
  const rules: Rule = Object.getPrototypeOf(audit.rules[0]);
  const {run} = rules;
  rules.run = function (context, options, resolve, reject) {
    holdPageStill();
    const isApart = judgesNodesApart(this);
    const isBare = isApart && options.selectors === false;
    const trim: Resolve = result => {
      // Unless asked for passes, axe reports a rule's first alone, but after describing them all.
      if (isApart && !options.resultTypes?.includes('passes')) {
        const example = !isBare && result.nodes.find(hasPassed);
        result.nodes = result.nodes.filter(node => node === example || !hasPassed(node));
      }
      // Left to itself, axe writes selectors for related nodes at once, whatever the serializer.
      for (const check of result.nodes.flatMap(checksOf))
        check.relatedNodes = isBare ? [] : check.relatedNodes.map(toSpec);
      resolve(result);
    };
    run.call(this, context, options, trim, reject);
  };
}

/**
 * Starts a run without the index that axe first makes for writing selectors. A partial run writes
 * none, and `setup` makes the index again for those that are wanted afterwards.
 */
export function withoutSelectorIndex<Run>(engine: typeof Axe, start: () => Run): Run {
  const internals = engine as unknown as Internals;
  const tree = internals.utils.getFlattenedTree();
  internals._tree = tree;
  // The indexer alone walks a copy of the list of roots.
  const restore = override(tree, {slice: () => []});
  try {
    return start();
  } catch (error) {
    engine.teardown();
    throw error;
  } finally {
    restore();
  }
}

let isHeld = false;

/** axe runs its rules one after another without yielding, somewhere inside an asynchronous call. */
function holdPageStill(): void {
  if (isHeld) return;
  isHeld = true;
  const holds = [stillStyles(), stillSizes()];
  queueMicrotask(() => {
    for (const release of holds) release();
    isHeld = false;
  });
}

function checksOf<Check>({any, all, none}: Checks<Check>): Check[] {
  return [...any, ...all, ...none];
}

function hasPassed({any, all, none}: NodeResult): boolean {
  return (
    (any.length === 0 || any.some(({result}) => result === true)) &&
    any.every(({result}) => result !== null) &&
    all.every(({result}) => result === true) &&
    none.every(({result}) => result === false)
  );
}
