import type {Observations} from '../../model/report/report.js';
import type {Detection} from '../detections.js';
import {checkAgainstBrowser} from './browser-facts.js';
import {excuseDefaultSizes} from './default-sizes.js';
import {excuseSmallLinks} from './equivalent-links.js';
import {excuseNewerAria} from './newer-aria.js';
import {settleDetections} from './own-rules.js';

/** Gives each detection back: as it was, made less sure, or with an `objection`. */
type Review = (detections: Detection[], observations: Observations) => Detection[];

const reviews: Review[] = [
  checkAgainstBrowser,
  settleDetections,
  excuseNewerAria,
  excuseDefaultSizes,
  excuseSmallLinks,
];

/** Sets aside the detections that better evidence contradicts. The first objection holds. */
export function overrule(
  detections: Detection[],
  observations: Observations,
): {upheld: Detection[]; overruled: Detection[]} {
  let upheld = detections;
  let overruled: Detection[] = [];
  for (const review of reviews) {
    const reviewed = review(upheld, observations);
    overruled = overruled.concat(reviewed.filter(({objection}) => objection));
    upheld = reviewed.filter(({objection}) => !objection);
  }
  return {upheld, overruled};
}
