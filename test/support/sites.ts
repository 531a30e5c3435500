import {page} from './site.js';

/** About the quickest test of a page there is. */
export const quickly = {
  navigation: {waitUntil: 'load', timeout: 100_000, failFast4xx: true},
  acts: [{type: 'test', which: 'axe', rules: ['image-alt']}],
};

export function linking(hrefs: string[], more = '') {
  return page(hrefs.map(href => `<a href="${href}">Link</a>`).join(' ') + more);
}

export function redirect(location: string) {
  return (_, response) => response.writeHead(302, {location}).end();
}
