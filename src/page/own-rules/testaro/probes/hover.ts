import type {ElementRef} from '../../../../model/page/core-api.js';
import type {Point} from '../../../../model/page/rules-api.js';
import {locate} from '../../../dom/locate.js';
import {allElements} from '../../../dom/walk.js';
import {aimAt} from '../../driving/pointer.js';
import {comesTrue, frames, watchTimers} from '../../driving/time.js';
import {isShown, parentElementOf, rootOf} from '../../elements.js';
import {Reading} from '../../reading.js';

const attributes = `aria-controls aria-expanded aria-haspopup onmouseenter onmouseover
  onpointerenter onpointerover data-tooltip data-popover data-hover data-menu data-dropdown
  role=menu role=menubar role=menuitem role=tab role=combobox`.split(/\s+/);
const responseMs = 400;
const pollMs = 75;

interface Trial {
  trigger: Element;
  hasChanged(): boolean;
  /** Whether the page has begun anything that may yet show or hide an element. */
  isStirring(): boolean;
}

let found: Element[] = [];
let trial: Trial | undefined;

export function findHoverTriggers(): number {
  found = new Reading().selectDeep(attributes.map(one => `[${one}]`).join()).filter(isShown);
  return found.length;
}

export async function aimAtHoverTrigger(position: number): Promise<Point | undefined> {
  const trigger = found[position] as Element;
  const top = scrollY;
  let point = aimAt(trigger);
  if (point && scrollY !== top) {
    // What the page does on scrolling must not be taken for an effect of hovering.
    await frames(2);
    point = aimAt(trigger);
  }
  trial = point && beginTrial(trigger);
  return point;
}

export async function watchHover(patient: boolean): Promise<ElementRef | undefined> {
  const {trigger, hasChanged, isStirring} = trial as Trial;
  if (!patient) await frames(2);
  const mayChange = patient || isStirring();
  const changed = mayChange ? await comesTrue(hasChanged, responseMs, pollMs) : hasChanged();
  return changed ? locate(trigger) : undefined;
}

export async function awaitUnhover(): Promise<void> {
  await comesTrue(() => !trial?.hasChanged(), responseMs, pollMs);
}

function beginTrial(trigger: Element): Trial {
  const parent = parentElementOf(trigger) as Element;
  const region = parent === document.body ? parent : (parentElementOf(parent) as Element);
  const countShown = (): number => allElements(region).filter(isShown).length;
  const count = countShown();
  let hasMutated = false;
  const observer = new MutationObserver(() => {
    hasMutated = true;
  });
  observer.observe(region, {subtree: true, childList: true, attributes: true});
  const setTimer = watchTimers();
  return {
    trigger,
    hasChanged: () => countShown() !== count,
    isStirring() {
      observer.disconnect();
      return hasMutated || setTimer() || rootOf(trigger).getAnimations().some(mayShowOrHide);
    },
  };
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
