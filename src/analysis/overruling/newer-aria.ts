// Markup that ARIA 1.2 does not know may still be right: it may follow a draft, or a component's API.

import {distance} from 'fastest-levenshtein';
import {ariaAttributes, draftAttributes, newerRoles} from '../../model/aria.js';
import type {CatalogEntry} from '../../model/report/checkpoints.js';
import type {Observations} from '../../model/report/report.js';
import type {Detection} from '../detections.js';
import {attributesOf, type TreeElement} from '../element-tree.js';

const attributeDefects = ['aria-unknown', 'aria-unsupported'];
/** `aria-actions` lets a tab or an option have buttons in it or beside it. */
const nestingDefects = ['aria-children', 'controls-nested'];

/** Engines that do not know a role also misjudge where it may stand, and what it holds. */
const roleDefects = ['role-invalid', 'role-misplaced', 'aria-children'];
/** aria-query knows the last two, and some engines do not. */
const draftRoles = [...newerRoles, 'image', 'mark'];
const mostSlips = 2;

/** A component may define names such as `aria-label-start`. One that is nearly ARIA's is a slip. */
function isOwnAttribute(name: string, {tagName}: CatalogEntry): boolean {
  return (
    tagName.includes('-') &&
    name.startsWith('aria-') &&
    [...ariaAttributes.keys(), ...draftAttributes].every(known => distance(name, known) > mostSlips)
  );
}

/** The elements that have `aria-actions`, each with its ancestors up to the widget that it is in. */
export function holdersOfActions(elements: TreeElement[]): Set<TreeElement> {
  const holders = new Set<TreeElement>();
  for (const item of elements.filter(({attributes}) => attributes.has('aria-actions'))) {
    holders.add(item);
    for (let at = item.parent; at; at = at.parent) {
      holders.add(at);
      if (!['none', 'presentation', 'group'].includes(at.attributes.get('role') ?? 'none')) break;
    }
  }
  return holders;
}

export function excuseNewerAria(
  detections: Detection[],
  {catalog = {}}: Observations,
): Detection[] {
  return detections.map(detection => {
    const {defect, instance, identity} = detection;
    if (identity?.holdsActions && nestingDefects.includes(defect.name))
      return {...detection, objection: 'aria-actions allows the controls in it.'};
    const entry = catalog[instance.catalogIndex ?? ''];
    if (entry && roleDefects.includes(defect.name)) return excuseRole(detection, entry);
    return entry && attributeDefects.includes(defect.name)
      ? excuseAttributes(detection, entry)
      : detection;
  });
}

function excuseRole(detection: Detection, {startTag = ''}: CatalogEntry): Detection {
  const [role = ''] = attributesOf(startTag).get('role')?.trim().toLowerCase().split(/\s+/) ?? [];
  const objection = `A draft of ARIA defines the role ${role}.`;
  return draftRoles.includes(role) ? {...detection, objection} : detection;
}

function excuseAttributes(detection: Detection, entry: CatalogEntry): Detection {
  const isExcused = (name: string): boolean =>
    draftAttributes.includes(name) || isOwnAttribute(name, entry);
  const present = [...attributesOf(entry.startTag ?? '').keys()];
  if (!present.some(isExcused)) return detection;
  const words = new Set(detection.instance.what.match(/aria-[a-z-]*[a-z]/g));
  const blamed = present.filter(name => words.has(name));
  // A message that names no attribute may be about any of them.
  if (blamed.length === 0) return {...detection, reliable: false, asks: false};
  const objection = `A draft of ARIA, or the component itself, defines ${blamed.join(' and ')}.`;
  return blamed.every(isExcused) ? {...detection, objection} : detection;
}
