import {isPageAct} from '../../acts/actor.js';
import {failureOf, performAct} from '../../acts/perform.js';
import type {Browsing} from '../../browser/session/browsing.js';
import {Session} from '../../browser/session/session.js';
import type {Tab} from '../../browser/session/tab.js';
import {openPage} from '../../browser/visit/open-page.js';
import {settleAgain} from '../../browser/visit/settle.js';
import {visitFromFlow} from '../../browser/visit/visit.js';
import {replay} from '../../checkpoints/replay.js';
import {type Belongings, packBelongings} from '../../checkpoints/route.js';
import {Fault} from '../../model/errors.js';
import type {Login} from '../../model/job/access.js';

/** A login that worked. */
export interface Admission {
  belongings: Belongings;
  /** Where `verify` was seen. */
  landingUrl: string;
}

/** Performs a job's login in a session of its own. Rejects unless `verify` then shows. */
export async function logIn(browsing: Browsing, plan: Login): Promise<Admission> {
  // A login is redirected as a matter of course, often to another origin.
  const lenient = {...browsing, job: {...browsing.job, strict: false}};
  const {browserID, target} = browsing.job;
  const [first] = plan.acts;
  const navigatesItself = !plan.url && (first?.type === 'url' || first?.type === 'launch');
  const session = navigatesItself
    ? await Session.open(lenient, {browserID})
    : (await openPage(lenient, {url: plan.url ?? target.url ?? '', browserID})).session;
  try {
    for (const [index, act] of plan.acts.entries()) {
      const failure = await perform(act, session, plan);
      if (failure)
        throw new Fault('prevented', `its act ${index} (${act.type}) failed: ${failure}`);
    }
    const verified = await performAct(
      {type: 'wait', what: 'selector', which: plan.verify},
      session,
    );
    if (!verified.found) throw new Fault('prevented', `it was rejected. ${failureOf(verified)}`);
    await settleAgain(session.tab);
    return {belongings: await packBelongings(session), landingUrl: session.tab.url};
  } finally {
    await session.close();
  }
}

/** Whether the page on which a login landed still shows `verify`. */
export async function probeLogin(
  browsing: Browsing,
  plan: Login,
  {belongings, landingUrl}: Admission,
): Promise<boolean> {
  const {job, signal} = browsing;
  const route = {browserID: job.browserID, url: landingUrl, belongings, steps: []};
  const lenient = {...browsing, job: {...job, strict: false}};
  const opened = await replay(lenient, route, {retries: 0}).catch(() => undefined);
  signal.throwIfAborted();
  if (!opened) return false;
  return showsLogin(opened.session.tab, plan).finally(() => opened.session.close());
}

/** Whether a settled page shows the element that proves the login. */
export async function showsLogin(tab: Tab, {verify}: Login): Promise<boolean> {
  return (await tab.call('verify', page => page.locator(verify).count())) > 0;
}

async function perform(
  act: Login['acts'][number],
  session: Session,
  plan: Login,
): Promise<string | undefined> {
  if (isPageAct(act)) {
    const failure = failureOf(await performAct(act, session));
    return 'optional' in act && act.optional ? undefined : failure;
  }
  const {browsing} = session;
  const named = act.type === 'url' ? act.which : act.type === 'launch' && act.target?.url;
  const url = named || plan.url || browsing.job.target.url || '';
  await visitFromFlow(session.tab, url);
  return undefined;
}
