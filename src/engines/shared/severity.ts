import type {Outcome, Severity} from '../../model/report/results.js';

/** Testaro's severity for an engine that rates impact as axe does. No impact means moderate. */
export function severityByImpact(impact: string | null | undefined, outcome: Outcome): Severity {
  const grave = impact === 'serious' || impact === 'critical';
  if (outcome === 'failed') return grave ? 3 : 2;
  return grave ? 1 : 0;
}
