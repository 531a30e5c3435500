// A key seems to fail on a widget that the page redraws or moves just then.
import {comesTrue, idleMs} from '../../driving/time.page.js';

/** How the page got in the way of a key: it redrew or moved the widget, or changed its items. */
export type Disturbance = 'none' | 'once' | 'always' | 'gone';

interface Trial {
  findItems(): Element[];
  items: Element[];
  isMissed: boolean;
}

let trial: Trial | undefined;

/** Begins the trial of a key on a widget's items. A click must meet the one that is named. */
export function beginTrial(findItems: () => Element[], clicked?: number): void {
  const own = {findItems, items: findItems(), isMissed: false};
  trial = own;
  if (clicked === undefined) return;
  const check = (event: Event): void => {
    own.isMissed = trial === own && !event.composedPath().includes(findItems()[clicked] as Element);
  };
  addEventListener('pointerdown', check, {capture: true, once: true});
}

/** Of the latest trial. Unless it is `patient`, it does not tell `once` from `always`. */
export async function disturbance(itemCount: number, patient: boolean): Promise<Disturbance> {
  const {findItems, items, isMissed} = trial as Trial;
  const now = findItems();
  if (now.length !== itemCount) return 'gone';
  if (!isMissed && !isAnyGone(items)) return 'none';
  const place = (): string => JSON.stringify(now[0]?.getBoundingClientRect());
  const before = place();
  const isRestless = (): boolean => isAnyGone(now) || (isMissed && place() !== before);
  return patient && (await comesTrue(isRestless, idleMs)) ? 'always' : 'once';
}

function isAnyGone(items: Element[]): boolean {
  return items.some(({isConnected}) => !isConnected);
}
