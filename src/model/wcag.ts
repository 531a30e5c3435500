import type {Finding} from './report/findings.js';

export type Level = Finding['level'];

/** From the most binding. */
const levels: readonly Level[] = ['A', 'AA', 'AAA', 'advisory'];

/** The success criteria of WCAG 2.2, which dropped 4.1.1. */
const criteria: Record<Exclude<Level, 'advisory'>, string> = {
  A: `1.1.1 1.2.1 1.2.2 1.2.3 1.3.1 1.3.2 1.3.3 1.4.1 1.4.2 2.1.1 2.1.2 2.1.4 2.2.1 2.2.2 2.3.1
    2.4.1 2.4.2 2.4.3 2.4.4 2.5.1 2.5.2 2.5.3 2.5.4 3.1.1 3.2.1 3.2.2 3.2.6 3.3.1 3.3.2 3.3.7 4.1.2`,
  AA: `1.2.4 1.2.5 1.3.4 1.3.5 1.4.3 1.4.4 1.4.5 1.4.10 1.4.11 1.4.12 1.4.13 2.4.5 2.4.6 2.4.7
    2.4.11 2.5.7 2.5.8 3.1.2 3.2.3 3.2.4 3.3.3 3.3.4 3.3.8 4.1.3`,
  AAA: `1.2.6 1.2.7 1.2.8 1.2.9 1.3.6 1.4.6 1.4.7 1.4.8 1.4.9 2.1.3 2.2.3 2.2.4 2.2.5 2.2.6 2.3.2
    2.3.3 2.4.8 2.4.9 2.4.10 2.4.12 2.4.13 2.5.5 2.5.6 3.1.3 3.1.4 3.1.5 3.1.6 3.2.5 3.3.5 3.3.6
    3.3.9`,
};

const levelByCriterion = new Map(
  Object.entries(criteria).flatMap(([level, list]) =>
    list.split(/\s+/).map(criterion => [criterion, level]),
  ),
);

/** The most binding level among some success criteria. */
export function levelOf(wcag: string[]): Level {
  const named = wcag.map(criterion => levelByCriterion.get(criterion));
  return levels.find(level => named.includes(level)) ?? 'advisory';
}

/** Whether conforming to `goal` requires what lies at `level`. */
export function isUpTo(level: Level, goal: Level): boolean {
  return levels.indexOf(level) <= levels.indexOf(goal);
}
