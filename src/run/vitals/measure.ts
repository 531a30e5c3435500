import {visitRulesOf} from '../../browser/session/browsing.js';
import type {Tab} from '../../browser/session/tab.js';
import type {OpenRequest} from '../../browser/visit/open-page.js';
import {settle} from '../../browser/visit/settle.js';
import {type EarlyScript, installEarly} from '../../browser/worlds/early-script.js';
import type {PageScript} from '../../browser/worlds/page-script.js';
import type {Job} from '../../model/job/job.js';
import type {Ledger} from '../ledger.js';
import type {VitalsApi} from './api.page.js';

const vitalsScript: PageScript<VitalsApi> = {name: 'vitals'};

export function measuresVitals(job: Job): boolean {
  return job.execution.quality.vitals.mode !== 'off';
}

/** Measures the visit that it is put around. Figures that cannot be read do not cost the visit. */
export function vitalsMeter(ledger: Ledger): OpenRequest['around'] {
  if (!measuresVitals(ledger.job)) return undefined;
  return async ({tab}) => {
    ledger.evidence.vitals = undefined;
    const script = await installEarly(tab, vitalsScript);
    return () =>
      ledger.browsing
        .timed({kind: 'quality', name: 'vitals'}, () => record(ledger, tab, script))
        .catch(error => ledger.warn(`The vitals could not be read: ${ledger.absorb(error)}`));
  };
}

async function record(ledger: Ledger, tab: Tab, script: EarlyScript<VitalsApi>): Promise<void> {
  const {waitUntil, timeoutMs} = visitRulesOf(ledger.browsing);
  // A job that waits for less would end the measuring before the page's largest paint.
  if (waitUntil && waitUntil !== 'networkidle') await settle(tab, 'networkidle', timeoutMs);
  const {figures, evidence, loaded} = await script.use().read();
  await tab.call('vitals.remove', script.remove);
  if (!loaded) {
    // They can only grow, so a breach stands and a pass cannot be told.
    const {lcpMaxMs, clsMax} = ledger.job.execution.quality.vitals;
    if ((figures.lcpMs ?? 0) <= lcpMaxMs) figures.lcpMs = null;
    if ((figures.cls ?? 0) <= clsMax) figures.cls = null;
    ledger.warn(
      `${evidence.url} was still loading when its vitals were read. Raise navigation.timeout.`,
    );
  }
  ledger.evidence.vitals = {figures, evidence};
}
