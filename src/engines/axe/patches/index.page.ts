import type Axe from 'axe-core';
import {override, required, wrap} from '../../../dom/override.page.js';
import {cacheStyles} from '../../shared/style-cache.page.js';
import {type RuleMatcher, readOwnLineOnly} from './lines.page.js';

type Checks<Check> = Record<'any' | 'all' | 'none', Check[]>;
type NodeResult = Checks<{result: unknown; relatedNodes: unknown[]}>;
type Resolve = (result: {nodes: NodeResult[]}) => void;

interface Rule extends Checks<string | {id: string}> {
  id: string;
  matches: RuleMatcher;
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
    getFlattenedTree(): VirtualNode[];
    nodeSerializer: {dqElmToSpec(node: unknown): unknown};
  };
}

/** Spares axe, for good, work that it would repeat or whose result it would discard. */
export function speedUpAxe(engine: typeof Axe): void {
  const {_audit: audit, VirtualNode, utils} = engine as unknown as Internals;
  // It keeps each element's style values under keys that it builds anew for every look-up.
  override(VirtualNode.prototype, {
    getComputedStylePropertyValue(name: string): string {
      this.style ??= getComputedStyle(this.actualNode);
      return this.style.getPropertyValue(name);
    },
  });

  for (const id of ['target-size', 'link-in-text-block']) {
    const rule = audit.rules.find(one => one.id === id);
    wrap(required(rule, id), 'matches', readOwnLineOnly);
  }

  // A check that compares a rule's nodes afterwards needs them all, so it must be recognisable.
  const comparing = Object.keys(audit.checks).filter(id => audit.checks[id]?.after);
  required(comparing.length > 0, 'after');
  const judgesNodesApart = (rule: Rule): boolean =>
    !rule.pageLevel &&
    !checksOf(rule).some(check => comparing.includes(typeof check === 'string' ? check : check.id));
  const toSpec = (node: unknown): unknown => utils.nodeSerializer.dqElmToSpec(node);
  const rules: Rule = Object.getPrototypeOf(audit.rules[0]);
  const {run} = rules;
  override(rules, {
    run(context: unknown, options: Axe.RunOptions, resolve: Resolve, reject: unknown): void {
      cacheStylesUntilYield();
      const isApart = judgesNodesApart(this);
      const isBare = isApart && options.selectors === false;
      const trim: Resolve = result => {
        // Unless asked for passes, axe reports a rule's first alone, but after describing them all.
        if (isApart && !options.resultTypes?.includes('passes')) {
          const example = !isBare && result.nodes.find(hasPassed);
          result.nodes = result.nodes.filter(node => node === example || !hasPassed(node));
        }
        // Left to itself, axe writes selectors for related nodes at once, whatever the serializer,
        // and without its index they would come out differently.
        for (const check of result.nodes.flatMap(checksOf))
          check.relatedNodes = isBare ? [] : check.relatedNodes.map(toSpec);
        resolve(result);
      };
      run.call(this, context, options, trim, reject);
    },
  });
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

let isCaching = false;

/** axe runs its rules one after another without yielding, somewhere inside an asynchronous call. */
function cacheStylesUntilYield(): void {
  if (isCaching) return;
  isCaching = true;
  const restore = cacheStyles();
  queueMicrotask(() => {
    restore();
    isCaching = false;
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
