import type {Violation} from '../../model/page/rules-api.js';
import type {Rule} from '../rule.js';
import {driveIf} from './documents.js';
import {inWindow, layoutScript} from './window.js';

/** Of a phone upright and on its side, and of a tablet: a lock is often meant for one of them. */
const widths = [375, 667, 1024];

export const orientationLock: Rule = {
  id: 'orientation-lock',
  summary: 'The element makes a quarter turn when the device does, which undoes the turn.',
  severities: [2],
  wcag: ['1.3.4'],
  slow: true,
  limitSeconds: 15,

  read: context => driveIf(context, layoutScript, probes => probes.mayTurn()),

  async drive(context) {
    const violations: Violation[] = [];
    for (const width of widths) {
      // The width stays, so that styles that depend on it alone play no part.
      const {noteAngles, judgeAngles} = context.page.documents[0].document.use(
        layoutScript,
        context.signal,
      );
      await inWindow(context, {width, height: Math.round(width * 1.8)}, noteAngles);
      const turned = await inWindow(context, {width, height: Math.round(width / 1.8)}, judgeAngles);
      violations.push(...turned.violations);
      if (violations.length > 0) break;
    }
    return {violations};
  },
};
