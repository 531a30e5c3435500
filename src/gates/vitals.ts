import type {Evidence} from '../model/evidence.js';
import type {VitalsPolicy} from '../model/job/quality.js';
import type {Vitals, VitalsEvidence} from '../model/report/quality.js';
import {grouped} from '../model/wording.js';
import type {Judgement} from './check.js';

// Rounded up, so that a figure just over its limit is not shown as equal to it.
const milliseconds = (value: number): string => `${grouped(Math.ceil(value))} ms`;
const score = (value: number): string => String(Math.ceil(value * 1000 - 1e-9) / 1000);

export function judgeVitals(
  policy: VitalsPolicy,
  vitals: Evidence['vitals'],
): Judgement<Vitals, VitalsEvidence> {
  const metrics = [
    ['Largest Contentful Paint', vitals?.figures.lcpMs, policy.lcpMaxMs, milliseconds],
    ['Cumulative Layout Shift', vitals?.figures.cls, policy.clsMax, score],
  ] as const;
  const breaches: string[] = [];
  const gaps: string[] = [];
  const met: string[] = [];
  for (const [name, value, limit, show] of metrics) {
    if (typeof value !== 'number' || !Number.isFinite(value)) {
      gaps.push(`${name} could not be measured.`);
    } else {
      const sentence = `${name} was ${show(value)}; the limit is ${show(limit)}.`;
      (value > limit ? breaches : met).push(sentence);
    }
  }
  return {
    breaches,
    gaps,
    summary: met.join(' '),
    measurements: vitals?.figures ?? null,
    evidence: vitals ? [vitals.evidence] : [],
  };
}
