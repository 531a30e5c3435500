import type {VerdictReason} from '../model/report/quality.js';

/**
 * Whether a checkpoint may not show the page that was asked for. A reason that names an act is
 * about a page that was not reached, and one that names no place is about them all.
 */
export function doubtsCheckpoint(reasons: VerdictReason[], index: number | null): boolean {
  return reasons.some(
    ({effect, source, actIndex, checkpoint = index}) =>
      effect === 'inconclusive' &&
      (source === 'page' || source === 'history') &&
      actIndex === undefined &&
      checkpoint === index,
  );
}
