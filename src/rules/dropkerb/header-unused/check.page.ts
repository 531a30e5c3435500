import {referencesOf} from '../../../dom/elements.page.js';
import {flatNodesOf} from '../../../dom/flat-tree.page.js';
import {memoizeBriefly} from '../../../dom/memoize.page.js';
import {explicitRoleOf, isIncluded, roleOf} from '../../../dom/roles.page.js';
import {showsContent} from '../../../dom/visibility.page.js';
import {isKindOf} from '../../../model/aria.js';
import {doubt, elementCheck} from '../../checks.page.js';
import {dataTableOf, isAnyTable} from '../shared/tables.page.js';

interface Place {
  rows: Element[][];
  columns: number[];
}

const mostColumns = 1000;

/** A native part has its place in the table whatever its role. */
function partsOf(whole: Element, kind: string, tags: string): Element[] {
  return [...flatNodesOf(whole, inner => !isAnyTable(inner))].filter(
    (node): node is Element =>
      node instanceof Element && (node.matches(tags) || isKindOf(roleOf(node), kind)),
  );
}

function numberOn(cell: Element, name: string): number | undefined {
  const stated = Number.parseInt(
    cell.getAttribute(name) ?? cell.getAttribute(`aria-${name}`) ?? '',
    10,
  );
  return stated > 0 ? stated : undefined;
}

/** A `rowspan` of 0 reaches to the end of the group of rows. */
function heightOf(cell: Element): number {
  const row = cell.closest('tr');
  if (cell.getAttribute('rowspan') !== '0' || !row) return numberOn(cell, 'rowspan') ?? 1;
  return (row.parentElement?.childElementCount ?? 1) - row.sectionRowIndex;
}

/** Where each cell stands, and which headers the cells ask for, by name or by their column. */
const gridOf = memoizeBriefly((table: Element) => {
  const places = new Map<Element, Place>();
  const named = new Set<Element>();
  const cellsByColumn: number[] = [];
  const takenUntil: number[] = [];
  const rows = partsOf(table, 'row', 'tr').map(row => partsOf(row, 'cell', 'td, th'));
  for (const [y, row] of rows.entries()) {
    let x = 0;
    for (const cell of row) {
      while ((takenUntil[x] ?? 0) > y) x++;
      x = Math.min(numberOn(cell, 'colindex') ?? x + 1, mostColumns) - 1;
      const length = Math.min(numberOn(cell, 'colspan') ?? 1, mostColumns);
      const columns = Array.from({length}, () => x++);
      const end = y + heightOf(cell);
      const asked = referencesOf(cell, 'headers');
      for (const header of asked) named.add(header);
      for (const column of columns) {
        takenUntil[column] = end;
        if (asked.length === 0) cellsByColumn[column] = (cellsByColumn[column] ?? 0) + 1;
      }
      places.set(cell, {rows: rows.slice(y, end), columns});
    }
  }
  return {places, named, cellsByColumn, rowCount: rows.length};
});

function isUnused(header: Element, table: Element): boolean {
  const {places, named, cellsByColumn} = gridOf(table);
  const place = places.get(header);
  if (!place || named.has(header)) return false;
  const itself = header.hasAttribute('headers') ? 0 : 1;
  const headsColumn = place.columns.some(column => (cellsByColumn[column] ?? 0) > itself);
  const headsRow = (fits: (cell: Element) => boolean): boolean =>
    place.rows.some(row =>
      row.some(cell => cell !== header && !cell.hasAttribute('headers') && fits(cell)),
    );
  if (roleOf(header) === 'rowheader')
    return !headsRow(() => true) && !header.matches('[scope=rowgroup i]');
  const mayHeadRow = !explicitRoleOf(header) && !header.hasAttribute('scope');
  return !headsColumn && !(mayHeadRow && headsRow(cell => cell.matches('td:not(:empty)')));
}

export default elementCheck({
  candidates: 'th, [role*=header i]',
  judge(header) {
    const table = /^(row|column)header$/.test(roleOf(header) ?? '') && dataTableOf(header);
    if (!table || !isIncluded(header) || !isUnused(header, table) || !showsContent(header))
      return false;
    if (header.closest('[aria-owns]') || table.querySelector('[aria-owns]'))
      return doubt('Its cells may be among those that aria-owns brings in.');
    return gridOf(table).rowCount > 1 || doubt('The table has no rows of data yet.');
  },
});
