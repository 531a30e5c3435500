import {getFlow as analyseFlow} from '../analysis/flow.js';
import type {Flow} from '../model/report/checkpoints.js';

/** What changed from each checkpoint of a report to the next, or `null` with fewer than two. */
export function getFlow(report: Parameters<typeof analyseFlow>[0]): Flow | null {
  return analyseFlow(report);
}
