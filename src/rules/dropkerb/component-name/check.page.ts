import {isCustom} from '../../../dom/composition.page.js';
import {isExposed} from '../../../dom/exposure.page.js';
import {locate} from '../../../dom/locate.page.js';
import {allElements} from '../../../dom/walk.page.js';
import type {ElementRef} from '../../../model/paths.js';

/** Those whose role no markup states. */
export function customElements(): ElementRef[] {
  return allElements()
    .filter(element => isCustom(element) && !element.hasAttribute('role') && isExposed(element))
    .map(locate)
    .filter(({late}) => !late);
}
