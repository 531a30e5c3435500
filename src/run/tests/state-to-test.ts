import {interactionsOf} from '../../checkpoints/route.js';
import {Fault} from '../../model/errors.js';
import {hasAct} from '../../model/job/flow-traits.js';
import type {ReportedTest} from '../../model/report/report.js';
import type {ActContext} from '../act-context.js';
import type {PageState} from '../states/page-state.js';
import {changeSince} from '../states/state-change.js';

/** The state that a test act tests: its own page, else the latest checkpoint, made now if need be. */
export async function stateToTest(
  {inputs, recorder, flow, states}: ActContext,
  act: ReportedTest,
  index: number,
): Promise<PageState> {
  const url = (act.launch?.target ?? act.target)?.url;
  if (url) {
    const browserID = act.launch?.browserID ?? flow.browserID;
    inputs.visitor.assertAuthIsUsable();
    const storage = await inputs.login?.storageForOwnPage();
    return states.ownPage({browserID, url, storage, steps: []});
  }
  if (flow.unreached) throw new Fault('prevented', `There is no page: ${flow.unreached}`);

  const change = await changeSince(states.latest, flow);
  if (states.latest && !change) return states.latest;
  if (act.implied || hasAct(inputs.job, 'checkpoint')) {
    if (!act.implied)
      recorder.warn(
        `The page had changed before act ${index}, so the checkpoint act${index} was made.`,
      );
    return states.checkpoint(`act${index}`, index, true);
  }
  if (interactionsOf(flow.route).length > 0) {
    recorder.warn(
      `Act ${index} tests the page as it loads. Add a checkpoint act to test it after the interactions.`,
    );
  }
  return states.latest && change === 'interaction' ? states.latest : states.followNavigation();
}
