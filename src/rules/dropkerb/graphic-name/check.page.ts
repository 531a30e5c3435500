import {nameCheck} from '../shared/names.page.js';

export default nameCheck(
  'svg[role], svg [role]',
  (element, role = '') =>
    element instanceof SVGElement && /^(img|graphics-document|graphics-symbol)$/.test(role),
);
