import type {Remote} from '../../../browser/worlds/page-script.js';
import type {RuleContext, RuleSteps} from '../../steps.js';
import type * as check from './check.page.js';

type Context = RuleContext<typeof check>;

const mostIdlePresses = 100;
const mostReached = 2000;
const leastPressesAtOnce = 10;

export default {
  async read({check}) {
    return (await check.mayTakeTab()) ? undefined : check.judgeTabbing(false);
  },

  async drive(context) {
    const {
      check,
      input: {hold},
    } = context;
    const frames = frameChecksOf(context);
    const stopCount = await check.countTabStops();
    // Only the outermost document is judged, but a press that moves on inside a frame is not idle.
    await Promise.all([
      check.recordTabbing(),
      Promise.allSettled(frames.map(one => one.recordTabbing())),
    ]);

    let [pressed, reached] = [0, 0];
    while (pressed - reached < mostIdlePresses && reached < mostReached) {
      const wanted = Math.max(stopCount + 3 - pressed, leastPressesAtOnce);
      const presses = Math.min(
        wanted,
        mostIdlePresses - (pressed - reached),
        mostReached - reached,
      );
      await hold('Tab', presses);
      pressed += presses;
      const progress = await check.tabProgress();
      if (progress.complete) break;
      reached = progress.reached + (await reachedIn(frames));
    }
    return check.judgeTabbing(reached >= mostReached);
  },
} satisfies RuleSteps<typeof check>;

function frameChecksOf({page, checkIn}: Context): Remote<typeof check>[] {
  return page.documents.filter(({frame, shown}) => frame && shown).map(part => checkIn(part));
}

async function reachedIn(frames: Remote<typeof check>[]): Promise<number> {
  const answers = await Promise.allSettled(frames.map(frame => frame.tabProgress()));
  return answers.reduce(
    (sum, one) => sum + (one.status === 'fulfilled' ? one.value.reached : 0),
    0,
  );
}
