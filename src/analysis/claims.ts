import type {EngineId} from '../model/engines.js';
import type {ElementIdentity, Evidence} from '../model/evidence.js';
import type {Observations} from '../model/report/report.js';
import type {Instance} from '../model/report/results.js';
import {type Classification, classify} from './classify.js';
import {observedTests} from './observed-tests.js';

/** One engine's word that an element, or the page, has a defect. */
export interface Claim extends Classification {
  tool: EngineId;
  instance: Instance;
  url: string;
  checkpoint: number | null;
  /** `""` where the engine names no element. */
  pathID: string;
  identity: ElementIdentity | undefined;
}

export function claimsOf(observations: Observations, identities: Evidence['identities']): Claim[] {
  const {acts, catalog = {}, checkpoints = [], target} = observations;
  return observedTests(acts).flatMap(({act, instances}) => {
    const checkpoint = act.checkpoint ?? null;
    const state = checkpoint === null ? undefined : checkpoints[checkpoint];
    const url = act.actualURL ?? state?.url ?? target.url ?? '';
    return instances.map(instance => {
      const {catalogIndex = ''} = instance;
      const entry = catalog[catalogIndex];
      return {
        ...classify(act.which, instance, entry),
        tool: act.which,
        instance,
        url,
        checkpoint,
        pathID: entry?.pathID ?? instance.pathID ?? '',
        identity: identities.get(catalogIndex),
      };
    });
  });
}

/** Whether the claim, by itself, shows that its defect is there. */
export function convicts({reliable, instance}: Claim): boolean {
  return reliable && instance.outcome === 'failed';
}
