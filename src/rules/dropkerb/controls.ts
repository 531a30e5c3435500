// The rules that find a fault only if none of the page's controls mends it.
import type {PageScript, Remote} from '../../browser/worlds/page-script.js';
import type {RuleFacts} from '../output.page.js';
import type {Rule, RuleContext, RuleResult} from '../rule.js';
import {driveTopIf, timeBudget, topOf} from './documents.js';
import type {ControlsApi} from './dropkerb-api.page.js';
import {press} from './keyboard.js';
import {linkedMarks, readLinkedPages} from './linked-pages.js';

type Probes = Remote<ControlsApi>;

interface ControlRule extends Pick<RuleFacts, 'id' | 'summary' | 'wcag'> {
  applies(probes: Probes): Promise<boolean>;
  judge(probes: Probes, ms: number, context: RuleContext): Promise<RuleResult>;
}

const script: PageScript<ControlsApi> = {name: 'dropkerb-controls'};
const limitSeconds = 45;
const controlFacts = {severities: [2], slow: true, limitSeconds} satisfies Partial<RuleFacts>;

export const controlRules: Rule[] = [
  controlRule({
    id: 'motion-actuation',
    summary: 'Moving the device changes the page, and no control does the same or turns that off.',
    wcag: ['2.5.4'],
    applies: probes => probes.hasScripts(),
    judge: (probes, ms) => probes.judgeDeviceMotion(ms),
  }),
  controlRule({
    id: 'key-shortcut',
    summary:
      'A letter, digit or sign acts by itself anywhere on the page, and cannot be turned off.',
    wcag: ['2.1.4'],
    applies: probes => probes.hasScripts(),
    judge: (probes, ms) => probes.judgeShortcuts(ms),
  }),
  controlRule({
    id: 'text-updating',
    summary: 'The text keeps changing by itself, and no control pauses, stops or hides it.',
    wcag: ['2.2.2'],
    applies: probes => probes.mayUpdate(),
    judge: (probes, ms) => probes.judgeUpdates(ms),
  }),
  controlRule({
    id: 'text-moving',
    summary: 'The text moves or blinks for more than 5 seconds, and no control stops or hides it.',
    wcag: ['2.2.2'],
    applies: probes => probes.mayAnimate(),
    judge: (probes, ms) => probes.judgeAnimations(ms),
  }),
  controlRule({
    id: 'audio-autoplay',
    summary: 'Sound plays by itself for more than 3 seconds, and no control stops it.',
    wcag: ['1.4.2'],
    applies: probes => probes.mayPlay(),
    async judge(probes, ms, context) {
      // Browsers play sound only once the visitor has done something.
      await press(context, 'F9');
      return probes.judgeSounds(ms);
    },
  }),
  {
    ...controlFacts,
    id: 'bypass',
    summary: 'No heading, landmark, link or button gets past the content that linked pages repeat.',
    wcag: ['2.4.1'],
    read: context => readLinkedPages(context, topOf(context, script)),
    drive: context => topOf(context, script).judgeBypass(linkedMarks(context), searchMs(context)),
  },
];

function controlRule({applies, judge, ...facts}: ControlRule): Rule {
  return {
    ...facts,
    ...controlFacts,
    read: context => driveTopIf(context, script, applies),
    drive: context => judge(topOf(context, script), searchMs(context), context),
  };
}

function searchMs(context: RuleContext): number {
  return timeBudget(context, limitSeconds)() / 2;
}
