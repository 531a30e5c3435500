import {elementRule} from '../rule.page.js';
import {imageName} from './shared/image-name.page.js';

export const altScheme = elementRule<HTMLImageElement>({
  id: 'altScheme',
  summary: "An image's alt text is a URL or a file name.",
  severities: [1],
  wcag: ['1.1.1'],
  local: true,
  candidates: 'img[alt]',
  judge(image) {
    const alt = image.alt.trim().toLowerCase();
    if (alt.includes('favicon')) return true;
    return !/\s/.test(alt) && (/^(https?|file|ftp):/.test(alt) || imageName.test(alt));
  },
});
