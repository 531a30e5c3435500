import type {Page} from 'playwright';
import type {Tab} from '../../browser/session/session.js';
import type {Point} from '../../model/boxes.js';

export interface InputDevices {
  press(key: string): Promise<void>;
  /** Holds a key down until it has acted this many times, which is far quicker than pressing it. */
  hold(key: string, times: number): Promise<void>;
  point(at: Point): Promise<void>;
  pointAway(): Promise<void>;
  click(at: Point): Promise<void>;
}

/** The keyboard and the mouse, under the rule's time limit. */
export function inputOf(tab: Tab, signal: AbortSignal): InputDevices {
  const use = (device: string, work: (page: Page) => Promise<void>): Promise<void> =>
    tab.call(device, work, signal);
  // Only Chromium lets the pointer leave the viewport, and so hover over nothing at all.
  const away = tab.session.choice.id === 'chromium' ? -1 : 0;
  return {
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
