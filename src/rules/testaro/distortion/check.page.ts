import {elementCheck} from '../../checks.page.js';

const tolerance = 1e-6;

export default elementCheck({
  candidates: page => page.bodyAndElements,
  judge(element, page) {
    const {transform} = page.style(element);
    if (!transform.startsWith('matrix')) return false;
    const {is2D, a, b, c, d} = new DOMMatrix(transform);
    return !is2D || [a - 1, b, c, d - 1].some(term => Math.abs(term) > tolerance);
  },
});
