// Teaches a job's redactor the tokens that its pages hold, before anything of them is written down.

import type {IndexedPage} from '../../browser/indexed-page.js';
import type {Browsing} from '../../browser/session/browsing.js';
import type {Session} from '../../browser/session/session.js';
import {readMarkup} from '../../checkpoints/digest.js';
import {type StorageSnapshot, snapshotStorage} from '../../checkpoints/storage.js';
import {hasFlow} from '../../model/job/flow-traits.js';
import type {Job} from '../../model/job/job.js';
import {hasSession} from '../../model/job/pages.js';
import {lengthened, withDeadline} from '../../system/deadline.js';
import type {HiddenValue} from '../../system/redactor.js';
import {tokensInMarkup} from './markup-tokens.js';
import {accountsOf} from './secrets.js';
import {itemsOf, type StoredToken, tokensIn} from './stored-tokens.js';

const snapshotMs = 10_000;

export async function learnFromPage(
  page: IndexedPage,
  storage: StorageSnapshot | undefined,
): Promise<void> {
  const {session, url} = page.tab;
  const {job, redactor} = session.browsing;
  const stored = storage ? storedTokens(job, storage) : [];
  redactor.guardsSession ||= Boolean(job.login || job.auth) || stored.some(({mayBeId}) => !mayBeId);

  // The catalog's start tags are at hand, but lack the scripts, in which a session's tokens often are.
  const tags = page.documents.flatMap(({index}) => index.rows.map(([, , , startTag]) => startTag));
  const markup =
    tags.length > 0 && !redactor.guardsSession ? tags.join('') : await readMarkup(page);
  const {tokens, ids} = tokensInMarkup(markup, url, redactor.guardsSession);
  for (const {value, mayBeId} of stored)
    if (mayBeId && ids.has(value)) redactor.knownIds.add(value);
  const accounts = accountsOf(job);
  redactor.learnTokens([
    ...stored
      .filter(({value, mayBeId}) => !mayBeId || !redactor.knownIds.has(value))
      .map(({value}) => value),
    ...tokens.filter(value => !accounts.includes(value)),
  ]);
}

/** Values that may be ids wait for a page, whose links tell. */
export function learnFromStorage({job, redactor}: Browsing, storage: StorageSnapshot): void {
  const sure = storedTokens(job, storage).filter(({mayBeId}) => !mayBeId);
  redactor.learnTokens(sure.map(({value}) => value));
}

export function learnFromLogin(
  browsing: Browsing,
  hidden: HiddenValue[],
  storage: StorageSnapshot,
): void {
  browsing.redactor.guardsSession = true;
  browsing.redactor.learn(hidden);
  learnFromStorage(browsing, storage);
}

/** Gives nothing where the visitor cannot be logged in, or if the page no longer answers. */
export async function readableStorageOf(session: Session): Promise<StorageSnapshot | undefined> {
  const {job, redactor, settings} = session.browsing;
  const url = job.target.url ?? '';
  // A link may log in by itself.
  if (!hasSession(job) && !hasFlow(job) && redactor.text(url) === url) return undefined;
  const deadline = {
    ms: lengthened(snapshotMs, settings),
    message: 'The storage could not be read.',
  };
  return withDeadline(deadline, () => snapshotStorage(session)).catch(() => undefined);
}

function storedTokens(job: Job, storage: StorageSnapshot): StoredToken[] {
  const accounts = accountsOf(job);
  return itemsOf(storage)
    .flatMap(tokensIn)
    .filter(({value}) => !accounts.includes(value));
}
