// WCAG exempts a target whose size is the browser's own.

import type {CatalogEntry} from '../../model/report/checkpoints.js';
import type {Observations} from '../../model/report/report.js';
import type {Detection} from '../detections.js';
import {attributesOf} from '../element-tree.js';

export function excuseDefaultSizes(
  detections: Detection[],
  {catalog = {}}: Observations,
): Detection[] {
  return detections.map(detection => {
    const {defect, instance} = detection;
    const entry = catalog[instance.catalogIndex ?? ''];
    const isExempt = entry && defect.name.startsWith('target-size') && hasDefaultSize(entry);
    return isExempt ? {...detection, objection: "Its size is the browser's own."} : detection;
  });
}

/** These are the sizes that Chromium gives to controls that no style sheet has sized. */
function hasDefaultSize({tagName, startTag = '', boxID = ''}: CatalogEntry): boolean {
  const [width = 0, height] = boxID.split(':').slice(2).map(Number);
  const tag = tagName.toLowerCase();
  const type = attributesOf(startTag).get('type')?.toLowerCase();
  if (tag === 'select') return height === 19;
  if (tag === 'input' && (type === 'checkbox' || type === 'radio')) {
    return width === 13 && height === 13;
  }
  // A square one is an icon that its author has sized.
  return (tag === 'button' || tag === 'input') && type !== 'image' && height === 21 && width > 21;
}
