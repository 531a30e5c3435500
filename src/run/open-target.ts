import {readLinks} from '../browser/links.js';
import type {EngineId} from '../model/engines.js';
import {isFault} from '../model/errors.js';
import {stopwatch} from '../system/deadline.js';
import {absorb} from './absorb.js';
import type {ActContext} from './act-context.js';
import type {PageState} from './states/page-state.js';
import {preloadEngines} from './tests/preload-engines.js';
import {measuresVitals, vitalsMeter} from './vitals/measure.js';

/** Opens the job's target, and makes it checkpoint 0. Without that, a job that catalogues is aborted. */
export async function openTarget(
  {inputs, recorder, flow, states}: ActContext,
  implied: EngineId[],
): Promise<void> {
  const {job, browsing, catalogues, sitePage, targetListener} = inputs;
  const elapsed = stopwatch();
  if (catalogues) recorder.emit({event: 'catalogStart'});
  let start: PageState | undefined;
  try {
    const timesPaints = measuresVitals(job);
    const arrival = await flow.launch(flow.targetUrl, job.browserID, {
      around: timesPaints ? vitalsMeter(browsing, recorder) : preloadEngines(inputs, implied),
      timesPaints,
      yieldsWhenBusy: sitePage !== undefined,
      redirectFilter: sitePage?.redirectFilter,
    });
    targetListener?.onArrival(arrival);
    start = await states.checkpoint('start', null);
  } catch (error) {
    const message = absorb(error, inputs.signal);
    targetListener?.onUnreached(error);
    flow.unreached = message;
    recorder.addDoubt(message);
    // Without the browser each test is prevented in turn, and says how to install it.
    if (catalogues && !isFault(error, 'unavailable')) recorder.abort('none', message);
  }
  if (start) {
    const links = sitePage?.crawlRules ? await readLinks(start.page) : [];
    targetListener?.onRead({url: start.url, links});
  }
  if (!catalogues) return;
  recorder.includeCatalog();
  recorder.emit({event: 'catalogEnd', elapsedMs: elapsed()});
}
