import {bodyCheck} from '../shared/body-check.page.js';
import {imageName} from '../shared/image-name.page.js';

export default bodyCheck<HTMLImageElement>({
  candidates: 'img[alt]',
  judge(image) {
    const alt = image.alt.trim().toLowerCase();
    if (alt.includes('favicon')) return true;
    return !/\s/.test(alt) && (/^(https?|file|ftp):/.test(alt) || imageName.test(alt));
  },
});
