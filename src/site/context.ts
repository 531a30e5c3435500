import type {PageShelf} from '../model/page-shelf.js';
import type {RunContext} from '../run/context.js';
import type {Visitor} from '../run/visitor/visitor.js';
import type {Traffic} from './hosts/traffic.js';

/** What a job of many pages is given by whoever asks for it. */
export interface SiteContext extends RunContext {
  traffic: Traffic;
  /** Absent for a run that is not stored. */
  shelf?: PageShelf | undefined;
}

/** What all the pages of one job share. */
export interface SharedContext extends SiteContext {
  visitor: Visitor;
}
