import {type Browsing, visitRulesOf} from '../../browser/session/browsing.js';
import type {Tab} from '../../browser/session/session.js';
import type {OpenRequest} from '../../browser/visit/open-page.js';
import {settle} from '../../browser/visit/settle.js';
import {type EarlyScript, installEarly} from '../../browser/worlds/early-script.js';
import type {PageScript} from '../../browser/worlds/page-script.js';
import type {Evidence} from '../../model/evidence.js';
import type {Job} from '../../model/job/job.js';
import {absorb} from '../absorb.js';
import type {RunRecorder} from '../recorder.js';
import type script from './vitals.page.js';

const vitalsScript: PageScript<typeof script> = {name: 'vitals'};

export function measuresVitals(job: Job): boolean {
  return job.execution.quality.vitals.mode !== 'off';
}

/** Measures the visit that it is put around. Figures that cannot be read do not cost the visit. */
export function vitalsMeter(browsing: Browsing, recorder: RunRecorder): OpenRequest['around'] {
  return async ({tab}) => {
    recorder.setVitals(undefined);
    const meter = await installEarly(tab, vitalsScript);
    return () =>
      browsing
        .timed({kind: 'quality', name: 'vitals'}, () => read(browsing, tab, meter))
        .then(
          vitals => recorder.setVitals(vitals),
          error => recorder.warn(`The vitals could not be read: ${absorb(error, browsing.signal)}`),
        );
  };
}

async function read(
  browsing: Browsing,
  tab: Tab,
  meter: EarlyScript<typeof script>,
): Promise<Evidence['vitals']> {
  const {waitUntil, timeoutMs} = visitRulesOf(browsing);
  // A job that waits for less would end the measuring before the page's largest paint.
  if (waitUntil && waitUntil !== 'networkidle') await settle(tab, 'networkidle', timeoutMs);
  const {figures, evidence, loaded} = await meter.use().read();
  await tab.call('vitals.remove', meter.remove);
  if (!loaded) {
    // They can only grow, so a breach stands and a pass cannot be told.
    const {lcpMaxMs, clsMax} = browsing.job.execution.quality.vitals;
    if ((figures.lcpMs ?? 0) <= lcpMaxMs) figures.lcpMs = null;
    if ((figures.cls ?? 0) <= clsMax) figures.cls = null;
    browsing.warn(
      `${evidence.url} was still loading when its vitals were read. Raise navigation.timeout.`,
    );
  }
  return {figures, evidence};
}
