import type {MenuButton} from '../../../../model/page/testaro-probes-api.js';
import {locate} from '../../../dom/locate.js';
import {activeItemOf, focusedElement} from '../../driving/focus.js';
import {keyBrings, watchKeys} from '../../driving/keys.js';
import {referencesOf} from '../../elements.js';
import {Reading} from '../../reading.js';

const menus = '[role=menu], [role=menubar]';
const buttons =
  'button[aria-controls][aria-expanded]:is([aria-haspopup=true], [aria-haspopup=menu])';

let found: HTMLElement[] = [];

export function findMenuButtons(): MenuButton[] {
  found = new Reading().select(buttons);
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
  found[button]?.focus();
  return focusedElement() === found[button];
}

export function reachesMenuItem(button: number, item: number): Promise<boolean> {
  return keyBrings(() => {
    // Looked up each time, since a menu may be drawn anew when it opens.
    const menu = menuOf(found[button] as Element);
    return menu !== undefined && itemsOf(menu).indexOf(activeItemOf(menu) as Element) === item;
  });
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
