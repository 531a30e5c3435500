// These spare IBM's engine work whose outcome is known or dropped, so the findings stay the same.
import {allRoots} from '../dom/walk.js';
import {nearTargetsOnly} from './ibm-targets.js';
import {override, type Restore, under} from './override.js';
import {stillStyles} from './still-styles.js';

type Run = (context: {dom: {node: Element}}, ...rest: unknown[]) => unknown;

interface IbmRule {
  run: Run;
  /** The rules that must have passed on an element before this one is tried on it. */
  dependencies?: string[];
}

export interface IbmEngine {
  getRule(id: string): IbmRule;
  enableRules(ids: string[]): void;
}

const spacingProperties = ['word-spacing', 'letter-spacing', 'line-height'];

export function ibmShortcuts(engine: IbmEngine, wanted: Set<string>): Restore[] {
  const {enableRules} = engine;
  // Over a third of the rules, and the slowest, give only potential and manual results.
  const reporting = [...wanted].filter(id => /\bRuleFail\b/.test(String(engine.getRule(id).run)));
  const prerequisites = prerequisitesOf(reporting, engine);
  const needed = new Set([...reporting, ...prerequisites]);
  return [
    stillStyles(),
    override(engine, {
      enableRules: (ids: string[]) =>
        enableRules.call(
          engine,
          ids.filter(id => needed.has(id)),
        ),
    }),
    ...reporting.filter(id => !prerequisites.has(id)).map(id => failuresOnly(engine.getRule(id))),
    nearTargetsOnly(engine.getRule('target_spacing_sufficient')),
    onlyWhereForced(engine.getRule('text_spacing_valid')),
    withoutIdleIds(engine.getRule('text_contrast_sufficient')),
  ];
}

function prerequisitesOf(ids: string[], engine: IbmEngine): Set<string> {
  const direct = (id: string): string[] => engine.getRule(id)?.dependencies ?? [];
  const found = new Set(ids.flatMap(direct));
  for (const id of found) for (const further of direct(id)) found.add(further);
  return found;
}

/** The engine words, quotes and grades every result that a rule returns, passes too. */
function failuresOnly(rule: IbmRule): Restore {
  const {run} = rule;
  const fails = (result: unknown): boolean =>
    Array.isArray(result)
      ? result.some(fails)
      : (result as {value?: string[]} | null)?.value?.[1] === 'FAIL';
  const runForFailures: Run = (...args) => {
    const result = run.apply(rule, args);
    return fails(result) ? result : null;
  };
  return override(rule, {run: runForFailures});
}

/** The rule tries every style rule on every text, but fails only spacing that is forced inline. */
function onlyWhereForced(spacing: IbmRule): Restore {
  const {run} = spacing;
  const runIfForced: Run = (context, ...rest) => {
    const {style} = context.dom.node as HTMLElement;
    const isForced = (name: string): boolean => style.getPropertyPriority(name) === 'important';
    return spacingProperties.some(isForced) ? run(context, ...rest) : null;
  };
  return override(spacing, {run: runIfForced});
}

/** For each text with an ID, the rule searches the whole page for a disabled control that names it. */
function withoutIdleIds(contrast: IbmRule): Restore {
  // The engine looks for references through frames too.
  if (frames.length > 0) return () => {};
  const {run} = contrast;
  const referenced = referencedIds();
  const runWithoutIdleId: Run = (context, ...rest) => {
    const {node} = context.dom;
    const id = node.getAttribute('id');
    if (!id || referenced.has(id)) return run(context, ...rest);
    const hasAttribute = (name: string): boolean =>
      name !== 'id' && node.getAttribute(name) !== null;
    return under([override(node, {hasAttribute})], () => run(context, ...rest));
  };
  return override(contrast, {run: runWithoutIdleId});
}

function referencedIds(): Set<string> {
  const names = ['aria-describedby', 'aria-labelledby'];
  const referrers = allRoots().flatMap(root => [
    ...root.querySelectorAll(names.map(name => `[${name}]`).join()),
  ]);
  return new Set(
    referrers.flatMap(element =>
      names.flatMap(name => element.getAttribute(name)?.split(' ') ?? []),
    ),
  );
}
