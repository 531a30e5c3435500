import type {ElementFacts} from './element-facts.js';
import type {SeriesHistory} from './history.js';
import type {Mask} from './job/account.js';
import type {VerdictReason, VisualEvidence, Vitals, VitalsEvidence} from './report/quality.js';

/** What is known of a cited element while its page's whole catalog is still at hand. */
export interface ElementIdentity {
  /** Unique on its page, and stable when the markup around the element changes. */
  fingerprint: string;
  /** The same on each page that has this part of a shared component; absent for a plain element. */
  component?: string | undefined;
  /** Looser descriptions, by which an element whose fingerprint has changed is still known. */
  likeness?: {look: string; kin: string; slot: string; names: number};
  /** The shown links that lead where this one does, itself among them, if there are several. */
  linkSet?: {destination: string; size: number} | undefined;
  /** It has `aria-actions`, or is a widget with an item that has. */
  holdsActions?: boolean;
  selector: string;
  /** Positions of the job's waivers whose `selector` matches the element or an ancestor. */
  waivers: number[];
  /** Absent if the element had left the page when the browser was asked. */
  facts?: ElementFacts | undefined;
}

/** What a run hands to the checks beside its observations. */
export interface Evidence {
  /** By catalog key. Stubs have none. */
  identities: ReadonlyMap<string, ElementIdentity>;
  /** Failed acts and doubtful pages. Prevented test acts are read from the acts themselves. */
  runReasons: VerdictReason[];
  /** Absent if they were not, or could not be, measured. */
  vitals?: {figures: Vitals; evidence: VitalsEvidence} | undefined;
  /** One for each `visual` act that was performed. */
  visuals: VisualEvidence[];
  /** Absent for a run that knows no series. */
  past?: SeriesHistory | undefined;
  accountMask?: Mask | undefined;
}
