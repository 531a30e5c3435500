import {isPageAct} from '../../acts/actor.js';
import {failureOf, performAct} from '../../acts/perform.js';
import type {Browsing} from '../../browser/session/browsing.js';
import {learnSentTokens} from '../../browser/session/sent-tokens.js';
import {Session} from '../../browser/session/session.js';
import {openPage} from '../../browser/visit/open-page.js';
import {settleAgain} from '../../browser/visit/settle.js';
import {visitFromFlow} from '../../browser/visit/visit.js';
import {type StorageSnapshot, snapshotStorage} from '../../checkpoints/storage.js';
import {Fault} from '../../model/errors.js';
import type {Login} from '../../model/job/access.js';
import type {HiddenValue} from '../../system/redactor.js';
import {learnFromStorage} from './learn-tokens.js';
import {LivePage} from './live-page.js';
import {type LoginEvidence, noEvidence, readEvidence, watchEndpoints} from './login-evidence.js';

/** A login that worked. */
export interface LoginResult {
  storage: StorageSnapshot;
  /** The page on which `verify` was seen. */
  landing: LoginEvidence;
  /** What it typed and must stay hidden, for a worker that did not perform it. */
  hidden: HiddenValue[];
}

/** Performs a job's login in a session of its own. Rejects unless `verify` then shows. */
export async function logIn(browsing: Browsing, plan: Login): Promise<LoginResult> {
  // A login is redirected as a matter of course, often to another origin.
  const lenient = {...browsing, job: {...browsing.job, strict: false}};
  const {browserID, target} = browsing.job;
  const [first] = plan.acts;
  const navigatesItself = !plan.url && (first?.type === 'url' || first?.type === 'launch');
  const session = navigatesItself
    ? await Session.open(lenient, {browserID})
    : (await openPage(lenient, {url: plan.url ?? target.url ?? '', browserID})).session;
  const known = browsing.redactor.values.length;
  learnSentTokens(session.context, browsing);
  const answers = watchEndpoints(session.context, target.url ?? '');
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
    const landing = await readEvidence(session.tab, plan, session.tab.url, answers());
    const storage = await snapshotStorage(session);
    learnFromStorage(browsing, storage);
    return {storage, landing, hidden: browsing.redactor.values.slice(known)};
  } finally {
    await session.close();
  }
}

/** Opens a page only to see what it shows of a login. Without storage, it comes as a stranger. */
export async function probePage(
  browsing: Browsing,
  plan: Login,
  url: string,
  storage: StorageSnapshot | undefined,
): Promise<{evidence: LoginEvidence; after?: StorageSnapshot | undefined}> {
  const {job, signal} = browsing;
  const page = new LivePage(
    {...browsing, job: {...job, strict: false, scroll: false, acts: []}},
    storage,
  );
  try {
    const evidence = await page
      .open({url, browserID: job.browserID, retries: 0})
      .then(({session}) => readEvidence(session.tab, plan, url, page.answers()))
      .catch(() => noEvidence(url, true));
    signal.throwIfAborted();
    return {evidence, after: storage && (await page.currentStorage())};
  } finally {
    await page.close();
  }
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
