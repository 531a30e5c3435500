import {z} from 'zod';
import type {Violation} from '../../output.page.js';
import type {RuleContext, RuleSteps} from '../../steps.js';
import {destinationOf, keyTrials, restlessDoubt} from '../shared/key-trials.js';
import type * as check from './check.page.js';

type Context = RuleContext<typeof check>;

const menuMoves = ['Home', 'End', '+', '-'] as const;

type Move = (typeof menuMoves)[number];
type Menu = NonNullable<check.MenuButton['menu']>;

/** Each key from several places, with a wrap in both directions. */
const usualMoves = '+ + - End + - Home - + End - Home'.split(' ') as Move[];
const noMenu = 'The button does not control exactly one menu.';

export default {
  arguments: {
    schema: z.tuple([z.array(z.enum(menuMoves)).nullish()]),
    usage: 'the keys to try, of Home, End, + (the forward arrow) and - (the backward one)',
    example: [['+', 'End', '+']],
  },
  operates: true,

  async read(context) {
    const buttons = await context.check.findMenuButtons();
    return buttons.some(({menu}) => isTriable(menu)) ? undefined : {violations: menuless(buttons)};
  },

  async drive(context) {
    const moves = (context.args[0] as Move[] | null)?.length
      ? (context.args[0] as Move[])
      : usualMoves;
    const buttons = await context.check.findMenuButtons();
    const violations = menuless(buttons);
    for (const [position, {element, menu}] of buttons.entries()) {
      if (!isTriable(menu)) continue;
      let key: string | undefined;
      const verdict = await keyTrials(
        context.check,
        menu.itemCount + 1,
      )(async () => {
        // A hidden or disabled button cannot be tried.
        if (!(await context.check.focusMenuButton(position))) return true;
        key = await firstWrongKey(context, position, menu, moves);
        await context.input.press('Escape');
        return key === undefined;
      });
      if (verdict === 'restless') violations.push({element, ...restlessDoubt});
      if (verdict === 'wrong')
        violations.push({element, what: `The button's menu answers ${key} wrongly.`});
    }
    return {violations, data: {trialKeys: moves}};
  },
} satisfies RuleSteps<typeof check>;

function isTriable(menu: Menu | undefined): menu is Menu {
  return menu !== undefined && menu.itemCount > 1;
}

function menuless(buttons: check.MenuButton[]): Violation[] {
  return buttons.filter(({menu}) => !menu).map(({element}) => ({element, what: noMenu}));
}

async function firstWrongKey(
  {input: {press}, check}: Context,
  button: number,
  {itemCount, horizontal}: Menu,
  moves: Move[],
): Promise<string | undefined> {
  const [forward, backward] = horizontal ? ['ArrowRight', 'ArrowLeft'] : ['ArrowDown', 'ArrowUp'];
  const keys = {Home: 'Home', End: 'End', '+': forward, '-': backward};
  let item = 0;
  await press(forward);
  // Only gives the menu time to open: the first item is taken to be active.
  await check.reachesMenuItem(button, item);
  for (const move of moves) {
    item = destinationOf(move, item, itemCount);
    await press(keys[move]);
    if (!(await check.reachesMenuItem(button, item))) return keys[move];
  }
  return undefined;
}
