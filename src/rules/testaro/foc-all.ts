import type {Remote} from '../../browser/worlds/page-script.js';
import type {Rule, RuleContext} from '../rule.js';
import {controlsOf, probeScript} from './controls.js';
import type {ProbesApi} from './probes-api.page.js';

const mostIdlePresses = 100;
const mostReached = 2000;
const leastPressesAtOnce = 10;

export const focAll: Rule = {
  id: 'focAll',
  summary: 'Tab misses an element that should take focus, or reaches one that should not.',
  severities: [2],
  wcag: ['2.1.1', '2.4.3'],
  summaryCites: {pathID: '/html/body'},
  limitSeconds: 10,

  async read(context) {
    const {probes} = controlsOf(context);
    return (await probes.mayTakeTab()) ? undefined : probes.judgeTabbing(false);
  },

  async drive(context) {
    const {probes, hold} = controlsOf(context);
    const frames = frameProbesOf(context);
    const stopCount = await probes.countTabStops();
    // Only the outermost document is judged, but a press that moves on inside a frame is not idle.
    await Promise.all([
      probes.recordTabbing(),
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
      const progress = await probes.tabProgress();
      if (progress.complete) break;
      reached = progress.reached + (await reachedIn(frames));
    }
    return probes.judgeTabbing(reached >= mostReached);
  },
};

function frameProbesOf({page, signal}: RuleContext): Remote<ProbesApi>[] {
  return page.documents
    .filter(({frame, shown}) => frame && shown)
    .map(({document}) => document.use(probeScript, signal));
}

async function reachedIn(frames: Remote<ProbesApi>[]): Promise<number> {
  const answers = await Promise.allSettled(frames.map(frame => frame.tabProgress()));
  return answers.reduce(
    (sum, one) => sum + (one.status === 'fulfilled' ? one.value.reached : 0),
    0,
  );
}
