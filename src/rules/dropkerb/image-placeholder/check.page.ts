import {nameOf} from '../../../dom/names.page.js';
import {isIncluded, roleOf} from '../../../dom/roles.page.js';
import {elementCheck} from '../../checks.page.js';

const templateAlternative =
  /^(\S+\.(avif|bmp|gif|jpe?g|png|svg|webp)|(img|dsc[nf]?|pxl)[ _-]?\d{3,}|alt( text)?|spacer|undefined|\[object object\])$/i;

export default elementCheck({
  candidates: 'img[alt]',
  judge: image =>
    templateAlternative.test(image.getAttribute('alt')?.trim() ?? '') &&
    roleOf(image) === 'img' &&
    isIncluded(image) &&
    templateAlternative.test(nameOf(image)),
});
