// A doubt costs a person's time, so it is a finding only if it is worth that.

import {type Detection, provesFailure} from './detections.js';
import {type DetectionGroup, mergeDetections} from './merge-detections.js';

/** Keeps the failures, and of the other groups the detections that are worth raising. */
export function raiseDoubts(groups: DetectionGroup[]): DetectionGroup[] {
  return groups.flatMap(group =>
    group.failed
      ? withoutStricterDoubts(group)
      : // Merged again, since the one that led the group may be gone.
        mergeDetections(group.detections.filter(isWorthRaising)),
  );
}

function isWorthRaising(detection: Detection): boolean {
  const {asks, defect} = detection;
  return asks && defect.question !== undefined && !defect.askedOnce && hasSubject(detection);
}

/** Our own rules cite the whole page only for something that they saw it do. */
function hasSubject({tool, defect, pathID}: Detection): boolean {
  if (pathID === '') return false;
  return tool === 'dropkerb' || defect.blames === 'document' || !/\/(html|body)$/.test(pathID);
}

/** That a target may be under 44 px is no support for a failure at 24 px. */
function withoutStricterDoubts(group: DetectionGroup): DetectionGroup {
  if (group.lead.defect.name !== 'target-size') return group;
  const supports = (one: Detection): boolean => one.defect.level === 'AA' || provesFailure(one);
  return {...group, detections: group.detections.filter(supports)};
}
