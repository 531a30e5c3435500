import type {PageAct} from '../acts/actor.js';
import {isInteraction} from '../acts/actor.js';
import {failureOf} from '../acts/perform.js';
import type {ActOf} from '../model/job/acts.js';
import type {ReportedStep} from '../model/report/report.js';
import type {ActResult} from '../model/report/results.js';
import {shoot, storeFailureImage} from './images.js';
import {checkVisual} from './visual-act.js';
import type {Walk} from './walk.js';

/** An act that is neither a test nor a jump. */
export type Step = Exclude<ReportedStep, {type: 'next'}>;

/** Performs a step and writes its outcome into it. One that could not even be tried is a doubt. */
export async function takeStep(walk: Walk, act: Step, index: number): Promise<void> {
  const {ledger} = walk;
  delete act.result;
  if (act.type !== 'launch') act.modality = 'efficient';
  try {
    const result = await resultOf(walk, act, index);
    if (result) act.result = result;
  } catch (error) {
    const message = ledger.absorb(error);
    act.result = {success: false, error: message};
    const navigates = act.type === 'launch' || act.type === 'url';
    // An act that finds no page adds nothing to the doubt that is on record already.
    const isKnown = walk.journey.unreached && ledger.evidence.setbacks.length > 0;
    if (navigates || !isKnown) {
      ledger.setBack({
        effect: 'inconclusive',
        source: navigates ? 'page' : 'act',
        message: label(act, index, message),
        actIndex: index,
      });
    }
    if (act.type === 'launch' && ledger.context.settings.abortAssertively)
      ledger.abort(index, message);
  }
  act.endTime = Date.now();
}

async function resultOf(walk: Walk, act: Step, index: number): Promise<ActResult | undefined> {
  const {ledger, journey} = walk;
  if (act.type === 'launch') return launch(walk, act, index);
  if (act.type === 'url') return goTo(walk, act, index);
  if (act.type !== 'page') await journey.recover();
  const {tab} = journey.session;
  switch (act.type) {
    case 'checkpoint':
      return checkpoint(walk, act, index);
    case 'shoot':
      act.actualURL = tab.url;
      return shoot(ledger, tab, act);
    case 'visual':
      act.actualURL = tab.url;
      return checkVisual(walk, act, index);
    default:
      if (isInteraction(act) && act.type !== 'page') act.actualURL = tab.url;
      return actOnPage(walk, act, index);
  }
}

async function launch(
  {ledger, journey, states}: Walk,
  act: ActOf<'launch'> & Step,
  index: number,
): Promise<undefined> {
  const {report} = ledger;
  const url = act.target?.url ?? report.target.url ?? '';
  const browserID = act.browserID ?? report.browserID;
  report.target = {...report.target, ...act.target};
  if (!journey.isFreshAt(url, browserID)) {
    await states.leave();
    await journey.launch(url, browserID);
  }
  journey.launchActIndex = index;
  act.actualURL = journey.arrival.url;
  return undefined;
}

async function goTo(
  {ledger, journey, states}: Walk,
  {which}: ActOf<'url'>,
  index: number,
): Promise<ActResult> {
  // A site knows each of its pages by the target.
  if (!ledger.context.watcher) ledger.report.target.url = which;
  await states.leave();
  return {success: true, url: (await journey.goTo(which, index)).url};
}

async function checkpoint(
  {ledger, states}: Walk,
  {which}: ActOf<'checkpoint'>,
  actIndex: number,
): Promise<ActResult> {
  await states.leave();
  // A `next` loop comes back to the same act, and names must stay apart.
  const round = ledger.report.checkpoints?.filter(made => made.actIndex === actIndex).length ?? 0;
  const record = (await states.checkpoint(round > 0 ? `${which}-${round + 1}` : which, actIndex))
    .checkpoint;
  if (!record || !ledger.catalogues) {
    return {success: false, error: 'A job whose "standard" is "no" records no checkpoints.'};
  }
  const {index, kind, url, title, elementCount, imageIndexes, elapsedMs} = record;
  return {success: true, index, kind, url, title, elementCount, imageIndexes, elapsedMs};
}

async function actOnPage(
  {ledger, journey, states}: Walk,
  act: PageAct,
  index: number,
): Promise<ActResult> {
  await states.leave();
  const result = await journey.perform(act, index);
  const failure = failureOf(result);
  if (!failure || ('optional' in act && act.optional)) return result;

  const {tab} = journey.session;
  const imageIndex = await storeFailureImage(ledger, tab);
  const message = label(act, index, failure);
  ledger.setBack({
    effect: tab.isLost ? 'inconclusive' : 'failed',
    source: 'act',
    message,
    actIndex: index,
  });
  return {...result, ...(imageIndex !== undefined && {imageIndex})};
}

function label({type}: {type: string}, index: number, message: string): string {
  return `Act ${index} (${type}) failed: ${message}`;
}
