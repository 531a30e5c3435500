import {ancestorOf, parentElementOf, rootOf} from '../../../dom/elements.page.js';
import {locate} from '../../../dom/locate.page.js';
import {notePlaces, present} from '../../../dom/redraws.page.js';
import {isShown} from '../../../dom/visibility.page.js';
import {allElements} from '../../../dom/walk.page.js';
import type {Point} from '../../../model/boxes.js';
import type {ElementRef} from '../../../model/paths.js';
import {DocumentCache} from '../../document-cache.page.js';
import {aimAt} from '../../driving/pointer.page.js';
import {comesTrue, frames, watchTimers} from '../../driving/time.page.js';
import {findRestless} from './restless.page.js';

const attributes = `aria-controls aria-expanded aria-haspopup onmouseenter onmouseover
  onpointerenter onpointerover data-tooltip data-popover data-hover data-menu data-dropdown
  role=menu role=menubar role=menuitem role=tab role=combobox`.split(/\s+/);
const responseMs = 400;
const pollMs = 75;

interface Trial {
  trigger: Element;
  /** How many more elements are shown near it than before. */
  gain(): number;
  /** The changes to the DOM near it. */
  changes: MutationRecord[];
  observer: MutationObserver;
  /** Whether the page has begun anything that may yet show or hide an element. */
  isStirring(): boolean;
}

let found: Element[] = [];
/** Looked for only once a change needs explaining, since that takes time. */
let restless: Set<Node> | undefined;
let trial: Trial | undefined;

export function findHoverTriggers(): number {
  found = new DocumentCache().selectDeep(attributes.map(one => `[${one}]`).join()).filter(isShown);
  restless = undefined;
  return notePlaces(found).length;
}

export async function aimAtHoverTrigger(position: number): Promise<Point | undefined> {
  const trigger = found[position] as Element;
  const aim = (): Point | undefined => aimAt(present(trigger) ?? trigger);
  const top = scrollY;
  let point = aim();
  if (point && scrollY !== top) {
    // What the page does on scrolling must not be taken for an effect of hovering.
    await frames(2);
    point = aim();
  }
  trial = point && beginTrial(trigger);
  return point;
}

/** The trigger, if hovering changes what is shown. `patient` waits even if all seems still. */
export async function watchHover(patient: boolean): Promise<ElementRef | undefined> {
  const {trigger, gain, isStirring} = trial as Trial;
  const hasChanged = (): boolean => gain() !== 0;
  if (!patient) await frames(2);
  const mayChange = patient || isStirring();
  const changed = mayChange ? await comesTrue(hasChanged, responseMs, pollMs) : hasChanged();
  const element = present(trigger);
  return changed && element ? locate(element) : undefined;
}

/** Says whether the pointer caused the change, or that the trial must be repeated to tell. */
export async function awaitUnhover(): Promise<'caused' | 'uncaused' | 'repeat'> {
  const {gain, changes} = trial as Trial;
  await comesTrue(() => gain() === 0, responseMs, pollMs);
  if (changes.length === 0) return 'caused';
  // Pages do not remove things for good because the pointer has passed.
  if (gain() < 0 && changes.some(({removedNodes}) => removedNodes.length > 0)) return 'uncaused';
  if (restless) return 'caused';
  restless = await findRestless();
  return restless.size > 0 ? 'repeat' : 'caused';
}

function beginTrial(trigger: Element): Trial {
  trial?.observer.disconnect();
  const region = (): Element => {
    const parent = parentElementOf(present(trigger) ?? trigger) ?? trigger;
    return parent === document.body ? parent : (parentElementOf(parent) ?? parent);
  };
  const countShown = (): number =>
    allElements(region()).filter(isShown).filter(steadyTest(trigger)).length;
  const count = countShown();
  const changes: MutationRecord[] = [];
  const observer = new MutationObserver(records => changes.push(...records));
  observer.observe(region(), {subtree: true, childList: true, attributes: true});
  const setTimer = watchTimers();
  return {
    trigger,
    changes,
    observer,
    gain: () => countShown() - count,
    isStirring: () =>
      changes.length > 0 || setTimer() || rootOf(trigger).getAnimations().some(mayShowOrHide),
  };
}

/** What comes and goes by itself is in a restless element, and not on the trigger's own branch. */
function steadyTest(trigger: Element): (element: Element) => boolean {
  const isUnsteady = (element: Element): boolean =>
    [element, parentElementOf(element)].some(one => one && restless?.has(one)) &&
    !element.contains(present(trigger) ?? trigger);
  return element => !restless?.size || !(isUnsteady(element) || ancestorOf(element, isUnsteady));
}

/** Most transitions on hover are of paint alone, and so cannot change what has a box. */
function mayShowOrHide(animation: Animation): boolean {
  if (animation instanceof CSSTransition) {
    return !/color|opacity|shadow|background|filter|fill|stroke|outline|decoration/.test(
      animation.transitionProperty,
    );
  }
  return animation.playState === 'running' && Number(animation.currentTime) < responseMs;
}
