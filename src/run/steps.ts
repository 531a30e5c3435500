import {isInteraction, type PageAct} from '../acts/actor.js';
import {failureOf} from '../acts/perform.js';
import type {ActOf} from '../model/job/acts.js';
import type {ReportedStep} from '../model/report/report.js';
import type {ActResult} from '../model/report/results.js';
import {absorb} from './absorb.js';
import type {ActContext} from './act-context.js';
import {shoot, storeFailureImage} from './images.js';
import {checkVisual} from './visual-act.js';

/** An act that is neither a test nor a jump. */
type StepAct = Exclude<ReportedStep, {type: 'next'}>;

/** Performs a step and writes its outcome into it. One that could not even be tried is a doubt. */
export async function takeStep(context: ActContext, act: StepAct, index: number): Promise<void> {
  const {inputs, recorder, flow} = context;
  delete act.result;
  if (act.type !== 'launch') act.modality = 'efficient';
  try {
    const result = await resultOf(context, act, index);
    if (result) act.result = result;
  } catch (error) {
    const message = absorb(error, inputs.signal);
    act.result = {success: false, error: message};
    const navigates = act.type === 'launch' || act.type === 'url';
    // An act that finds no page adds nothing to the doubt that is on record already.
    const isKnown = flow.unreached && recorder.reasonCount > 0;
    if (navigates || !isKnown) {
      recorder.addReason({
        effect: 'inconclusive',
        source: navigates ? 'page' : 'act',
        message: label(act, index, message),
        actIndex: index,
      });
    }
    if (act.type === 'launch' && inputs.settings.abortAssertively) recorder.abort(index, message);
  }
  act.endTime = Date.now();
}

async function resultOf(
  context: ActContext,
  act: StepAct,
  index: number,
): Promise<ActResult | undefined> {
  const {recorder, flow} = context;
  if (act.type === 'launch') return launch(context, act, index);
  if (act.type === 'url') return goTo(context, act, index);
  if (act.type !== 'page') await flow.recover();
  const {tab} = flow.session;
  switch (act.type) {
    case 'checkpoint':
      return checkpoint(context, act, index);
    case 'shoot':
      act.actualURL = tab.url;
      return shoot(recorder, tab, act);
    case 'visual':
      act.actualURL = tab.url;
      return checkVisual(context, act, index);
    default:
      if (isInteraction(act) && act.type !== 'page') act.actualURL = tab.url;
      return actOnPage(context, act, index);
  }
}

async function launch(
  {flow, states}: ActContext,
  act: ActOf<'launch'> & StepAct,
  index: number,
): Promise<undefined> {
  const url = act.target?.url ?? flow.targetUrl;
  const browserID = act.browserID ?? flow.browserID;
  flow.retarget(act.target);
  if (!flow.isFreshAt(url, browserID)) {
    await states.leave();
    await flow.launch(url, browserID);
  }
  flow.launchActIndex = index;
  act.actualURL = flow.arrival.url;
  return undefined;
}

async function goTo(
  {inputs, flow, states}: ActContext,
  {which}: ActOf<'url'>,
  index: number,
): Promise<ActResult> {
  // A site knows each of its pages by the target.
  if (!inputs.sitePage) flow.retarget({url: which});
  await states.leave();
  return {success: true, url: (await flow.goTo(which, index)).url};
}

async function checkpoint(
  {inputs, recorder, states}: ActContext,
  {which}: ActOf<'checkpoint'>,
  actIndex: number,
): Promise<ActResult> {
  await states.leave();
  // A `next` loop comes back to the same act, and names must stay apart.
  const round = recorder.checkpoints.filter(made => made.actIndex === actIndex).length;
  const record = (await states.checkpoint(round > 0 ? `${which}-${round + 1}` : which, actIndex))
    .checkpoint;
  if (!record || !inputs.catalogues) {
    return {success: false, error: 'A job whose "standard" is "no" records no checkpoints.'};
  }
  const {index, kind, url, title, elementCount, imageIndexes, elapsedMs} = record;
  return {success: true, index, kind, url, title, elementCount, imageIndexes, elapsedMs};
}

async function actOnPage(
  {recorder, flow, states}: ActContext,
  act: PageAct,
  index: number,
): Promise<ActResult> {
  await states.leave();
  const result = await flow.perform(act, index);
  const failure = failureOf(result);
  if (!failure || ('optional' in act && act.optional)) return result;

  const {tab} = flow.session;
  const imageIndex = await storeFailureImage(recorder, tab);
  const message = label(act, index, failure);
  recorder.addReason({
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
