import {z} from 'zod';
import {engineIds} from '../engines.js';
import {limits} from '../limits.js';
import {act} from './acts.js';
import {browserID, isolation, loadState, open, target, text, timeStamp} from './fields.js';
import {quality, visualPolicy, waiver} from './quality.js';

const side = z.int().min(1).max(10_000);
const size = z.object({width: side, height: side});

/** Only emulation: Playwright's other context options name files and proxies. */
const windowOptions = z.strictObject({
  viewport: size.optional(),
  screen: size.optional(),
  userAgent: text.optional(),
  deviceScaleFactor: z.number().positive().max(10).optional(),
  isMobile: z.boolean().optional(),
  hasTouch: z.boolean().optional(),
  colorScheme: z.enum(['light', 'dark', 'no-preference']).optional(),
  contrast: z.enum(['no-preference', 'more']).optional(),
  forcedColors: z.enum(['active', 'none']).optional(),
  reducedMotion: z.enum(['reduce', 'no-preference']).optional(),
  locale: text.optional(),
  timezoneId: text.optional(),
  defaultBrowserType: browserID.optional(),
});

const outputFormat = z.enum(['sarif', 'junit', 'csv']);

/** A job in normal form: short forms are spelled out and defaults filled in. */
export const job = open({
  id: text,
  series: text.optional(),
  what: z.string().optional(),
  strict: z.boolean().default(false),
  standard: z.enum(['only', 'also', 'no']).default('only'),
  device: open({id: text.default('default'), windowOptions: windowOptions.optional()}).prefault({}),
  browserID: browserID.default('chromium'),
  browserChannel: z.enum(['bundled', 'chrome', 'msedge']).optional(),
  stealth: z.boolean().optional(),
  scannerId: text.optional(),
  scroll: z.boolean().optional(),
  navigation: open({
    waitUntil: loadState.optional(),
    timeout: z.int().positive().optional(),
    failFast4xx: z.boolean().optional(),
  }).optional(),
  isolation: isolation.optional(),
  replayWrites: z.boolean().optional(),
  maxAttempts: z.int().min(1).optional(),
  imageColor: z.number().optional(),
  imageScale: z.number().max(10).optional(),
  creationTimeStamp: timeStamp,
  executionTimeStamp: timeStamp,
  target,
  sources: z.record(z.string(), z.unknown()).optional(),
  engines: z.union([z.literal('all'), z.array(z.enum(engineIds)).min(1)]).optional(),
  acts: z.array(act).max(limits.acts).default([]),
  execution: open({quality: quality.prefault({})}).prefault({}),
  visual: visualPolicy,
  suite: text.optional(),
  waivers: z.array(waiver).optional(),
  formats: z.array(outputFormat).optional(),
});

export type Job = z.infer<typeof job>;
export type OutputFormat = z.infer<typeof outputFormat>;
export type WindowOptions = z.infer<typeof windowOptions>;
