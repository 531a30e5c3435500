import type {Finding} from './findings.js';
import type {Verdict} from './quality.js';

/** A finding of an earlier run that this run does not show. */
export interface FormerFinding
  extends Pick<Finding, 'id' | 'defect' | 'title' | 'outcome' | 'impact' | 'level' | 'selector'> {
  /** In a job of many pages, one of those that had it. */
  url: string;
  /** In a job of many pages, how many had it. */
  pageCount?: number;
}

/** One run in a trend chart. */
export interface TrendPoint {
  runId: string;
  /** ISO 8601. */
  startedAt: string;
  verdict: Verdict;
  /** It passed, but with warnings. */
  warned: boolean;
  /** Failed, unwaived findings up to the level, approved or not; `null` if nothing was counted. */
  failures: number | null;
  /** The engines that had another version in the run before. */
  upgraded: string[];
}

/** A run beside the earlier ones of its series. */
export interface History {
  /** Oldest first, so the last is the previous run. Empty in a series' first run. */
  earlier: TrendPoint[];
  /** The engines that had another version in the previous run. */
  upgraded: string[];
  /** Gone, where it was tested again. */
  fixed: FormerFinding[];
  /** Not seen, but not tested again either. The next run still knows them. */
  notRetested: FormerFinding[];
}

/** What `a11y.baseline` compared with, and whether this run can take its place. */
export interface FindingsBaseline {
  /** Where the approved findings are, or would be, inside the baselines folder. */
  key: string;
  approved: 'present' | 'none' | 'unreadable';
  /** The run was complete, so its findings can be approved. */
  isCandidate: boolean;
}

/** What `approve` calls a run's findings. */
export const findingsCandidate = 'findings';
