import type {EngineId} from '../engines.js';
import type {Waiver, WcagLevel} from '../job/quality.js';
import type {Outcome} from './results.js';

export const impacts = ['minor', 'moderate', 'serious', 'critical'] as const;
export type Impact = (typeof impacts)[number];

/** One defect on one element at one checkpoint, however many engines saw it. */
export interface Finding {
  /** Survives inserted siblings, generated IDs and class hashes, and is the same at each checkpoint. */
  id: string;
  /** The kind of defect: findings that share it are repeats with one fix. */
  defect: string;
  title: string;
  help: string;
  outcome: Outcome;
  impact: Impact;
  level: WcagLevel | 'advisory';
  wcag: string[];
  actRules: string[];
  url: string;
  checkpoint: number | null;
  /** Absent, as are `pathID` and `selector`, where an engine names no element. */
  catalogIndex?: string;
  pathID?: string;
  /** CSS, with ` >>> ` where it enters a shadow root or a frame. */
  selector?: string;
  /** `what` is the engine's own message. */
  engines: {tool: EngineId; ruleID: string; what: string}[];
  waived?: Pick<Waiver, 'reason' | 'expires'>;
}

/** Waivers that had no effect, as positions in the job's `waivers`. */
export interface IdleWaivers {
  expired: number[];
  unused: number[];
}
