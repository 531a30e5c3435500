import type {PageResultStore} from '../model/page-result-store.js';
import type {WriteLog} from '../system/write-log.js';
import type {JobContext, SiteVisitor} from './executor.js';
import type {HostThrottle} from './hosts/throttle.js';
import type {PageFolders} from './page-folders.js';

/** What a job of many pages is given by whoever asks for it. */
export interface SiteContext extends JobContext {
  throttle: HostThrottle;
  writes: WriteLog;
  /** Absent for a run that is not stored. */
  pageResults?: PageResultStore | undefined;
}

/** What all the pages of one job share. */
export interface SharedContext extends SiteContext {
  visitor: SiteVisitor;
  folders: PageFolders;
}
