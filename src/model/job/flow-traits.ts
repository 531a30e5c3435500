// What a job's acts amount to. Each question is asked for another purpose, and so counts other acts.
import type {Act} from './acts.js';
import type {Job} from './job.js';

export function hasAct({acts}: Job, ...types: Act['type'][]): boolean {
  return acts.some(({type}) => types.includes(type));
}

function hasActBesides({acts}: Job, ...types: Act['type'][]): boolean {
  return acts.some(({type}) => !types.includes(type));
}

/** It does more than look at the page that it opens, and so may log in or move on. */
export function hasFlow(job: Job): boolean {
  return hasActBesides(job, 'launch', 'test', 'checkpoint', 'visual', 'wait', 'state');
}

/** It leaves something behind in the tab, such as a mouse pointer. */
export function leavesTraces(job: Job): boolean {
  return hasActBesides(job, 'launch', 'test', 'checkpoint', 'url', 'wait', 'state');
}

/** The HTML report shows each of its steps. */
export function hasStepsToShow(job: Job): boolean {
  return hasActBesides(job, 'launch', 'test', 'visual');
}

/** Acts that type may be logging in. */
export function mayLogIn(job: Job): boolean {
  return hasAct(job, 'text');
}

/** Its page may navigate before it is tested, so answers must be recorded as they come. */
export function hasSteps(job: Job): boolean {
  return hasActBesides(job, 'test');
}

/** It may be waiting for a `meta` refresh that has a delay. */
export function mayAwaitRefresh(job: Job): boolean {
  return Boolean(job.login) || hasActBesides(job, 'launch', 'test', 'checkpoint');
}
