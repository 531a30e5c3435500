import {rootOf, tokensOf} from '../../../dom/elements.page.js';
import {elementCheck} from '../../checks.page.js';
import {dataTableOf} from '../shared/tables.page.js';

export default elementCheck({
  candidates: 'table :is(td, th)[headers]',
  judge(cell) {
    const table = dataTableOf(cell);
    const isFellow = (id: string): boolean => {
      const header = rootOf(cell).getElementById(id);
      return header !== cell && !!header?.matches('td, th') && header.closest('table') === table;
    };
    return table?.localName === 'table' && !tokensOf(cell, 'headers').every(isFellow);
  },
});
