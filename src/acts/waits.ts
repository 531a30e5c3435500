import {ask, enterFrames, rootOf} from '../browser/finder/locators.js';
import {isFault} from '../model/errors.js';
import type {ActOf} from '../model/job/acts.js';
import {comparable} from '../model/text.js';
import {type ActHandler, type Actor, drive} from './actor.js';
import {optionalSearchMs} from './find-element.js';
import {awaitIdle, awaitLoadState, poll} from './polling.js';

type Wait = ActOf<'wait'>;

const waitMs = {url: 15_000, title: 5000, body: 15_000, selector: 15_000};
const answerMs = 2000;
const idleMs = 15_000;

/** Each resolves to what its result adds, or to nothing if the wait was in vain. */
const waits: Record<
  Wait['what'],
  (act: Wait, actor: Actor, ms: number) => Promise<object | undefined>
> = {
  url: ({which}, actor, timeout) =>
    poll(actor, 0, () =>
      drive(actor, 'wait for URL', async page => {
        await page.waitForURL(which, {timeout, waitUntil: 'commit'});
        return {url: page.url()};
      }),
    ),

  title: ({which}, actor, ms) =>
    poll(actor, ms, async () => {
      const title = await drive(actor, 'title', page => page.title());
      return comparable(title).includes(comparable(which)) ? {title} : undefined;
    }),

  body: ({which, frame}, actor, ms) =>
    poll(actor, ms, async () => {
      const text = await drive(actor, 'read', page =>
        ask(rootOf(enterFrames(page, frame)), answerMs, 'renderedText'),
      );
      return comparable(text).includes(comparable(which)) ? {} : undefined;
    }),

  selector: ({which, frame, state}, actor, timeout) =>
    poll(actor, 0, () =>
      drive(actor, 'wait for element', async page => {
        const shown = enterFrames(page, frame).locator(which).filter({visible: true}).first();
        await shown.waitFor({state: state === 'hidden' ? 'detached' : 'attached', timeout});
        return {};
      }),
    ),
};

export const wait: ActHandler<'wait'> = async (act, actor) => {
  const ms = act.optional ? optionalSearchMs : waitMs[act.what];
  const found = await waits[act.what](act, actor, ms);
  if (found) return {found: true, ...found};
  const {url} = actor.session.tab;
  const wanted = {
    url: `the URL ${act.which}`,
    title: `a title with "${act.which}"`,
    body: `the text "${act.which}"`,
    selector: `${act.which} to ${act.state === 'hidden' ? 'go' : 'appear'}`,
  }[act.what];
  const title = await drive(actor, 'title', page => page.title()).catch(() => '');
  const error = `Waited ${ms / 1000} seconds for ${wanted}. The page is "${title}" at ${url}.`;
  return {found: false, success: false, url, error};
};

export const state: ActHandler<'state'> = async ({which}, actor) => {
  const reached = await (which === 'idle'
    ? awaitIdle(actor, idleMs)
    : awaitLoadState(actor, 'domcontentloaded', 10_000).then(
        () => true,
        error => (isFault(error) ? Promise.reject(error) : false),
      ));
  return reached
    ? {success: true, state: which}
    : {success: false, state: which, error: `The page was not ${which} in time.`};
};

/** Makes the newest tab the one in use. */
export const page: ActHandler<'page'> = async (_act, actor) => {
  const {session} = actor;
  // A tab that an earlier click opens may take a moment to appear.
  const other = await poll(actor, 5000, async () => {
    const newest = session.context.pages().at(-1);
    return newest === session.tab.page ? undefined : newest;
  });
  if (other) await session.switchTo(other);
  await awaitLoadState(actor, 'domcontentloaded', idleMs);
  await awaitIdle(actor, idleMs);
  return {url: session.tab.url};
};
