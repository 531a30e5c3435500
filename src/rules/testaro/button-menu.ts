import type {Violation} from '../output.page.js';
import type {Rule} from '../rule.js';
import type {menuMoves} from './arguments.js';
import {type Controls, controlsOf, destinationOf} from './controls.js';
import {keyTrials, restlessDoubt} from './key-trials.js';
import type {MenuButton} from './probes-api.page.js';

type Move = (typeof menuMoves)[number];
type Menu = NonNullable<MenuButton['menu']>;

/** Each key from several places, with a wrap in both directions. */
const usualMoves = '+ + - End + - Home - + End - Home'.split(' ') as Move[];
const noMenu = 'The button does not control exactly one menu.';

export const buttonMenu: Rule = {
  id: 'buttonMenu',
  summary: 'A menu button controls no single menu, or its menu answers a key wrongly.',
  severities: [2],
  wcag: ['2.1.1'],
  limitSeconds: 15,
  operates: true,

  async read(context) {
    const buttons = await controlsOf(context).probes.findMenuButtons();
    return buttons.some(({menu}) => isTriable(menu)) ? undefined : {violations: menuless(buttons)};
  },

  async drive(context) {
    const controls = controlsOf(context);
    const moves = (context.args[0] as Move[] | null)?.length
      ? (context.args[0] as Move[])
      : usualMoves;
    const buttons = await controls.probes.findMenuButtons();
    const violations = menuless(buttons);
    for (const [position, {element, menu}] of buttons.entries()) {
      if (!isTriable(menu)) continue;
      let key: string | undefined;
      const verdict = await keyTrials(
        controls,
        menu.itemCount + 1,
      )(async () => {
        // A hidden or disabled button cannot be tried.
        if (!(await controls.probes.focusMenuButton(position))) return true;
        key = await firstWrongKey(controls, position, menu, moves);
        await controls.press('Escape');
        return key === undefined;
      });
      if (verdict === 'restless') violations.push({element, ...restlessDoubt});
      if (verdict === 'wrong')
        violations.push({element, what: `The button's menu answers ${key} wrongly.`});
    }
    return {violations, data: {trialKeys: moves}};
  },
};

function isTriable(menu: Menu | undefined): menu is Menu {
  return menu !== undefined && menu.itemCount > 1;
}

function menuless(buttons: MenuButton[]): Violation[] {
  return buttons.filter(({menu}) => !menu).map(({element}) => ({element, what: noMenu}));
}

async function firstWrongKey(
  {press, probes}: Controls,
  button: number,
  {itemCount, horizontal}: Menu,
  moves: Move[],
): Promise<string | undefined> {
  const [forward, backward] = horizontal ? ['ArrowRight', 'ArrowLeft'] : ['ArrowDown', 'ArrowUp'];
  const keys = {Home: 'Home', End: 'End', '+': forward, '-': backward};
  let item = 0;
  await press(forward);
  // Only gives the menu time to open: the first item is taken to be active.
  await probes.reachesMenuItem(button, item);
  for (const move of moves) {
    item = destinationOf(move, item, itemCount);
    await press(keys[move]);
    if (!(await probes.reachesMenuItem(button, item))) return keys[move];
  }
  return undefined;
}
