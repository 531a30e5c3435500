import {failureOf, performAct} from '../acts/perform.js';
import type {Browsing} from '../browser/session/browsing.js';
import type {Session} from '../browser/session/session.js';
import {type OpenPage, type OpenRequest, openPage} from '../browser/visit/open-page.js';
import {settleAgain} from '../browser/visit/settle.js';
import {visitFromFlow} from '../browser/visit/visit.js';
import {Fault} from '../model/errors.js';
import {interactionsOf, type Route, unpackSessionStorage} from './route.js';

export interface ReplayOptions extends Omit<OpenRequest, 'url' | 'browserID' | 'storageState'> {
  /** Refuses any write that the steps set off, such as a save that the live page has yet to send. */
  readOnly?: boolean;
}

/** Walks a route in a new session. A step that fails is not tried again. */
export async function replay(
  browsing: Browsing,
  route: Route,
  options: ReplayOptions = {},
): Promise<OpenPage> {
  const opened = await openPage(browsing, {
    ...options,
    url: route.url,
    browserID: route.browserID,
    storageState: route.belongings?.storageState,
    around: async session => {
      const endings = [
        await unpackSessionStorage(session, route.belongings),
        await options.around?.(session),
      ];
      return async () => {
        for (const end of endings) await end?.();
      };
    },
  });
  try {
    if (options.readOnly && interactionsOf(route).length > 0) await opened.session.refuseWrites();
    await takeSteps(opened.session, route, options.signal);
    return opened;
  } catch (error) {
    await opened.session.close();
    throw error;
  }
}

async function takeSteps(
  session: Session,
  {steps}: Route,
  signal: AbortSignal | undefined,
): Promise<void> {
  for (const step of steps) {
    signal?.throwIfAborted();
    if (step === 'settle') {
      await session.returnToOpener();
      await settleAgain(session.tab);
      continue;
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
