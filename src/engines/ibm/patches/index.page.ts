// These spare IBM's engine work whose outcome is known or dropped, so the findings stay the same.

import {memoize} from '../../../dom/memoize.page.js';
import {override, type Restore, required, withOverrides, wrap} from '../../../dom/override.page.js';
import {isReadable} from '../../../dom/styles.page.js';
import {allRoots} from '../../../dom/walk.page.js';
import {cacheStyles} from '../../shared/style-cache.page.js';
import {nearTargetsOnly, type RunRule} from './targets.page.js';

interface IbmRule {
  run: RunRule;
  /** The rules that must have passed on an element before this one is tried on it. */
  dependencies?: string[];
}

export interface IbmEngine {
  getRule(id: string): IbmRule | undefined;
  enableRules(ids: string[]): void;
  mappers: {dom: object};
}

const spacingProperties = ['word-spacing', 'letter-spacing', 'line-height'];

export function* speedUpIbm(engine: IbmEngine, wanted: Set<string>): Generator<Restore> {
  const ruleOf = (id: string): IbmRule => required(engine.getRule(id), id);
  const wrapRule = (id: string, make: (run: RunRule) => RunRule): Restore =>
    wrap(ruleOf(id), 'run', make);

  // It would run the whole policy, whose slowest rules give only results that are dropped.
  const prerequisites = prerequisitesOf([...wanted], engine);
  const isNeeded = (id: string): boolean => wanted.has(id) || prerequisites.has(id);
  yield wrap(engine, 'enableRules', enable => ids => enable.call(engine, ids.filter(isNeeded)));
  yield cacheStyles();
  // It measures every element for a field of the results that is dropped.
  yield override(engine.mappers.dom, {getBounds: () => null});
  yield wrapRule('target_spacing_sufficient', nearTargetsOnly);
  yield wrapRule('text_spacing_valid', onlyWhere(forcesSpacing));
  yield wrapRule('element_orientation_unlocked', onlyWhere(mediaTransformTest()));
  // The engine looks for references through frames too.
  if (frames.length === 0) yield wrapRule('text_contrast_sufficient', withoutUnreferencedIds);
}

function prerequisitesOf(ids: string[], engine: IbmEngine): Set<string> {
  const direct = (id: string): string[] => engine.getRule(id)?.dependencies ?? [];
  const found = new Set(ids.flatMap(direct));
  for (const id of found) for (const further of direct(id)) found.add(further);
  return found;
}

/** For rules that search all style rules for each element, before they make their cheap test. */
function onlyWhere(mayFail: (element: Element) => boolean): (run: RunRule) => RunRule {
  return run =>
    (context, ...rest) =>
      mayFail(context.dom.node) ? run(context, ...rest) : null;
}

function forcesSpacing(element: Element): boolean {
  const {style} = element as HTMLElement;
  return spacingProperties.some(name => style.getPropertyPriority(name) === 'important');
}

/** Makes the test of whether a media query may transform an element. */
function mediaTransformTest(): (element: Element) => boolean {
  const selectorsIn = memoize((root: Partial<DocumentOrShadowRoot>) =>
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
function withoutUnreferencedIds(run: RunRule): RunRule {
  const referenced = referencedIds();
  return (context, ...rest) => {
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
    return withOverrides([withoutId], () => run(context, ...rest));
  };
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
