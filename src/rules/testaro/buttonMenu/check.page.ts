import {focusedElement, referencesOf} from '../../../dom/elements.page.js';
import {locate} from '../../../dom/locate.page.js';
import {notePlaces, present} from '../../../dom/redraws.page.js';
import type {ElementRef} from '../../../model/paths.js';
import {DocumentCache} from '../../document-cache.page.js';
import {activeItemOf} from '../../driving/focus.page.js';
import {keyBrings, watchKeys} from '../shared/keys.page.js';
import {beginTrial} from '../shared/widget.page.js';

export {disturbance} from '../shared/widget.page.js';

export interface MenuButton {
  element: ElementRef;
  /** Absent unless the button controls exactly one menu. */
  menu?: {itemCount: number; horizontal: boolean};
}

const menus = '[role=menu], [role=menubar]';
const buttons =
  'button[aria-controls][aria-expanded]:is([aria-haspopup=true], [aria-haspopup=menu])';

let found: HTMLElement[] = [];

export function findMenuButtons(): MenuButton[] {
  found = notePlaces(new DocumentCache().select(buttons));
  return found.map(button => {
    const menu = menuOf(button);
    return {
      element: locate(button),
      menu: menu && {itemCount: itemsOf(menu).length, horizontal: isHorizontal(menu)},
    };
  });
}

export function focusMenuButton(button: number): boolean {
  watchKeys();
  const element = present(found[button]);
  beginTrial(() => {
    const [now, menu] = [present(found[button]), presentMenuOf(button)];
    return now && menu ? [now, ...itemsOf(menu)] : [];
  });
  element?.focus();
  return element !== undefined && focusedElement() === element;
}

export function reachesMenuItem(button: number, item: number): Promise<boolean> {
  return keyBrings(() => {
    // Looked up each time, since a menu may be drawn anew when it opens.
    const menu = presentMenuOf(button);
    return menu !== undefined && itemsOf(menu).indexOf(activeItemOf(menu) as Element) === item;
  });
}

function presentMenuOf(button: number): Element | undefined {
  const element = found[button];
  return element && menuOf(present(element) ?? element);
}

function menuOf(button: Element): Element | undefined {
  const controlled = referencesOf(button, 'aria-controls').filter(one => one.matches(menus));
  return controlled.length === 1 ? controlled[0] : undefined;
}

function itemsOf(menu: Element): Element[] {
  return [...menu.querySelectorAll('[role=menuitem]')].filter(item => item.closest(menus) === menu);
}

function isHorizontal(menu: Element): boolean {
  const orientation = menu.getAttribute('aria-orientation');
  return orientation ? orientation === 'horizontal' : menu.matches('[role=menubar]');
}
