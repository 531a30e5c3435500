import {elementRule} from '../rule.page.js';
import {imageName} from './shared/image-name.page.js';

export const imageLink = elementRule({
  id: 'imageLink',
  summary: 'A link leads to an image file.',
  severities: [0],
  wcag: ['1.1.1'],
  local: true,
  candidates: 'a[href]',
  judge: link => (link.getAttribute('href') ?? '').split(/[?#]/).some(part => imageName.test(part)),
});
