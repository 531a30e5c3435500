import {z} from 'zod';
import {engineIds} from '../engines.js';
import {count, open, text} from './fields.js';

const mode = z.enum(['off', 'warn', 'fail']);
const level = z.enum(['A', 'AA', 'AAA']);

// These objects are strict, since a mistyped key would switch a check off.
const a11yPolicy = z.strictObject({
  mode: mode.default('warn'),
  level: level.default('AA'),
  maxSerious: count.default(0),
  maxTotal: count.optional(),
  engines: z.array(z.enum(engineIds)).min(1).optional(),
});

const vitalsPolicy = z.strictObject({
  mode: mode.default('off'),
  lcpMaxMs: z.number().positive().default(2500),
  clsMax: z.number().min(0).default(0.1),
});

export const quality = z.strictObject({
  a11y: a11yPolicy.prefault({}),
  vitals: vitalsPolicy.prefault({}),
});

export const visualPolicy = z.strictObject({
  mode,
  baselineDir: text.optional(),
  updateBaselines: z.boolean().default(false),
  maxDiffPixels: count.optional(),
  threshold: z.number().min(0).max(1).optional(),
});

export const waiver = open({
  finding: text.optional(),
  rule: text.optional(),
  selector: text.optional(),
  url: text.optional(),
  reason: text,
  /** The last day on which the waiver holds, in UTC. */
  expires: z.iso.date().optional(),
});

export type CheckMode = z.infer<typeof mode>;
export type WcagLevel = z.infer<typeof level>;
export type A11yPolicy = z.infer<typeof a11yPolicy>;
export type VitalsPolicy = z.infer<typeof vitalsPolicy>;
export type VisualPolicy = z.infer<typeof visualPolicy>;
export type Waiver = z.infer<typeof waiver>;
