// An attribute that begins with `aria-` and that an engine does not know may still be right.

import {draftAttributes} from '../model/aria.js';
import type {Catalog} from '../model/report/checkpoints.js';
import type {Detection} from './detections.js';
import {attributesOf} from './element-tree.js';

const attributeDefects = ['aria-unknown', 'aria-unsupported'];

/**
 * A component takes the ARIA attributes of its inner parts under longer names, such as
 * `aria-label-start`. No real one has a second hyphen, and `aria-labelled-by` does not fit.
 */
const forwarded =
  /^aria(?=-.+-).*-(label|labelledby|describedby|description|roledescription|valuetext)(-|$)/;

/** Drops complaints that are only about draft attributes, or a custom element's own. */
export function excuseNewAttributes(detections: Detection[], catalog: Catalog = {}): Detection[] {
  return detections.flatMap(detection => {
    const {defect, instance} = detection;
    const entry = catalog[instance.catalogIndex ?? ''];
    if (!entry || !attributeDefects.includes(defect.name)) return detection;
    const isExcused = (name: string): boolean =>
      draftAttributes.includes(name) || (entry.tagName.includes('-') && forwarded.test(name));
    const present = [...attributesOf(entry.startTag ?? '').keys()];
    if (!present.some(isExcused)) return detection;
    const words = new Set(instance.what.match(/aria-[a-z-]*[a-z]/g));
    const blamed = present.filter(name => words.has(name));
    // A message that names no attribute may be about any of them.
    if (blamed.length === 0) return {...detection, reliable: false, asks: false};
    return blamed.every(isExcused) ? [] : detection;
  });
}
