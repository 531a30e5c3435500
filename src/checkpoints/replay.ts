import {isInteraction} from '../acts/actor.js';
import {failureOf, performAct} from '../acts/perform.js';
import type {Browsing} from '../browser/session/browsing.js';
import type {Session} from '../browser/session/session.js';
import {type OpenPage, type OpenRequest, openPage} from '../browser/visit/open-page.js';
import {settleAgain} from '../browser/visit/settle.js';
import {visitFromFlow} from '../browser/visit/visit.js';
import {Fault} from '../model/errors.js';
import {emptyCounters} from '../model/report/report.js';
import type {Route} from './route.js';
import {restoreSessionStorage} from './storage.js';

export type ReplayOptions = Omit<OpenRequest, 'url' | 'browserID' | 'storageState'>;

/**
 * Follows a route in a new session. A step that fails is not tried again. Unless the session is sealed,
 * the steps reach the site.
 */
export async function replay(
  browsing: Browsing,
  route: Route,
  options: ReplayOptions = {},
): Promise<OpenPage> {
  const opened = await openPage(options.sealedBy ? unreported(browsing) : browsing, {
    ...options,
    url: route.url,
    browserID: route.browserID,
    storageState: route.storage?.storageState,
    around: async session => {
      const endings = [
        await restoreSessionStorage(session, route.storage),
        await options.around?.(session),
      ];
      return async () => {
        for (const end of endings) await end?.();
      };
    },
  });
  try {
    const {session} = opened;
    await takeSteps(session, route, options);
    session.seal?.startTesting(session.context);
    return opened;
  } catch (error) {
    await opened.session.close();
    throw error;
  }
}

/** What a sealed page logs or asks says nothing of the site. */
function unreported(browsing: Browsing): Browsing {
  return {...browsing, counters: emptyCounters(), warn: () => {}};
}

async function takeSteps(
  session: Session,
  {steps}: Route,
  {signal, writeGate}: ReplayOptions,
): Promise<void> {
  for (const step of steps) {
    signal?.throwIfAborted();
    if (step === 'settle') {
      await session.returnToOpener();
      await settleAgain(session.tab);
      continue;
    }
    session.record.phase = step.phase;
    if (isInteraction(step.act)) {
      session.seal?.enterPhase(step.phase);
      await writeGate?.beforeInteraction(session.context, step.index);
    }
    if (step.act.type === 'url') {
      await visitFromFlow(session.tab, step.act.which);
      continue;
    }
    const failure = failureOf(await performAct(step.act, session));
    if (failure)
      throw new Fault('prevented', `checkpoint replay failed at act ${step.index}: ${failure}`);
  }
}
