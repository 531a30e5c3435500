import {nameOf} from '../../../dom/names.page.js';
import {isIncluded} from '../../../dom/roles.page.js';
import {doubt, elementCheck} from '../../checks.page.js';
import {namesakesAmong} from '../shared/links.page.js';

export default elementCheck({
  candidates: page =>
    namesakesAmong(page.selectAll('iframe').filter(frame => isIncluded(frame) && nameOf(frame))),
  judge: () =>
    doubt('Another frame with this name shows another address. Do they serve one purpose?'),
});
