import {nameOf} from '../../../dom/names.page.js';
import {isIncluded, roleOf} from '../../../dom/roles.page.js';
import {doubt, elementCheck} from '../../checks.page.js';
import {standingOn, type WordList} from '../shared/english.page.js';

/** What cameras, file systems and scripts write, in any language. */
const fileName = /^(\S+\.(avif|bmp|gif|jpe?g|png|svg|webp)|(img|dsc[nf]?|pxl)[ _-]?\d{3,})$/i;
const scriptValue = /^(undefined|\[object Object\])$/;
const placeholders: WordList = {certain: /^alt text$/i, suspect: /^(alt|spacer|undefined)$/i};

/** One pixel, however it is stretched, is a picture of nothing. */
function isBlank({naturalWidth, naturalHeight}: HTMLImageElement): boolean {
  return naturalWidth * naturalHeight === 1;
}

export default elementCheck<HTMLImageElement>({
  candidates: 'img[alt]',
  judge(image) {
    const alt = image.alt.trim();
    const isMachineMade = fileName.test(alt) || scriptValue.test(alt);
    const standing = isMachineMade ? 'certain' : standingOn(placeholders, alt, image);
    if (!standing || roleOf(image) !== 'img' || !isIncluded(image) || nameOf(image) !== alt)
      return false;
    if (standing === 'certain' || (isBlank(image) && /spacer/i.test(alt))) return true;
    return doubt(`Does "${alt}" say what the image shows, or is it left from a template?`);
  },
});
