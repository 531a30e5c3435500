import type {Frame, Locator} from 'playwright';
import {capturableBoxOf} from '../browser/screenshot.js';
import type {Tab} from '../browser/session/session.js';
import {type Box, overlapOf} from '../model/boxes.js';
import {Fault, messageOf} from '../model/errors.js';
import {limits} from '../model/limits.js';
import {grouped} from '../model/wording.js';
import {withDeadline} from '../system/deadline.js';
import type {PageStabilizer} from './stabilizer.js';

type Warn = (message: string) => void;

const frameMs = 5000;

/** The part of the page to capture: all of it, or the first visible match of a selector. */
export async function areaOf(
  tab: Tab,
  stabilizer: PageStabilizer,
  selector: string | undefined,
  warn: Warn,
): Promise<Box> {
  const box = selector === undefined ? undefined : await boxOf(tab, stabilizer, selector, warn);
  const page = capturableBoxOf(tab, await tab.document.core().view());
  const area = overlapOf(box ?? page, page);
  const [, , width, height] = area;
  if (width * height === 0) throw notVisible(selector ?? 'html');
  assertWithinLimit(width, height);
  return area;
}

export function assertWithinLimit(width: number, height: number): void {
  if (width * height > limits.imagePixels) {
    throw new Fault(
      'prevented',
      `At ${grouped(width)} × ${grouped(height)} pixels it is over the limit of ` +
        `${grouped(limits.imagePixels)}. Capture a part of the page with "selector".`,
    );
  }
}

/** What the masks match, in every frame. A hidden match would cover what lies in its place. */
export async function findMasks(tab: Tab, selectors: string[], warn: Warn): Promise<Locator[]> {
  const {signal} = tab.session.browsing;
  const masks: Locator[] = [];
  for (const selector of selectors) {
    const [, ...frames] = tab.page.frames();
    const inFrames = frames.map(frame =>
      withDeadline({ms: frameMs, message: 'A frame does not answer.', signal}, () =>
        find(tab, frame, selector),
      ).catch(() => undefined),
    );
    const found = await Promise.all([find(tab, tab.page.mainFrame(), selector), ...inFrames]);
    const matching = found.flatMap(one => (one?.count ? one.matches : []));
    if (matching.length === 0) warn(`The mask ${selector} matches nothing that is visible.`);
    masks.push(...matching);
  }
  return masks;
}

async function boxOf(
  tab: Tab,
  stabilizer: PageStabilizer,
  selector: string,
  warn: Warn,
): Promise<Box> {
  const {matches, count} = await find(tab, tab.page.mainFrame(), selector);
  if (count === 0) throw notVisible(selector);
  if (count > 1) warn(`${selector} matches ${count} elements; the first was captured.`);
  const event = await stabilizer.outermost.awaitChoice();
  await tab.call('choose', () => matches.first().dispatchEvent(event));
  const {box, cut} = await stabilizer.outermost.placeChoice();
  if (!box) throw notVisible(selector);
  if (cut) warn(`An element around ${selector} hides a part of it; the rest was captured.`);
  return box;
}

async function find(
  tab: Tab,
  frame: Frame,
  selector: string,
): Promise<{matches: Locator; count: number}> {
  const matches = frame.locator(selector).filter({visible: true});
  try {
    return {matches, count: await tab.call('find', () => matches.count())};
  } catch (error) {
    if (!/selector/i.test(messageOf(error))) throw error;
    throw new Fault('prevented', `${selector} is not a valid selector.`, {cause: error});
  }
}

function notVisible(selector: string): Fault {
  return new Fault('prevented', `No visible element matches ${selector}.`);
}
