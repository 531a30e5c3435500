import {bodyCheck} from '../shared/body-check.page.js';
import {imageName} from '../shared/image-name.page.js';

export default bodyCheck({
  candidates: 'a[href]',
  judge: link => (link.getAttribute('href') ?? '').split(/[?#]/).some(part => imageName.test(part)),
});
