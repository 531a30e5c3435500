// What one run of a series leaves for the next.
import * as z from 'zod';
import {type EngineId, engineIds} from './engines.js';
import {impacts} from './report/findings.js';
import type {TrendPoint} from './report/history.js';

export const engineVersions = z.partialRecord(z.enum(engineIds), z.string());

const knownFinding = z.object({
  id: z.string(),
  sharedId: z.string(),
  match: z.string(),
  defect: z.string(),
  title: z.string(),
  outcome: z.enum(['failed', 'cantTell']),
  impact: z.enum(impacts),
  level: z.enum(['A', 'AA', 'AAA', 'advisory']),
  selector: z.string().optional(),
  waived: z.literal(true).optional(),
  /** The frame or shadow tree that holds its element, as a path without positions. */
  tree: z.string().optional(),
  /** Each rule that saw it at each place, and which rules that engine was set to run. */
  sightings: z.array(
    z.object({place: z.string(), tool: z.enum(engineIds), ruleID: z.string(), setup: z.string()}),
  ),
  /** For one that is carried forward untested: the start of the first run that missed it. */
  missedSince: z.string().optional(),
});

export const pageMemory = z.object({
  url: z.string(),
  /** The version with which each engine last tested the page. */
  engines: engineVersions,
  findings: z.array(knownFinding),
});

export type KnownFinding = z.infer<typeof knownFinding>;
export type PageMemory = z.infer<typeof pageMemory>;

/** An engine's version, and the rules that it had. A `*` in a rule stands for any characters. */
export interface RuleRoster {
  version: string;
  rules: string[];
}

export type Rosters = Partial<Record<EngineId, RuleRoster>>;

export interface ApprovedFindings {
  engines: Rosters;
  /** The `match` of each approved finding, for every page that the approved run tested. */
  pages: ReadonlyMap<string, string[]>;
  /** The `sharedId`s of faults in shared components. */
  shared: ReadonlySet<string>;
}

/** A series' earlier runs and approved findings, as one run sees them. */
export interface Past {
  /** Oldest first. */
  earlier: TrendPoint[];
  /** The version with which each engine last ran. */
  engines: Partial<Record<EngineId, string>>;
  /** The `sharedId`s of known faults in shared components. */
  shared: ReadonlySet<string>;
  /** Present in a job with `a11y.baseline`. `fault` says why the file cannot be read. */
  baseline?: {key: string; approved?: ApprovedFindings; fault?: string} | undefined;
  /** What stands for a page in every run, wherever the job's target has moved. */
  pageKey(url: string): string;
  pageKeys(): Iterable<string>;
  recall(pageKey: string): PageMemory | undefined;
  /** A file of the last run, by its path from the report of the page with this address. */
  readLastRun(url: string, file: string): Promise<Uint8Array | undefined>;
  /** Sets what the next run will recall. A page that is not set is forgotten. */
  keep(pageKey: string, memory: PageMemory, rosters?: Rosters): void;
}
