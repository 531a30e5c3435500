import type {Rule} from '../rule.js';
import {driveIf, judgeEach, leftOut, timeBudget} from './documents.js';
import {keyboardScript} from './keyboard.js';

const limitSeconds = 40;

export const hiddenFocusable: Rule = {
  id: 'hidden-focusable',
  summary: 'Tab stops in content that is hidden from screen readers, and the focus stays there.',
  severities: [2],
  wcag: ['4.1.2'],
  slow: true,
  limitSeconds,

  read: context => driveIf(context, keyboardScript, probes => probes.hasHiddenStops()),

  drive(context) {
    const msLeft = timeBudget(context, limitSeconds);
    return judgeEach(context, keyboardScript, async (probes, part) => {
      const output = await probes.judgeHiddenStops(msLeft());
      return {...output, violations: [...output.violations, ...leftOut(output.leftOut, part)]};
    });
  },
};
