import type {PageScript} from '../../browser/worlds/page-script.js';
import type {Rule, RuleContext} from '../rule.js';
import {driveIf, driveTopIf, judgeEach, topOf} from './documents.js';
import type {LayoutApi} from './dropkerb-api.page.js';

const script: PageScript<LayoutApi> = {name: 'dropkerb-layout'};
const common = {severities: [2], slow: true, limitSeconds: 20} satisfies Partial<Rule>;
/** Of a phone upright and on its side, and of a tablet: a lock is often meant for one of them. */
const deviceWidths = [375, 667, 1024];

export const orientationLock: Rule = {
  ...common,
  id: 'orientation-lock',
  summary: 'The element makes a quarter turn when the device does, which undoes the turn.',
  wcag: ['1.3.4'],
  read: context => driveTopIf(context, script, probes => probes.mayTurn()),
  async drive(context) {
    const {noteAngles, judgeAngles} = topOf(context, script);
    for (const width of deviceWidths) {
      // The width stays, so that styles that depend on it alone play no part.
      await inWindow(context, [width, Math.round(width * 1.8)], noteAngles);
      const turned = await inWindow(context, [width, Math.round(width / 1.8)], judgeAngles);
      if (turned.violations.length > 0) return turned;
    }
    return {violations: []};
  },
};

export const zoomClipping: Rule = {
  ...common,
  id: 'zoom-clipping',
  summary: 'At 200% zoom (a window of 640 by 512 px), the element cuts off some of its text.',
  wcag: ['1.4.4'],
  read: context => driveIf(context, script, probes => probes.mayClip()),
  drive: context =>
    inWindow(context, [640, 512], () =>
      judgeEach(context, script, probes => probes.judgeClipping()),
    ),
};

export const spacingClipping: Rule = {
  ...common,
  id: 'spacing-clipping',
  summary: 'With wider spacing of lines, words and letters, the element cuts off some of its text.',
  wcag: ['1.4.12'],
  read: context => driveIf(context, script, probes => probes.mayClip()),
  drive: context => judgeEach(context, script, probes => probes.judgeSpacing()),
};

export const reflow: Rule = {
  ...common,
  id: 'reflow',
  summary: "In a window 320 px wide, the element's text can be read only by scrolling sideways.",
  wcag: ['1.4.10'],
  read: context => driveTopIf(context, script, probes => probes.mayOverflow()),
  drive: context => inWindow(context, [320, 640], topOf(context, script).judgeReflow),
};

function inWindow<Result>(
  {page: {tab}, signal}: RuleContext,
  [width, height]: [number, number],
  work: () => Promise<Result>,
): Promise<Result> {
  return tab.atSize({width, height}, work, signal);
}
