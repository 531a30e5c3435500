import type {IndexedPage} from '../../browser/indexed-page.js';
import {digestOf} from '../../checkpoints/digest.js';
import {interactionsOf} from '../../checkpoints/route.js';
import type {Checkpoint} from '../../model/report/checkpoints.js';
import {withDeadline} from '../../system/deadline.js';
import {storeCheckpointImages} from '../images.js';
import type {Ledger} from '../ledger.js';
import type {PageState} from './page-state.js';

export type CheckpointOrigin = Pick<
  Checkpoint,
  'index' | 'name' | 'implicit' | 'actIndex' | 'launchActIndex' | 'launchURL'
>;

const ariaMs = 15_000;

/** Makes the report's record of a state that has just been read, with its images. */
export async function recordCheckpoint(
  ledger: Ledger,
  state: PageState,
  origin: CheckpointOrigin,
  elapsed: () => number,
): Promise<Checkpoint> {
  const {survey, section, route, url, title, markup, key, unseen} = state;
  const firstKey = section?.firstKey ?? 0;
  const elementCount = section?.entries.length ?? 0;
  const replay = interactionsOf(route);
  const ariaSnapshot =
    (key && (await ledger.lastRun.ariaSnapshot(key.whole))) ?? (await readAria(ledger, survey));
  const images = await storeCheckpointImages(ledger, survey.tab);
  state.image = images.first;
  return {
    ...origin,
    replay,
    kind: replay.length > 0 ? 'interaction' : 'navigation',
    interaction: {modality: 'efficient'},
    url,
    title,
    imageIndexes: images.indexes,
    catalogRange: [firstKey, firstKey + elementCount - 1],
    elementCount,
    ariaSnapshot,
    ...(origin.index > 0 && {domDigest: markup === undefined ? '' : digestOf(markup)}),
    ...(key && {reuseKey: key.whole}),
    elapsedMs: elapsed(),
    testActs: [],
    ...(unseen.length > 0 && {unseen}),
  };
}

async function readAria(ledger: Ledger, {tab}: IndexedPage): Promise<string> {
  const {choice, browsing} = tab.session;
  const deadline = {ms: ariaMs, message: 'No ARIA snapshot came.', signal: browsing.signal};
  try {
    return await withDeadline(deadline, limit => tab.document.core(limit).ariaSnapshot(choice.id));
  } catch (error) {
    ledger.absorb(error);
    // The snapshot goes on in the page after its time is up, and would hold up the engines.
    await tab.document.interrupt();
    return '';
  }
}
