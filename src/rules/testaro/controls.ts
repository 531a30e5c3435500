import type {Page} from 'playwright';
import type {PageScript, Remote} from '../../browser/worlds/page-script.js';
import type {Point} from '../output.page.js';
import type {RuleContext} from '../rule.js';
import type {ProbesApi} from './probes-api.page.js';

export const probeScript: PageScript<ProbesApi> = {name: 'testaro-probes'};

export interface Controls {
  probes: Remote<ProbesApi>;
  press(key: string): Promise<void>;
  /** Holds a key down until it has acted this many times, which is far quicker than pressing it. */
  hold(key: string, times: number): Promise<void>;
  point(at: Point): Promise<void>;
  pointAway(): Promise<void>;
  click(at: Point): Promise<void>;
}

/** The keyboard, the mouse and the in-page probes, all under the rule's time limit. */
export function controlsOf({page: {tab, documents}, signal}: RuleContext): Controls {
  const use = (device: string, work: (page: Page) => Promise<void>): Promise<void> =>
    tab.call(device, work, signal);
  // Only Chromium lets the pointer leave the viewport, and so hover over nothing at all.
  const away = tab.session.choice.id === 'chromium' ? -1 : 0;
  return {
    probes: documents[0].document.use(probeScript, signal),
    press: key => use('keyboard', ({keyboard}) => keyboard.press(key)),
    hold: (key, times) =>
      use('keyboard', async ({keyboard}) => {
        await Promise.all(Array.from({length: times}, () => keyboard.down(key)));
        await keyboard.up(key);
      }),
    point: at => use('mouse', ({mouse}) => mouse.move(...at)),
    pointAway: () => use('mouse', ({mouse}) => mouse.move(away, away)),
    click: at => use('mouse', ({mouse}) => mouse.click(...at)),
  };
}

/** Where a key must take focus among items that wrap around. */
export function destinationOf(
  move: 'Home' | 'End' | '+' | '-',
  from: number,
  count: number,
): number {
  const destinations = {Home: 0, End: count - 1, '+': from + 1, '-': from + count - 1};
  return destinations[move] % count;
}
