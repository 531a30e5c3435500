import {flatParentOf, nearest} from '../../../dom/flat-tree.page.js';
import {isIncluded, roleOf} from '../../../dom/roles.page.js';
import {isInSight} from '../../../dom/visibility.page.js';
import {isKindOf} from '../../../model/aria.js';

const isTable = (element: Element): boolean => isKindOf(roleOf(element), 'table');
export const isAnyTable = (element: Element): boolean =>
  element.matches('table') || isTable(element);
const tableAround = nearest(isAnyTable);

export function dataTableOf(cell: Element): Element | undefined {
  const table = tableAround(flatParentOf(cell));
  return table && isTable(table) && isIncluded(table) && isInSight(table) ? table : undefined;
}
