import {isTabbable, mayTakeFocus} from '../../../dom/exposure.page.js';
import {flatParentOf, nearest} from '../../../dom/flat-tree.page.js';
import {roleOf} from '../../../dom/roles.page.js';
import {ariaRoles} from '../../../model/aria.js';
import {elementCheck} from '../../checks.page.js';

const leafAround = nearest(
  element => ariaRoles.get(roleOf(element) ?? '')?.childrenPresentational === true,
);

export default elementCheck({
  candidates(page) {
    const stops = page.selectAll(mayTakeFocus).filter(isTabbable);
    return [...new Set(stops.flatMap(stop => leafAround(flatParentOf(stop)) ?? []))];
  },
});
