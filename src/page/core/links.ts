import type {Link} from '../../model/page/link.js';
import {clip, collapseWhitespace} from '../../model/text.js';
import {allRoots} from '../dom/walk.js';

export function links(): Link[] {
  const anchors = allRoots().flatMap(root => [...root.querySelectorAll('a[href], area[href]')]);
  return anchors.flatMap(anchor => {
    const href = URL.parse(anchor.getAttribute('href') ?? '', document.baseURI)?.href;
    const labels = [anchor, ...anchor.querySelectorAll('img')].flatMap(part =>
      ['aria-label', 'title', 'alt'].map(name => part.getAttribute(name)),
    );
    const text = collapseWhitespace(anchor.textContent) || labels.find(Boolean) || '';
    return href ? {href, text: clip(text, 200)} : [];
  });
}
