import type {ElementRef} from '../model/paths.js';
import type {Severity, Uncertainty} from '../model/report/results.js';

/** What is known of one of our own rules without running it. */
export interface RuleFacts {
  id: string;
  /** What it reports, as a sentence. Also the `what` of an instance that says nothing closer. */
  summary: string;
  /** Those that it can give. A violation that names none has the first. */
  severities: Severity[];
  wcag?: string[];
  /** It runs only when it is named. */
  optional?: true;
  /** It takes long or needs a replay, so the engines of a job run it only if they are `all`. */
  slow?: true;
  /** It judges each element by itself, so it narrows to changed subtrees and enters frames. */
  local?: true;
  /** Its outcome is `cantTell`, for this reason. */
  uncertainty?: Uncertainty;
  /** Its violations are reported as they are, also where the act asks for summaries. */
  neverSummarised?: true;
  summaryCites?: ElementRef;
  limitSeconds?: number;
}

export interface Violation<Target = ElementRef> {
  element?: Target;
  what?: string;
  severity?: Severity;
  /** Where one rule reports different defects, or ones that fail different ACT rules. */
  reasonID?: string | undefined;
  /** The outcome of this one is `cantTell`, for this reason. */
  uncertainty?: Uncertainty;
  count?: number;
  /** What it adds to a summary, where that is not its count. */
  weight?: number;
}

export interface RuleOutput<Target = ElementRef> {
  violations: Violation<Target>[];
  /** Elements that other engines may doubt, and that the rule has found to be right. */
  cleared?: Target[];
  data?: unknown;
}

/** The rules of an engine that need nothing but to read a document. */
export interface ReaderApi {
  /** Touches no DOM, so that Node can ask it too. */
  describe(): RuleFacts[];
  /** Calls that name the same pass share one reading of the document. */
  run(pass: string, id: string, args: unknown[]): Promise<RuleOutput>;
}

/** Brackets the use of a page by a rule that moves focus or the pointer. */
export interface DrivingApi {
  /** Notes the page's state, and keeps it from submitting forms or navigating. */
  takeOver(): void;
  /** Restores focus and scrolling, and says whether the page is now as it was. */
  handBack(): Promise<boolean>;
}

export type Point = [x: number, y: number];
