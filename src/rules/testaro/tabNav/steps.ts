import type {ElementRef} from '../../../model/paths.js';
import type {Violation} from '../../output.page.js';
import type {RuleContext, RuleResult, RuleSteps} from '../../steps.js';
import {destinationOf, keyTrials, restlessDoubt} from '../shared/key-trials.js';
import type * as check from './check.page.js';

type Context = RuleContext<typeof check>;

const keys = {
  tab: 'Tab',
  left: 'ArrowLeft',
  right: 'ArrowRight',
  up: 'ArrowUp',
  down: 'ArrowDown',
  home: 'Home',
  end: 'End',
} as const;
type KeyName = keyof typeof keys;
const keyNames = Object.keys(keys) as KeyName[];

interface TriedTab {
  element: ElementRef;
  wrong: KeyName[];
}

export default {
  operates: true,

  async read(context) {
    const lists = await context.check.findTabLists();
    return lists.length > 0 ? undefined : resultOf([]);
  },

  async drive(context) {
    const tried: TriedTab[][] = [];
    const doubts: Violation[] = [];
    for (const [position, list] of (await context.check.findTabLists()).entries()) {
      const tabs = await tryList(context, position, list);
      if (Array.isArray(tabs)) tried.push(tabs);
      else if (tabs === 'restless') doubts.push({element: list.tabs[0], ...restlessDoubt});
    }
    const result = resultOf(tried);
    return {...result, violations: [...result.violations, ...doubts]};
  },
} satisfies RuleSteps<typeof check>;

async function tryList(
  {check, input: {click, press}}: Context,
  position: number,
  list: check.TabList,
): Promise<TriedTab[] | 'gone' | 'restless'> {
  const tryKey = keyTrials(check, list.tabs.length);
  const tried: TriedTab[] = [];
  for (const [tab, element] of list.tabs.entries()) {
    const wrong: KeyName[] = [];
    for (const name of keyNames) {
      const verdict = await tryKey(async () => {
        const target = await check.aimAtTab(position, tab);
        if (!target) return false;
        if (Array.isArray(target)) await click(target);
        await press(keys[name]);
        return check.reachesTab(position, expected(name, tab, list));
      });
      if (verdict === 'wrong') wrong.push(name);
      else if (verdict !== 'right') return verdict;
    }
    tried.push({element, wrong});
  }
  return tried;
}

function expected(
  name: KeyName,
  from: number,
  {tabs, vertical}: check.TabList,
): number | 'outside' | 'unmoved' {
  if (name === 'tab') return 'outside';
  if (name === 'home' || name === 'end') return destinationOf(keys[name], from, tabs.length);
  if (vertical !== (name === 'up' || name === 'down')) return 'unmoved';
  return destinationOf(name === 'right' || name === 'down' ? '+' : '-', from, tabs.length);
}

function resultOf(lists: TriedTab[][]): RuleResult {
  const tabs = lists.flat();
  const isFaulty = ({wrong}: TriedTab): boolean => wrong.length > 0;
  const faulty = tabs.filter(isFaulty);
  const wrongKeys = faulty.flatMap(({wrong}) => wrong);
  const specific = keyNames.map(name => [
    name,
    tally(tabs.length, wrongKeys.filter(key => key === name).length),
  ]);
  return {
    violations: faulty.map(({element, wrong}) => ({
      element,
      what: `The tab answers these keys wrongly: ${wrong.map(name => keys[name]).join(', ')}.`,
      weight: wrong.length,
    })),
    data: {
      totals: {
        navigations: {
          all: tally(tabs.length * keyNames.length, wrongKeys.length),
          specific: Object.fromEntries(specific),
        },
        tabElements: tally(tabs.length, faulty.length),
        tabLists: tally(lists.length, lists.filter(list => list.some(isFaulty)).length),
      },
    },
  };
}

function tally(total: number, incorrect: number): object {
  return {total, correct: total - incorrect, incorrect};
}
