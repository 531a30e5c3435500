import {defaultEngines, engineIds} from './engines.js';
import type {JobData} from './report/report.js';

/**
 * Why each engine that a job asks for did not run. Testaro's servers read nothing else, and would
 * show a page that was never tested as clean. The job may be an invalid one.
 */
export function preventionsOfAll(
  {acts, engines}: {acts?: unknown; engines?: unknown},
  reason: string,
): JobData['preventions'] {
  const tests = Array.isArray(acts) ? acts.filter(act => act?.type === 'test') : [];
  const implied: readonly unknown[] = Array.isArray(engines) ? engines : defaultEngines;
  const named = tests.length > 0 ? tests.map(({which}) => which) : implied;
  const known = engineIds.filter(id => named.includes(id));
  return Object.fromEntries(known.map(id => [id, reason]));
}
