import type {SealSource} from '../../browser/seal/seal.js';
import type {Tab} from '../../browser/session/session.js';
import {settleAgain} from '../../browser/visit/settle.js';
import {replay} from '../../checkpoints/replay.js';
import {type Route, requestedUrlOf} from '../../checkpoints/route.js';
import {hasAct} from '../../model/job/flow-traits.js';
import type {LiveFlow} from '../flow/live-flow.js';
import type {RunInputs} from '../inputs.js';
import type {RunRecorder} from '../recorder.js';
import type {PageSnapshot, PageState} from './page-state.js';
import {type ReadRequest, readPage} from './read-page.js';

export interface FlowContext {
  inputs: RunInputs;
  recorder: RunRecorder;
  flow: LiveFlow;
}

export async function readLive(context: FlowContext, checkpointIndex: number): Promise<PageState> {
  const {inputs, flow} = context;
  await flow.recover();
  if (flow.route.steps.length > 0) await flow.settle();
  const {route, recording, session, counts} = flow;
  const withMarkup = checkpointIndex > 0 || hasAct(inputs.job, 'wait', 'state');
  const request = {checkpointIndex, requestedUrl: requestedUrlOf(route), withMarkup};
  const snapshot = await read(context, session.tab, request, true);
  return {...snapshot, checkpointIndex, route, recording, counts, isLive: true, tests: []};
}

export async function readReplayed(
  context: FlowContext,
  route: Route,
  checkpointIndex: number | null,
  sealedBy?: SealSource,
): Promise<PageState> {
  const {session, arrival} = await replay(context.inputs.browsing, route, {sealedBy});
  try {
    const request = {checkpointIndex, requestedUrl: arrival.requestedUrl, withMarkup: false};
    const snapshot = await read(context, session.tab, request, false);
    const recording = sealedBy ?? {record: session.record, phase: 0};
    const origin = {checkpointIndex, route, recording, counts: context.flow.counts};
    return {...snapshot, ...origin, isLive: false, replayed: {page: snapshot.page}, tests: []};
  } catch (error) {
    await session.close();
    throw error;
  }
}

/** Reads what a state's page has moved on to. `hold` keeps it from moving any further. */
export async function readAgain(
  context: FlowContext,
  state: PageState,
  hold: boolean,
): Promise<PageSnapshot> {
  const {page, checkpointIndex, route, markup, isLive} = state;
  await settleAgain(page.tab);
  const requestedUrl = requestedUrlOf(route);
  const request = {checkpointIndex, requestedUrl, withMarkup: markup !== undefined, hold};
  return read(context, page.tab, request, isLive);
}

/** The live page's visitor may still go on to log in; that of a replayed page never does. */
async function read(
  {inputs, recorder, flow}: FlowContext,
  tab: Tab,
  request: ReadRequest,
  isLive: boolean,
): Promise<PageSnapshot> {
  const snapshot = await readPage(inputs, recorder, tab, request);
  const {loginDoubt, doubts} = snapshot;
  if (loginDoubt && isLive) flow.noteLoginForm(loginDoubt);
  return loginDoubt && !isLive ? {...snapshot, doubts: [...doubts, loginDoubt]} : snapshot;
}
