// These spare IBM's engine work whose outcome is known or dropped, so the findings stay the same.

import {override, type Restore, under} from '../../dom/override.page.js';
import {remembered} from '../../dom/remember.page.js';
import {isReadable} from '../../dom/styles.page.js';
import {allRoots} from '../../dom/walk.page.js';
import {stillStyles} from '../patching/still-styles.page.js';
import {nearTargetsOnly} from './targets.page.js';

type Run = (context: {dom: {node: Element}}, ...rest: unknown[]) => unknown;

interface IbmRule {
  run: Run;
  /** The rules that must have passed on an element before this one is tried on it. */
  dependencies?: string[];
}

export interface IbmEngine {
  getRule(id: string): IbmRule;
  enableRules(ids: string[]): void;
  mappers: {dom: object};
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
    // It measures every element for a field of the results that is dropped.
    override(engine.mappers.dom, {getBounds: () => null}),
    onlyWhere(engine.getRule('text_spacing_valid'), forcesSpacing),
    onlyWhere(engine.getRule('element_orientation_unlocked'), mediaTransformTest()),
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

/** For rules that search all style rules, or the rest of the page, before their cheap test. */
function onlyWhere(rule: IbmRule, mayFail: (element: Element) => boolean): Restore {
  const {run} = rule;
  const runIfItMayFail: Run = (context, ...rest) =>
    mayFail(context.dom.node) ? run(context, ...rest) : null;
  return override(rule, {run: runIfItMayFail});
}

function forcesSpacing(element: Element): boolean {
  const {style} = element as HTMLElement;
  return spacingProperties.some(name => style.getPropertyPriority(name) === 'important');
}

/** Makes the test of whether a media query may transform an element. */
function mediaTransformTest(): (element: Element) => boolean {
  const selectorsIn = remembered((root: Partial<DocumentOrShadowRoot>) =>
    [...(root.styleSheets ?? [])]
      .filter(isReadable)
      .flatMap(sheet => [...sheet.cssRules] as CSSMediaRule[])
      .flatMap(({media, cssRules = []}) => (media ? ([...cssRules] as CSSStyleRule[]) : []))
      .filter(({selectorText, style}) => selectorText && (style.transform || style.rotate))
      .map(({selectorText}) => selectorText),
  );
  return element =>
    selectorsIn(element.getRootNode() as Document).some(selector => mayMatch(element, selector));
}

function mayMatch(element: Element, selector: string): boolean {
  try {
    return element.matches(selector);
  } catch {
    // A selector with a namespace means nothing outside its sheet, so the rule must decide.
    return true;
  }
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
    // A form takes no property that one of its controls is named after.
    const holder = node instanceof HTMLFormElement ? HTMLFormElement.prototype : node;
    const withoutId = override(holder as Element, {
      hasAttribute(name: string): boolean {
        return (name !== 'id' || this !== node) && this.getAttribute(name) !== null;
      },
    });
    return under([withoutId], () => run(context, ...rest));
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
