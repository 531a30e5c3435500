import {randomUUID} from 'node:crypto';
import {getOrInsert} from '../../../model/collections.js';
import {isFault} from '../../../model/errors.js';
import {lengthened, withDeadline} from '../../../system/deadline.js';
import type {Browsing} from '../../session/browsing.js';
import type {NotFoundResponse} from './judge.js';
import {sentTextOf} from './sent-text.js';

const answerMs = 5000;

/** What a site serves for an address that cannot exist. It is asked once in a job. */
export function notFoundResponseOf(
  origin: string,
  browsing: Browsing,
): Promise<NotFoundResponse | undefined> {
  return getOrInsert(browsing.notFoundResponses, origin, () => ask(origin, browsing));
}

async function ask(origin: string, browsing: Browsing): Promise<NotFoundResponse | undefined> {
  const path = `/dropkerb-no-such-page-${randomUUID().slice(0, 8)}`;
  const {fetchAs} = await import('../../session/fetch.js');
  const deadline = {ms: lengthened(answerMs, browsing.settings), message: 'No answer came.'};
  try {
    // Without cookies, since an answer that renewed the session would end the browser's.
    const {url, headers, body} = await browsing.timed(
      {kind: 'browser', name: 'fetch', detail: origin + path},
      () => withDeadline(deadline, signal => fetchAs({...browsing, signal}, [], origin + path)),
    );
    return {path, url, text: await sentTextOf(body, headers['content-type'])};
  } catch (error) {
    if (isFault(error, 'host')) throw error;
    return undefined;
  }
}
