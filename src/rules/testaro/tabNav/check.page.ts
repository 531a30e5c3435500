import {focusedElement} from '../../../dom/elements.page.js';
import {locate} from '../../../dom/locate.page.js';
import {notePlaces, present} from '../../../dom/redraws.page.js';
import {isShown} from '../../../dom/visibility.page.js';
import type {Point} from '../../../model/boxes.js';
import type {ElementRef} from '../../../model/paths.js';
import {DocumentCache} from '../../document-cache.page.js';
import {activeItemOf} from '../../driving/focus.page.js';
import {aimAt} from '../../driving/pointer.page.js';
import {keyBrings, keyLeavesFocus, watchKeys} from '../shared/keys.page.js';
import {beginTrial} from '../shared/widget.page.js';

export {disturbance} from '../shared/widget.page.js';

export interface TabList {
  tabs: ElementRef[];
  vertical: boolean;
}

let found: Element[] = [];
let clicked: Element | undefined;

export function findTabLists(): TabList[] {
  found = new DocumentCache().selectDeep('[role=tablist]').filter(isShown);
  found = notePlaces(found.filter((_list, position) => tabsOf(position).length > 1));
  return found.map((list, position) => ({
    tabs: tabsOf(position).map(locate),
    vertical: list.getAttribute('aria-orientation') === 'vertical',
  }));
}

/** Where to click the tab: `focused` if there is no need, `undefined` if no click can reach it. */
export function aimAtTab(list: number, position: number): Point | 'focused' | undefined {
  watchKeys();
  const tab = tabsOf(list)[position];
  const isFocused = tab && tab === clicked && tab === focusedElement();
  beginTrial(() => tabsOf(list), isFocused ? undefined : position);
  if (isFocused) return 'focused';
  clicked = tab;
  return tab && aimAt(tab);
}

export function reachesTab(
  list: number,
  destination: number | 'outside' | 'unmoved',
): Promise<boolean> {
  if (destination === 'unmoved') return keyLeavesFocus();
  return keyBrings(() =>
    destination === 'outside'
      ? !tabsOf(list).includes(focusedElement() as Element)
      : tabsOf(list).indexOf(activeItemOf(present(found[list]) ?? document.body) as Element) ===
        destination,
  );
}

/** Looked up each time, since a click may draw the tabs anew. */
function tabsOf(list: number): Element[] {
  return [...(present(found[list])?.querySelectorAll('[role=tab]') ?? [])];
}
