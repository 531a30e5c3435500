import {bodyCheck} from '../shared/body-check.page.js';

export default bodyCheck<HTMLTableElement>({
  candidates: 'table',
  judge(table) {
    if (table.querySelector('table')) return 'The table holds another table.';
    const rows = [...(table.rows ?? [])];
    const width = rows.reduce((most, {cells}) => Math.max(most, cells.length), 0);
    if (rows.length === 1 || width === 1) return 'The table has only one row or one column.';
    if (table.querySelector('object, embed, applet, audio, video'))
      return 'The table holds embedded media.';
    const isMarked =
      table.matches('[role=grid], [role=treegrid]') ||
      table.querySelector('caption, col, colgroup, thead, tfoot, th');
    return !isMarked && 'The table has none of the markup of a data table.';
  },
});
