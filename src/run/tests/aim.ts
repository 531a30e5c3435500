import {interactionsOf} from '../../checkpoints/route.js';
import {Fault} from '../../model/errors.js';
import type {ReportedTest} from '../../model/report/report.js';
import type {PageState} from '../states/page-state.js';
import type {Walk} from '../walk.js';

/** The state that a test act tests: its own page, else the latest checkpoint, made now if need be. */
export async function stateToTest(
  walk: Walk,
  act: ReportedTest,
  index: number,
): Promise<PageState> {
  const {ledger, journey, states} = walk;
  const url = (act.launch?.target ?? act.target)?.url;
  if (url) {
    const browserID = act.launch?.browserID ?? ledger.report.browserID;
    const belongings = await ledger.visitor.belongings(ledger.browsing);
    return states.aside({browserID, url, belongings, steps: []});
  }
  if (journey.unreached) throw new Fault('prevented', `There is no page: ${journey.unreached}`);

  const change = await states.changeSinceLatest();
  if (states.latest && !change) return states.latest;
  if (act.implied || ledger.job.acts.some(({type}) => type === 'checkpoint')) {
    if (!act.implied)
      ledger.warn(
        `The page had changed before act ${index}, so the checkpoint act${index} was made.`,
      );
    return states.checkpoint(`act${index}`, index, true);
  }
  if (interactionsOf(journey.route).length > 0) {
    ledger.warn(
      `Act ${index} tests the page as it loads. Add a checkpoint act to test it after the interactions.`,
    );
  }
  return states.latest && change === 'interaction' ? states.latest : states.followNavigation();
}
