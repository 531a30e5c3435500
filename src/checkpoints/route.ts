import {isInteraction, type PageAct} from '../acts/actor.js';
import type {ActOf} from '../model/job/acts.js';
import type {BrowserId} from '../model/job/fields.js';
import type {StorageSnapshot} from './storage.js';

/**
 * An act that succeeded, or the pause in which a checkpoint let the page settle. A `url` act is a
 * step only if it stayed in the document. `phase` places the act in the network record.
 */
export type RouteStep = {index: number; act: PageAct | ActOf<'url'>; phase: number} | 'settle';

/** How to reach a state of a page again. */
export interface Route {
  browserID: BrowserId;
  url: string;
  storage: StorageSnapshot | undefined;
  steps: RouteStep[];
}

/** The indexes of a route's interaction acts. */
export function interactionsOf({steps}: Route): number[] {
  return steps.flatMap(step => (step !== 'settle' && isInteraction(step.act) ? step.index : []));
}

/** The route to the page as its latest navigation and the waits after that leave it. */
export function beforeInteraction(route: Route): Route {
  const move = route.steps.findLast(step => step !== 'settle' && step.act.type === 'url');
  if (typeof move === 'object' && move.act.type === 'url') {
    return {...route, url: move.act.which, steps: []};
  }
  const first = route.steps.findIndex(step => step !== 'settle' && isInteraction(step.act));
  return first < 0 ? route : {...route, steps: route.steps.slice(0, first)};
}

/** The URL that a route asked for, if no interaction can have led elsewhere since. */
export function requestedUrlOf(route: Route): string | undefined {
  return interactionsOf(route).length > 0 ? undefined : route.url;
}
