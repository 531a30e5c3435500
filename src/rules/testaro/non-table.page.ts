import {elementRule} from '../rule.page.js';

export const nonTable = elementRule<HTMLTableElement>({
  id: 'nonTable',
  summary: 'A table seems to be used for layout, not for data.',
  severities: [2],
  wcag: ['1.3.1'],
  local: true,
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
