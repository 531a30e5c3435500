import {nameCheck} from '../shared/names.page.js';

export default nameCheck(
  'img, [role]',
  (element, role) =>
    element instanceof HTMLImageElement || (role === 'img' && element instanceof HTMLElement),
);
