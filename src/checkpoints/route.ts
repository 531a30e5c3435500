import {isInteraction, type PageAct} from '../acts/actor.js';
import type {StorageState} from '../browser/session/browsing.js';
import type {Session} from '../browser/session/session.js';
import type {ActOf} from '../model/job/acts.js';
import type {BrowserId} from '../model/job/fields.js';

/**
 * An act that succeeded, or the pause in which a checkpoint let the page settle. A `url` act is a
 * step only if it stayed in the document. `phase` places the act in the network record.
 */
export type Step = {index: number; act: PageAct | ActOf<'url'>; phase: number} | 'settle';

/** What a visitor brings to a navigation. */
export interface Belongings {
  storageState: StorageState;
  /** Playwright's storage state leaves it out. */
  sessionStorage: {origin: string; items: [string, string][]} | undefined;
}

/** How to reach a state of a page again. */
export interface Route {
  browserID: BrowserId;
  url: string;
  belongings: Belongings | undefined;
  steps: Step[];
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

export async function packBelongings({tab, context}: Session): Promise<Belongings> {
  const storageState = await tab.call('storage', () => context.storageState({indexedDB: true}));
  const sessionStorage = await tab.document
    .core()
    .sessionItems()
    .catch(() => undefined);
  return {storageState, sessionStorage};
}

/** Fills `sessionStorage` for the next visit, and returns the function that stops doing so. */
export async function unpackSessionStorage(
  {tab}: Session,
  belongings: Belongings | undefined,
): Promise<() => Promise<void>> {
  if (!belongings?.sessionStorage?.items.length) return async () => {};
  const {origin, items} = belongings.sessionStorage;
  const content = `if (origin === ${JSON.stringify(origin)} && sessionStorage.length === 0)
    for (const [key, value] of ${JSON.stringify(items)}) sessionStorage.setItem(key, value)`;
  const script = await tab.call('storage', page => page.addInitScript({content}));
  return () => tab.call('storage', () => script.dispose());
}
