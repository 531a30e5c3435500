// A job's claim knows only that some page has written. The notes of its draft know which.
import {shortHash} from '../system/names.js';
import {lostAttempt, type WriteLog} from '../system/write-log.js';
import type {SiteContext} from './context.js';
import type {Visit} from './plan/visit.js';

const anyWrite = 'writes';

/** The log of the flow on one page. */
export async function pageWrites(
  {writes, pageResults}: SiteContext,
  {url}: Visit,
): Promise<WriteLog> {
  const name = `write-${shortHash(url, 32)}`;
  const noted = writes.lastAct === undefined ? undefined : await pageResults?.readNote(name);
  return writes.ofPage({
    lastAct: typeof noted === 'number' ? noted : undefined,
    async store(actIndex) {
      await Promise.all([
        pageResults?.writeNote(name, actIndex),
        pageResults?.writeNote(anyWrite, true),
      ]);
    },
  });
}

/** Rejects if some page has written and the notes are gone, as after an upgrade or a day's wait. */
export async function assertWritesAreKnown({writes, pageResults}: SiteContext): Promise<void> {
  const cutShort = writes.cutShortBy(lostAttempt);
  if (cutShort && !(await pageResults?.readNote(anyWrite))) throw cutShort;
}
